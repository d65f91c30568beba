#pragma once

#include <algorithm>
#include <cassert>
#include <span>

#include "backends/box2d3/body.hpp"

// Reading and mending the manifold of a contact that is about to be solved. Lengths are in meters.
namespace thud::box2d3 {

[[nodiscard]] inline std::span<const b2ManifoldPoint> points_of(const b2Manifold& manifold) {
    return {manifold.points, static_cast<std::size_t>(manifold.pointCount)};
}

[[nodiscard]] inline float gap_of(const b2Manifold& manifold) {
    assert(manifold.pointCount > 0);
    return std::min(points_of(manifold).front().separation, points_of(manifold).back().separation);
}

/// Faces that share less than this with the piece only brush its corner. Zero for a round piece.
[[nodiscard]] float sliver_of(const Convex& piece, Units units);

/// Such polygons slide past each other, where Box2D would catch one on the other's corner.
[[nodiscard]] inline bool only_corners_meet(const b2Manifold& manifold, float sliver) {
    const std::span points = points_of(manifold);
    return b2DistanceSquared(points.front().anchorA, points.back().anchorA) < sliver * sliver;
}

/// Box2D solves the two points of a face in turn, and a push at one end rocks the other end inward.
/// A box that hits a wall, or is pushed out of one, is then left with speed and spin. This draws
/// the points together until neither disturbs the other. That narrows the body's footing, so it is
/// only for a face that is on the move, and ignores one whose ends differ in gap by `level`.
/// On a narrow face the first point takes the whole blow, so for a `landing` the two become one.
void decouple_points(b2Manifold& manifold, const Body& a, const Body& b, float level,
                     bool landing = false);

}  // namespace thud::box2d3
