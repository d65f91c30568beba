#include "engine/joint_strain.hpp"

#include <algorithm>

namespace thud::native {
namespace {

/// The square of the swing's angular frequency times a substep. It cannot be followed beyond 4.
constexpr float most_strain = 0.5F;
/// In radians a substep.
constexpr float fastest_strained_turn = 0.03F;

/// Calls `visit(joint, body, arm)` for both ends of each active joint.
template <class Visit>
void for_each_end(const State& state, Visit visit) {
    for (const JointIndex index : state.active_joints) {
        const Joint& joint = state.joints[index];
        visit(joint, state.body_or_ground(joint.spec.a), joint.start.arm_a);
        visit(joint, state.bodies[joint.spec.b], joint.start.arm_b);
    }
}

}  // namespace

void measure_strains(State& state, float substep_seconds) {
    std::vector<float>& strains = state.scratch.strain_of_row;
    strains.resize(state.rows.size());
    for_each_end(state, [&](const Joint&, const Body& body, Vec2) { strains[body.row] = 0; });
    for_each_end(state, [&](const Joint& joint, const Body& body, Vec2 arm) {
        if (!body.dynamic() || !body.moving()) return;
        const Vec2 pull{static_cast<float>(joint.applied.x), static_cast<float>(joint.applied.y)};
        strains[body.row] +=
            max_norm(pull) * body.inverse_inertia * max_norm(arm) * substep_seconds;
    });
    // A body that is held at an angle does not swing, and must pass on all of its torque.
    for_each_end(state, [&](const Joint& joint, const Body& body, Vec2) {
        const JointKind kind = joint.spec.kind;
        if (kind == JointKind::weld || kind == JointKind::slider) strains[body.row] = 0;
    });
}

float torque_share(const State& state, const Body& body) {
    const float strain = state.scratch.strain_of_row[body.row];
    return strain > most_strain ? most_strain / strain : 1;
}

void calm_strained_bodies(State& state, float substep_seconds) {
    const float fastest = fastest_strained_turn / substep_seconds;
    for_each_end(state, [&](const Joint&, const Body& body, Vec2) {
        if (state.scratch.strain_of_row[body.row] <= most_strain) return;
        // Both change, or the next substep would repeat the change.
        float& spin = state.rows.previous[body.row].angular;
        const float excess = spin - std::clamp(spin, -fastest, fastest);
        spin -= excess;
        state.rows.velocity[body.row].angular -= excess;
    });
}

}  // namespace thud::native
