#pragma once

#include <span>
#include <vector>

#include <thud/shape.hpp>

namespace thud::detail {

/// Without the points that are repeated, or within rounding of a line through their neighbours.
[[nodiscard]] std::vector<Vec2> without_needless_points(std::span<const Vec2> points);

/// Makes a convex outline run in the positive direction. Returns false for any other outline.
[[nodiscard]] bool orient_if_convex(std::vector<Vec2>& outline);

/// `outline` is convex, runs in the positive direction and has no needless points.
[[nodiscard]] Shape convex_polygon(std::vector<Vec2> outline);
/// For an outline that is convex but for rounding, as one is after an affine map.
[[nodiscard]] Shape nearly_convex_polygon(std::span<const Vec2> points);
[[noreturn]] void refuse_flat_polygon(std::size_t point_count);

[[nodiscard]] std::vector<Convex> engine_sized_pieces(std::vector<Vec2> outline);

/// The corners of the smallest convex outline round `points`, in the positive direction.
[[nodiscard]] std::vector<Vec2> convex_hull(std::vector<Vec2> points);

}  // namespace thud::detail
