#pragma once

#include <span>
#include <vector>

#include <thud/geometry/vec2.hpp>

namespace thud::detail {

/// Convex outlines, in the positive direction, that make up what lies inside an odd number of
/// `rings`. The points are finite. Throws `Error` if two edges cross.
[[nodiscard]] std::vector<std::vector<Vec2>> decompose(std::span<const std::vector<Vec2>> rings);

}  // namespace thud::detail
