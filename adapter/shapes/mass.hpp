#pragma once

#include <thud/geometry/convex.hpp>
#include <thud/geometry/dynamics.hpp>

namespace thud::detail {

/// Zero for a point or a segment.
[[nodiscard]] float area_of(const ConvexView& shape);

/// At density 1. A point or a segment counts as having a radius of half a pixel.
[[nodiscard]] MassProperties mass_of(const ConvexView& shape);

/// That of several parts joined rigidly. Their total mass is not zero.
[[nodiscard]] MassProperties combined(std::span<const MassProperties> parts);

}  // namespace thud::detail
