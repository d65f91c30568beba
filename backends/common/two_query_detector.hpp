#pragma once

#include <optional>

#include "backends/common/separation.hpp"

namespace thud::detail {

/// Box2D's manifolds compare faces only, and its distance query stops at overlap, so a pair is put
/// to both. They run in pixels, where their fixed tolerances are negligible.
class TwoQueryDetector : public Detector {
public:
    /// Lets a manifold function name its normal however far apart the cores are.
    static constexpr float endless_skin = 1e9F;

    std::optional<Separation> collide(const Convex& a, const Convex& b, const Pose& b_in_a,
                                      float reach) final {
        const Convex other = placed(b, b_in_a);
        // Any direction gives a lower bound on the gap, so the larger gap is the true one.
        Vec2 normal = direction_of(nearest_axis(a, other)).value_or(Vec2{1, 0});
        const float gap = gap_along(a, other, normal);
        if (gap > reach + face_preference) return std::nullopt;
        const std::optional<Vec2> face = direction_of(face_axis(a, other));
        if (face && gap_along(a, other, *face) + face_preference >= gap) normal = *face;
        return separation_along(a, other, normal);
    }

private:
    /// In pixels. A corner must beat a face by this much, so that rounding never tilts a normal.
    static constexpr float face_preference = 1e-3F;

    /// Along the shortest line from one core to the other; zero unless they are apart.
    [[nodiscard]] virtual Vec2 nearest_axis(const Convex& a, const Convex& b) const = 0;
    /// Out of the face of `polygon` that `point` lies farthest beyond, or from a corner of it.
    [[nodiscard]] virtual Vec2 axis_to_point(const Convex& polygon, Vec2 point) const = 0;
    /// From `a` to `b`, square to the face that parts the cores best.
    [[nodiscard]] virtual Vec2 axis_of_faces(const Convex& a, const Convex& b) const = 0;

    [[nodiscard]] Vec2 face_axis(const Convex& a, const Convex& b) const {
        if (a.count == 1 && b.count == 1) return {};
        if (b.count == 1) return axis_to_point(a, b.vertices[0]);
        if (a.count == 1) return -axis_to_point(b, a.vertices[0]);
        return axis_of_faces(a, b);
    }
};

}  // namespace thud::detail
