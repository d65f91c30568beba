#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace thud::detail {

/// A point on a grid of at most 2^30 steps across, where `turn_at` is exact.
struct GridPoint {
    std::int64_t x = 0;
    std::int64_t y = 0;

    friend constexpr bool operator==(GridPoint, GridPoint) = default;
};

/// Positive where the path turns from +x toward +y.
constexpr std::int64_t turn_at(GridPoint before, GridPoint at, GridPoint after) {
    return (at.x - before.x) * (after.y - at.y) - (at.y - before.y) * (after.x - at.x);
}

/// Whether the path goes straight on, as opposed to turning or doubling back.
constexpr bool is_straight_at(GridPoint before, GridPoint at, GridPoint after) {
    return turn_at(before, at, after) == 0 &&
           (at.x - before.x) * (after.x - at.x) + (at.y - before.y) * (after.y - at.y) > 0;
}

/// A constrained Delaunay triangulation of a square, kept by Lawson's edge flips; outlines are
/// forced into it as Sloan (1993) describes. Of all triangulations it has the fattest triangles.
class Triangulation {
public:
    using Index = std::uint32_t;
    static constexpr Index none = ~Index{0};
    /// Points lie strictly within this of the origin in x and y.
    static constexpr std::int64_t extent = std::int64_t{1} << 29;

    /// One side of an edge. Triangle `t` has the sides `3t` to `3t + 2`, in the positive direction.
    struct Side {
        Index start = 0;
        Index twin = none;
        /// How many more outlines run along this side than against it.
        int winding = 0;
        bool on_outline = false;
    };

    Triangulation();

    /// Returns the point's index, which equal points share. Add every point before any outline.
    Index add_point(GridPoint point);
    /// Returns `none`, or else a side of an earlier outline that this edge crosses.
    [[nodiscard]] Index add_outline_edge(Index from, Index to);
    /// Call after the last outline edge.
    void restore_delaunay();

    [[nodiscard]] std::span<const Side> sides() const { return sides_; }
    [[nodiscard]] GridPoint start_of(Index side) const { return points_[sides_[side].start]; }
    static constexpr Index next(Index side) { return side % 3 == 2 ? side - 2 : side + 1; }
    static constexpr Index previous(Index side) { return next(next(side)); }

private:
    struct Edge {
        Index from;
        Index to;
    };

    [[nodiscard]] Index end_of(Index side) const { return sides_[next(side)].start; }
    [[nodiscard]] Index side_between(Edge edge) const;
    [[nodiscard]] Index side_toward(Index from, GridPoint target) const;
    [[nodiscard]] bool can_flip(Index side) const;
    Index triangle_holding(GridPoint point);
    void put(Index slot, const Side& side);
    void flip(Index side);
    void flip_doubtful_sides();
    void flip_away(std::vector<Edge> crossed, Edge wanted);

    std::vector<GridPoint> points_;
    /// For each point, a side that starts there.
    std::vector<Index> leaving_;
    std::vector<Side> sides_;
    std::vector<Index> doubtful_;
    std::uint32_t walk_choice_ = 1;
};

}  // namespace thud::detail
