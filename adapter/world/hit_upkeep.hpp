#pragma once

#include <thud/geometry/simulation.hpp>

// What a step does for hits, bumpers and breakable bodies.

namespace thud::detail {

struct WorldState;

/// Whether the coming step needs the engine's impulses.
[[nodiscard]] bool wants_impulses(const WorldState& state);
/// Call once the contacts of a step that wanted them are up to date.
void take_impulses(WorldState& state, const StepReport& report);

}  // namespace thud::detail
