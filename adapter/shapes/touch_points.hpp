#pragma once

#include <vector>

#include "shapes/pair_tester.hpp"

namespace thud::detail {

/// Appends, in the world, each point at which the outsides of the two shapes are within `reach`.
/// Faces that lie on each other give both ends. It uses the native geometry on every backend.
void append_touch_points(const PlacedShape& a, const PlacedShape& b, float reach,
                         std::vector<Separation>& points);

}  // namespace thud::detail
