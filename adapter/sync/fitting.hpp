#pragma once

#include <thud/sprite_sync.hpp>

#include "sync/placement.hpp"

// The shape that a body takes from its sprite's picture. Animations pass through a scale of zero,
// so a shape stops shrinking at `thinnest` pixels: it keeps its contacts and stays on its floor.
namespace thud::detail {

/// Throws `Error` for a negative size.
[[nodiscard]] Shape fitted_shape(Fit fit, const Picture& picture, float thinnest);

/// `given`, which is not empty, scaled and flipped as the picture is.
[[nodiscard]] Shape placed_shape(const Shape& given, const Picture& picture, float thinnest);

/// Whether two maps differ by no more than the rounding in a turning parent.
[[nodiscard]] bool alike(const Affine& a, const Affine& b);

}  // namespace thud::detail
