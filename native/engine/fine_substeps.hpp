#pragma once

#include "engine/state.hpp"

// Running the islands that cut each substep finer. Between substeps their impulses and predictions
// are kept as if for a whole one, so nothing else need know their level.
namespace thud::native {

/// Lists each level's contacts, joints and bodies. Holds until a lane or a level changes.
void plan_levels(State& state);

/// Solves one level's islands through a substep, and leaves them for `end_substep` to move.
void solve_finely(State& state, Workers& workers, std::uint8_t level);

}  // namespace thud::native
