#pragma once

#include <optional>

#include "mover/stance.hpp"
#include "mover/surroundings.hpp"

// Keeps a mover out of things. Dynamic bodies are left out: the simulator moves those instead.
namespace thud::detail {

/// The nearest place to `from`, within `reach` pixels, at which the body overlaps nothing. It is
/// not put through a fixed body.
[[nodiscard]] std::optional<Vec2> nearest_free_place(Surroundings& around, const Stance& stance,
                                                     Vec2 from, float reach, const Skip& skip);

/// The world position for a body that stands `at`, rounded so that what it touches it does not
/// overlap: exactly flush where the numbers allow, and otherwise a hair away.
[[nodiscard]] Vec2 settled_position(Surroundings& around, const Stance& stance, Vec2 at);

}  // namespace thud::detail
