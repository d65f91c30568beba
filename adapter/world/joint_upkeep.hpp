#pragma once

#include <thud/geometry/joint_spec.hpp>

// What the rest of the world does for its joints.
namespace thud::detail {

struct WorldState;

void destroy_joints_of(WorldState& state, BodyIndex body);

/// Call before each step. An engine would put a slow motor's bodies to sleep, and so stop it.
void wake_running_motors(WorldState& state);

/// Call after each step: the one rule for breaking, on every backend.
void break_overloaded_joints(WorldState& state);

}  // namespace thud::detail
