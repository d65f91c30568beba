#pragma once

#include "engine/state.hpp"

// A pulley pushes its two bodies in different directions, which no `Wrench` can. Each function is
// its share of the pass of that name in joint_solver.hpp.

namespace thud::native {

void warm_start_pulley(State& state, const Joint& joint);
void solve_pulley(State& state, Joint& joint, const SolverConstants& constants,
                  bool last_of_substep);
void relax_pulley(State& state, Joint& joint);

}  // namespace thud::native
