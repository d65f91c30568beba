#pragma once

#include "engine/state.hpp"

// A body that nothing holds up follows the same parabola on every backend: that of a few
// semi-implicit Euler steps, whatever the number of substeps here. Its stored velocity lags the
// parabola's by half of one of those steps. Keeping to that exactly is what keeps its energy.
namespace thud::native {

inline float flight_lag(const State& state) {
    return 0.5F * state.settings.step_seconds / SimulationSettings::flight_substeps;
}

/// Whether no contact or joint had a part in the body's last substep.
inline bool is_airborne(const State& state, const Body& body) {
    const SolverBodies& bodies = state.solver_bodies;
    const Vec2 gain = state.acceleration_of(body) * state.substep_seconds();
    const Vec2 change = bodies.predicted[body.slot].linear - bodies.velocity[body.slot].linear;
    return max_norm(change - gain) < 0.1F * max_norm(gain);
}

/// The true velocity, at the clock's moment within the substep.
inline Spatial velocity_at_this_moment(const State& state, const Body& body) {
    Spatial velocity = state.solver_bodies.velocity[body.slot];
    if (body.dynamic() && body.joint_count == 0 && is_airborne(state, body)) {
        velocity.linear +=
            state.acceleration_of(body) * (flight_lag(state) + state.clock.into_substep);
    }
    return velocity;
}

/// What the parabola has moved an airborne body by in a step, beyond what the substeps have.
inline Vec2 flight_shortfall(const State& state, const Body& body) {
    const float own_lag =
        0.5F * state.substep_seconds() / static_cast<float>(level_divisions[body.level]);
    return state.acceleration_of(body) *
           (state.settings.step_seconds * (flight_lag(state) - own_lag));
}

/// A whole step for a body that has met nothing.
inline void fly(const State& state, const Body& body, Spatial& move, Spatial& velocity) {
    constexpr float substeps = SimulationSettings::flight_substeps;
    constexpr float mean_gain = (substeps + 1) / (2 * substeps);
    const float seconds = state.settings.step_seconds;
    const Spatial& initial = state.solver_bodies.planned_velocity[body.slot];
    const Spatial gain{state.acceleration_of(body) * seconds, body.angular_acceleration * seconds};
    velocity = initial + gain;
    move = (initial + gain * mean_gain) * seconds;
}

}  // namespace thud::native
