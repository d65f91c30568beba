#pragma once

#include <limits>
#include <vector>

#include "shapes/geometry.hpp"

namespace thud::detail {

/// How far rounding may have moved a point with coordinates of this size, in pixels.
[[nodiscard]] inline float rounding_at(float coordinate) {
    return 2e-4F + 5e-7F * coordinate;
}

[[nodiscard]] inline float largest_coordinate(const Bounds& bounds) {
    return std::max(max_norm(bounds.min), max_norm(bounds.max));
}

/// How far `shape` reaches along the unit vector `direction`.
[[nodiscard]] inline float reach_along(const Convex& shape, Vec2 direction) {
    float reach = std::numeric_limits<float>::lowest();
    for (const Vec2 vertex : shape.view().vertices) reach = std::max(reach, dot(vertex, direction));
    return reach + shape.radius;
}

/// The answer of a shape that has a better way than pieces to test for overlap.
[[nodiscard]] inline std::optional<bool> own_overlap_test(const Shape& shape, const Shape& other,
                                                          const Pose& other_in_shape) {
    const Geometry* geometry = ShapeAccess::geometry(shape);
    return geometry != nullptr ? geometry->overlaps(other, other_in_shape) : std::nullopt;
}

/// Lists the pieces of two shapes that are near each other, in storage that it keeps.
class PiecePairs {
public:
    /// Calls `visit(piece_a, piece_b)` for at least the pieces within reach until it returns true,
    /// and returns whether it did. `visit` must not use this object.
    template <class Visit>
    bool any(const Shape& a, const Shape& b, const Pose& b_in_a, float reach, Visit visit) {
        const Pose a_in_b = inverse(b_in_a);
        pieces_a_.clear();
        append_pieces(a, grown(b.bounds(b_in_a), reach), pieces_a_);
        for (const Convex& piece_a : pieces_a_) {
            pieces_b_.clear();
            append_pieces(b, grown(bounds_of(piece_a.view(), a_in_b), reach), pieces_b_);
            for (const Convex& piece_b : pieces_b_) {
                if (visit(piece_a, piece_b)) return true;
            }
        }
        return false;
    }

private:
    std::vector<Convex> pieces_a_;
    std::vector<Convex> pieces_b_;
};

}  // namespace thud::detail
