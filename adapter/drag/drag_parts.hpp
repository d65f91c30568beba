#pragma once

#include "dynamics/kinematics.hpp"
#include "dynamics/waker.hpp"
#include "model/move_log.hpp"

namespace thud::detail {

/// The parts of a world that dragging works on.
struct DragParts {
    BodyTable& bodies;
    const JointTable& joints;
    MoveLog& moves;
    const PairRules& rules;
    BodyBroadPhase& broad_phase;
    Simulation& simulation;
    Kinematics& kinematics;
    ContactTracker& contacts;
    Waker& waker;
};

}  // namespace thud::detail
