#pragma once

#include "engine/state.hpp"

namespace thud::native {

/// Moves every moving body through one step, and reports the moves and the new touches.
void solve(State& state, Workers& workers, StepReport& report);

}  // namespace thud::native
