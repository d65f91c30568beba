#pragma once

#include "dynamics/contact_tracker.hpp"
#include "dynamics/kinematics.hpp"
#include "model/move_log.hpp"

namespace thud::detail {

/// The parts of a world that a mover looks at.
struct MoverParts {
    const Config& config;
    const BodyTable& bodies;
    const MoveLog& moves;
    const PairRules& rules;
    BodyBroadPhase& broad_phase;
    const Simulation& simulation;
    Kinematics& kinematics;
    const ContactTracker& contacts;
};

}  // namespace thud::detail
