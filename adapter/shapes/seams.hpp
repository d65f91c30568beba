#pragma once

#include <array>
#include <vector>

#include "shapes/piece_source.hpp"

namespace thud::detail {

/// Pieces this near to each other at `point` are joined, in pixels.
[[nodiscard]] inline float weld_distance(Vec2 point) {
    return 0.01F + 4e-7F * max_norm(point);
}

/// The one seam rule. A point on a piece, with the unit `normal` out of it, is not on the outside
/// of the whole if another piece reaches the point and rises from it along that normal.
[[nodiscard]] bool carries_on(const Convex& other, Vec2 point, Vec2 normal);

/// Finds ghost contacts: those with a side or corner of a piece that is not on the outside of its
/// shape. It asks the shape for the pieces around the contact, so it stores nothing and works for
/// any shape. All is in the shape's frame.
class Seams {
public:
    /// Until the next call, takes these for a part of the shape. Null is none.
    void include(PieceSource* adjoining) { adjoining_ = adjoining; }

    /// Whether the shape carries on past `piece` in the direction of a contact's unit `normal`,
    /// which points out of the piece.
    [[nodiscard]] bool is_ghost(const Shape& shape, const Convex& piece, Vec2 normal,
                                const std::array<Vec2, 2>& points, float gap);

    /// Whether `other` is more than `depth` into the shape, and its deepest contact is a ghost. A
    /// sharp corner that lands right on a seam has no other kind, and would sink without them.
    [[nodiscard]] bool is_wedged(const Shape& shape, const Shape& other, const Pose& other_in_shape,
                                 float depth);

    /// Whether any piece of the shape does.
    [[nodiscard]] bool carries_on(const Shape& shape, Vec2 point, Vec2 normal);

private:
    void gather(const Shape& shape, const Bounds& region, std::vector<Convex>& pieces);

    PieceSource* adjoining_ = nullptr;
    std::vector<Convex> neighbours_;
    std::vector<Convex> pieces_;
    std::vector<Convex> other_pieces_;
};

}  // namespace thud::detail
