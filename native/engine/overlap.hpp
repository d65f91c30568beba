#pragma once

#include "engine/state.hpp"

// Overlap that the solver did not cause, such as that of bodies made inside each other, is kept
// apart from a contact's compression. Its spring never sees it, and it is removed by moving the
// bodies, so it cannot turn into speed (split impulses).
namespace thud::native {

/// The most that a contact which nothing holds shut is opened by in a step.
[[nodiscard]] float max_push_of(const State& state);

/// Call before the first substep. The moves become the start of the bodies' travel.
void remove_overlap(State& state, Workers& workers);

}  // namespace thud::native
