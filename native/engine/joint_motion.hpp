#pragma once

#include <algorithm>

#include "engine/state.hpp"
#include "engine/turn.hpp"
#include "engine/wide_solver.hpp"

// What every way of solving a joint needs within a step.
namespace thud::native {

/// Where the joint's parts are after the substeps so far.
inline JointPose present_pose(const State& state, const Joint& joint) {
    const Spatial& travel_a = state.solver_bodies.travel[state.body_or_ground(joint.spec.a).slot];
    const Spatial& travel_b = state.solver_bodies.travel[state.bodies[joint.spec.b].slot];
    const Rotation turn_a = turned({}, travel_a.angular);
    const JointPose& start = joint.start;
    JointPose pose;
    pose.arm_a = rotate(turn_a, start.arm_a);
    pose.arm_b = rotate(turned({}, travel_b.angular), start.arm_b);
    pose.span = start.span + (travel_b.linear - travel_a.linear) + (pose.arm_b - start.arm_b) -
                (pose.arm_a - start.arm_a);
    pose.axis = rotate(turn_a, start.axis);
    pose.angle = start.angle + (travel_b.angular - travel_a.angular);
    return pose;
}

inline float max_closing_speed(const State& state) {
    constexpr float max_meters_a_second = 20;
    return max_meters_a_second * state.settings.pixels_per_meter;
}

/// How fast a joint should close an error.
inline double closing_speed(const State& state, const SolverConstants& constants, double error) {
    const double fastest = max_closing_speed(state);
    return std::clamp(error * (constants.bias_rate / constants.substep_seconds), -fastest, fastest);
}

inline void change_velocities(const State& state, std::vector<Spatial>& velocities,
                              const Joint& joint, const Wrench& impulse) {
    const auto change = [&](const Body& body, double sign, double torque) {
        if (!body.dynamic()) return;
        Spatial& velocity = velocities[body.slot];
        velocity.linear += {static_cast<float>(sign * impulse.x * body.inverse_mass),
                            static_cast<float>(sign * impulse.y * body.inverse_mass)};
        velocity.angular += static_cast<float>(sign * torque * body.inverse_inertia);
    };
    change(state.body_or_ground(joint.spec.a), -1, impulse.on_a);
    change(state.bodies[joint.spec.b], 1, impulse.on_b);
}

inline void add_to_load(const State& state, Joint& joint, Vec2 arm_b, const Wrench& impulse) {
    const double rate = 1 / double{state.settings.step_seconds};
    const double about_anchor = impulse.on_b - (arm_b.x * impulse.y - arm_b.y * impulse.x);
    joint.load.force +=
        {static_cast<float>(impulse.x * rate), static_cast<float>(impulse.y * rate)};
    joint.load.torque += static_cast<float>(about_anchor * rate);
}

}  // namespace thud::native
