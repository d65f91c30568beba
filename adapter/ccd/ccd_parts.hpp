#pragma once

#include "collision/body_caster.hpp"
#include "dynamics/contact_tracker.hpp"
#include "dynamics/kinematics.hpp"
#include "model/move_log.hpp"

namespace thud::detail {

/// The parts of a world that continuous collision works on.
struct CcdParts {
    BodyTable& bodies;
    const JointTable& joints;
    MoveLog& moves;
    const PairRules& rules;
    BodyBroadPhase& broad_phase;
    Simulation& simulation;
    Kinematics& kinematics;
    ContactTracker& contacts;

    [[nodiscard]] float step_seconds() const { return simulation.settings().step_seconds; }
    /// In px/s²: what gravity does to the body.
    [[nodiscard]] Vec2 fall_of(BodyIndex body) const {
        const BodyRecord& record = bodies[body];
        if (!record.dynamic()) return {};
        return simulation.settings().gravity * record.material.gravity_scale;
    }
};

/// In pixels. Forgives the little that a sliding body sinks into its floor.
inline constexpr float sliding_depth = 0.25F;

/// In pixels. Engines without speculative contacts see only shapes that overlap. A point or segment
/// is this thick to them, and must keep its middle outside.
inline constexpr float bite = 0.05F;

}  // namespace thud::detail
