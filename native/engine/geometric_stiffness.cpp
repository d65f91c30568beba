#include "engine/geometric_stiffness.hpp"

#include <algorithm>

namespace thud::native {
namespace {

/// In radians a substep.
constexpr float max_stiffened_turn = 0.03F;

/// Calls `visit(joint, body, arm)` for both ends of each joint.
template <class Visit>
void for_each_end(const State& state, std::span<const JointIndex> joints, Visit visit) {
    for (const JointIndex index : joints) {
        const Joint& joint = state.joints[index];
        visit(joint, state.body_or_ground(joint.spec.a), joint.start.arm_a);
        visit(joint, state.bodies[joint.spec.b], joint.start.arm_b);
    }
}

}  // namespace

void measure_geometric_stiffness(State& state, std::span<const JointIndex> joints,
                                 float substep_seconds) {
    std::vector<float>& swings = state.scratch.swing_of_slot;
    swings.resize(state.solver_bodies.size());
    // Reading many joints takes longer than clearing every slot.
    if (8 * joints.size() > swings.size() && joints.size() == state.active_joints.size()) {
        std::ranges::fill(swings, 0.0F);
    } else {
        for_each_end(state, joints,
                     [&](const Joint&, const Body& body, Vec2) { swings[body.slot] = 0; });
    }
    for_each_end(state, joints, [&](const Joint& joint, const Body& body, Vec2 arm) {
        if (!body.dynamic() || !body.moving()) return;
        const Vec2 pull{static_cast<float>(joint.applied.x), static_cast<float>(joint.applied.y)};
        swings[body.slot] +=
            max_norm(pull) * body.inverse_inertia * max_norm(arm) * substep_seconds;
    });
    // A body that is held at an angle does not swing, and must pass on all of its torque.
    if (joints.empty()) return;
    for_each_end(state, state.angle_locks,
                 [&](const Joint&, const Body& body, Vec2) { swings[body.slot] = 0; });
}

float torque_share(const State& state, const Body& body) {
    const float swing = state.scratch.swing_of_slot[body.slot];
    return swing > max_swing ? max_swing / swing : 1;
}

void limit_stiffened_spins(State& state, std::span<const JointIndex> joints,
                           float substep_seconds) {
    const float fastest = max_stiffened_turn / substep_seconds;
    for_each_end(state, joints, [&](const Joint&, const Body& body, Vec2) {
        if (state.scratch.swing_of_slot[body.slot] <= max_swing) return;
        // Both change, or the next substep would repeat the change.
        float& spin = state.solver_bodies.velocity[body.slot].angular;
        const float excess = spin - std::clamp(spin, -fastest, fastest);
        spin -= excess;
        state.solver_bodies.predicted[body.slot].angular -= excess;
    });
}

}  // namespace thud::native
