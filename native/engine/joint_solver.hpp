#pragma once

#include "engine/state.hpp"
#include "engine/wide_solver.hpp"

// The joints' share of each of the solver's passes, one joint after another.
namespace thud::native {

/// Applies the impulses that the last step ended with.
void warm_start_joints(State& state);

/// One substep's work: replaces each joint's impulse with the one that it needs now.
void solve_joints(State& state, const SolverConstants& constants);

/// Takes back the speed that closing a joint's errors gave its bodies.
void relax_joints(State& state, const SolverConstants& constants);

}  // namespace thud::native
