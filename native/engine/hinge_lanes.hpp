#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <thud/geometry/joint_spec.hpp>

#include "engine/contact_lanes.hpp"

namespace thud::native {

/// The numbers that describe one hinge to the solver, in world directions.
enum class HingeField : std::uint8_t {
    inverse_mass_a,
    inverse_mass_b,
    inverse_inertia_a,
    inverse_inertia_b,
    /// Its `JointPose` when the step began.
    start_arm_a_x,
    start_arm_a_y,
    start_arm_b_x,
    start_arm_b_y,
    start_span_x,
    start_span_y,
    start_angle,
    /// The swing that a unit impulse gives the body that swings more.
    swing_factor,
    /// Of its level's stiffness.
    stiffness_share,

    /// In the present substep.
    arm_a_x,
    arm_a_y,
    arm_b_x,
    arm_b_y,
    /// The symmetric matrix that gives the impulse for a change in the anchors' relative velocity.
    mass_xx,
    mass_xy,
    mass_yy,
    /// The relative velocity that they should have, and the share of its impulse that is given.
    goal_x,
    goal_y,
    firmness,

    /// `Joint::applied`.
    impulse_x,
    impulse_y,
    impulse_on_a,
    impulse_on_b,
    /// Since the joint was last told.
    total_x,
    total_y,

    /// The rest are for a hinge with limits or a motor.
    total_torque,
    limit_total,
    min_angle,
    max_angle,
    motor_speed,
    motor_strength,
    angle,
    /// What the pivot must take back of a unit torque, and the inertia that the torque then meets.
    coupling_x,
    coupling_y,
    turning_mass,
    count
};

/// Hinges that share no dynamic body, stored a field at a time. Unused lanes solve to nothing.
struct alignas(64) HingeBlock {
    std::array<std::array<float, block_lanes>, static_cast<std::size_t>(HingeField::count)>
        fields{};
    std::array<SlotOffset, block_lanes> slot_a{};
    std::array<SlotOffset, block_lanes> slot_b{};
    std::array<JointIndex, block_lanes> joint{};
    std::uint32_t size = 0;
    /// Whether any has limits or a motor.
    bool driven = false;

    [[nodiscard]] float* operator[](HingeField which) {
        return fields[static_cast<std::size_t>(which)].data();
    }
};

/// The hinges of one level of substeps, by colour.
using HingeLanes = std::vector<std::vector<HingeBlock>>;

}  // namespace thud::native
