#pragma once

#include "engine/state.hpp"

// Which way each active joint is solved: by level of substeps, and in a vector or by itself.
namespace thud::native {

/// Call when the active joints or their levels have changed. It ends the old plan first.
void plan_joints(State& state);

/// Brings the `Joint` of each hinge in a lane up to date, and leaves no joint planned.
void end_joint_plan(State& state);

}  // namespace thud::native
