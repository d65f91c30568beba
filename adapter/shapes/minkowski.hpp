#pragma once

#include <array>
#include <cstddef>

#include <thud/geometry/convex.hpp>

namespace thud::detail {

/// A part of a segment, as fractions of it.
struct Interval {
    float from = 0;
    float to = 1;

    [[nodiscard]] bool is_empty() const { return from >= to; }
};

/// The moves that put one convex piece inside another: their Minkowski difference, as a polygon.
/// It is exact for sharp pieces, and lies just outside the arcs of round ones.
struct MinkowskiPolygon {
    /// An arc has a side for each of these directions, and one more where it faces no move at all.
    static constexpr std::size_t arc_sides = 16;
    static constexpr std::size_t max_sides = 2 * Convex::max_vertices + arc_sides + 1;

    /// `margin` is added all round.
    MinkowskiPolygon(const Convex& solid, const Convex& mover, float margin);

    /// The part of a segment that is more than `depth` inside.
    [[nodiscard]] Interval part_inside(Vec2 from, Vec2 to, float depth) const;

    /// Side `i` ends at corner `i`.
    std::array<Vec2, max_sides> normals;
    std::array<Vec2, max_sides> corners;
    std::size_t count = 0;
    Bounds bounds = Bounds::empty();
};

}  // namespace thud::detail
