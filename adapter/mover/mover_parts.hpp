#pragma once

#include "dynamics/contact_tracker.hpp"
#include "dynamics/kinematics.hpp"

namespace thud::detail {

/// The parts of a world that a mover looks at.
struct MoverParts {
    const Config& config;
    const BodyTable& bodies;
    const PairRules& rules;
    BodyBroadPhase& broad_phase;
    const Simulation& simulation;
    Kinematics& kinematics;
    const ContactTracker& contacts;
};

}  // namespace thud::detail
