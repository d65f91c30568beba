#pragma once

#include <span>

#include "engine/state.hpp"

// Keeping joints: which there are, and which take part in a step.
namespace thud::native {

/// Wakes both bodies.
void add_joint(State& state, JointIndex index, const JointSpec& spec);
void remove_joint(State& state, JointIndex index);

/// Where the joint is between steps.
[[nodiscard]] JointPose pose_of(const State& state, const JointSpec& spec);

/// Wakes the bodies that are joined to a moving kinematic one.
void wake_joined_bodies(State& state);

/// Lists the joints whose bodies move, by index, and notes where each starts.
void begin_joints(State& state);
/// Adds those whose bodies have woken since, and returns them.
std::span<const JointIndex> begin_woken_joints(State& state);

}  // namespace thud::native
