#include "engine/pulleys.hpp"

#include <algorithm>

#include "engine/joint_motion.hpp"

namespace thud::native {
namespace {

/// Calls `visit(body, side)` for both ends of the rope.
template <class Visit>
void for_each_side(const State& state, const Joint& joint, const Visit& visit) {
    visit(state.body_or_ground(joint.spec.a), joint.coupling.a);
    visit(state.bodies[joint.spec.b], joint.coupling.b);
}

/// How fast rope is taken up, given velocities; or how much was, given moves.
double uptake(const State& state, const Joint& joint, const std::vector<Spatial>& column) {
    double sum = 0;
    for_each_side(state, joint, [&](const Body& body, const JointCoupling::Side& side) {
        sum += dot(side.along, column[body.slot].linear) + side.lever * column[body.slot].angular;
    });
    return sum;
}

/// The impulse that changes that speed by `change`.
double impulse_to_change(const State& state, const Joint& joint, double change) {
    double response = 0;
    for_each_side(state, joint, [&](const Body& body, const JointCoupling::Side& side) {
        response += double{body.inverse_mass} * length_squared(side.along) +
                    double{body.inverse_inertia} * side.lever * side.lever;
    });
    return response > 0 ? change / response : 0;
}

void tug(const State& state, const Joint& joint, double amount, std::vector<Spatial>& velocities) {
    for_each_side(state, joint, [&](const Body& body, const JointCoupling::Side& side) {
        if (!body.dynamic()) return;
        velocities[body.slot].linear += side.along * static_cast<float>(amount * body.inverse_mass);
        velocities[body.slot].angular +=
            static_cast<float>(amount * side.lever * body.inverse_inertia);
    });
}

void count_tug(const State& state, Joint& joint, double amount) {
    joint.limit_total += amount;
    joint.load.force +=
        joint.coupling.b.along * static_cast<float>(amount / state.settings.step_seconds);
}

}  // namespace

void warm_start_pulley(State& state, const Joint& joint) {
    tug(state, joint, joint.wheel_drive, state.solver_bodies.predicted);
}

void solve_pulley(State& state, Joint& joint, const SolverConstants& constants,
                  bool last_of_substep) {
    std::vector<Spatial>& velocities = state.solver_bodies.predicted;
    const double excess = joint.coupling.error + uptake(state, joint, state.solver_bodies.travel);
    const double allowed =
        excess < 0 ? -excess / constants.substep_seconds : -closing_speed(state, constants, excess);
    const double wanted =
        joint.wheel_drive +
        impulse_to_change(state, joint, allowed - uptake(state, joint, velocities));
    const double total = std::min(wanted * (1 - constants.softness), 0.0);
    tug(state, joint, total - joint.wheel_drive, velocities);
    joint.wheel_drive = total;
    if (last_of_substep) count_tug(state, joint, total);
}

void relax_pulley(State& state, Joint& joint) {
    std::vector<Spatial>& velocities = state.solver_bodies.velocity;
    const double taken_back =
        std::clamp(impulse_to_change(state, joint, -uptake(state, joint, velocities)), 0.0,
                   -joint.limit_total);
    tug(state, joint, taken_back, velocities);
    count_tug(state, joint, taken_back);
}

}  // namespace thud::native
