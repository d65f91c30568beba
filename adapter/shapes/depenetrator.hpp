#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "shapes/minkowski.hpp"
#include "shapes/piece_source.hpp"

namespace thud::detail {

/// What a free place has to be. Lengths are in pixels.
struct FreePlaceRules {
    /// No longer move will do.
    float reach = std::numeric_limits<float>::infinity();
    /// An overlap that is no deeper does not count. It is above the rounding of the pieces.
    float slop = 0;
    /// The gap to keep.
    float margin = 0;
    /// Of two moves that are as short, the one that goes more this way is taken.
    Vec2 preferred{0, -1};
    /// If set, the body's centroid may leave these pieces but never enter one. Where that is in
    /// one and the origin of the frame is not, the origin stands for it.
    PieceSource* walls = nullptr;
    /// If set with `walls`, it may not cross these even on its way out of one that they abut.
    PieceSource* barriers = nullptr;
    /// If set, it has the last word on a move.
    std::function<bool(Vec2)> allows{};
};

/// Finds the shortest move that takes a body out of solids: the one way out, for pair tests,
/// movers, drags, buried bodies and jams.
///
/// Each pair of pieces rules out a convex polygon of moves (Lozano-Pérez's configuration space). It
/// keeps the outline of the polygons found so far, tries the nearest point of that, and adds the
/// polygon of whatever is in the way there. So it looks only at pieces that matter.
class Depenetrator {
public:
    /// Zero if the body is free where it is, and none if no move keeps to the rules. All pieces are
    /// in one frame, whose origin should be near the body.
    [[nodiscard]] std::optional<Vec2> find(std::span<const Convex> body, PieceSource& solids,
                                           const FreePlaceRules& rules);

private:
    /// A stretch of the outline, and its point that is nearest to no move at all.
    struct Edge {
        Vec2 from;
        Vec2 to;
        Vec2 nearest;
        float cost;
    };

    /// The moves with `dot(normal, move) >= offset`.
    struct HalfPlane {
        Vec2 normal;
        float offset;
    };

    /// A solid that the body overlaps by more than `depth` once it has moved. The piece of the body
    /// is then `blocked_piece()`.
    [[nodiscard]] std::optional<Convex> find_blocker(Vec2 move, float depth);
    [[nodiscard]] const Convex& blocked_piece() const { return body_[blocked_piece_]; }
    [[nodiscard]] float margin_of(const Convex& solid, const Convex& piece) const;
    /// Rules out the moves that overlap what is in the way at `move`. Returns false if nothing is.
    bool rule_out_blocker(Vec2 move);
    void add_polygon(const MinkowskiPolygon& polygon);
    void cut_edges(std::vector<Edge>& edges, const MinkowskiPolygon& polygon) const;
    [[nodiscard]] Edge edge_between(Vec2 from, Vec2 to) const;

    [[nodiscard]] Vec2 find_core();
    /// The parts of the segment that are in walls, in order.
    std::span<const Interval> parts_in(PieceSource& walls, Vec2 from, Vec2 to);
    [[nodiscard]] bool is_allowed(Vec2 move);

    /// Brings a free move flush against the true outlines.
    [[nodiscard]] Vec2 tightened(Vec2 move);
    [[nodiscard]] std::optional<Vec2> shortest_around(Vec2 move);
    [[nodiscard]] std::optional<Vec2> shortest_within_planes() const;

    std::span<const Convex> body_;
    PieceSource* solids_ = nullptr;
    const FreePlaceRules* rules_ = nullptr;
    Vec2 core_{};
    /// The piece of the body that was last in the way, and is likeliest to be again.
    std::size_t blocked_piece_ = 0;

    std::vector<MinkowskiPolygon> polygons_;
    std::vector<Edge> outline_;
    std::vector<Edge> new_edges_;
    std::vector<Convex> near_;
    std::vector<Interval> intervals_;
    std::vector<HalfPlane> planes_;
};

}  // namespace thud::detail
