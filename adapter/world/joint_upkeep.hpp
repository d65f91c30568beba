#pragma once

#include <thud/geometry/joint_spec.hpp>

// What the rest of the world does for its joints.
namespace thud::detail {

struct WorldState;

void destroy_joints_of(WorldState& state, BodyIndex body);

/// Call before each step. It winds the winches, and wakes the bodies of running motors, since an
/// engine would put a slow one's to sleep.
void run_motors(WorldState& state);

/// Call after each step: the one rule for breaking, on every backend.
void break_overloaded_joints(WorldState& state);

}  // namespace thud::detail
