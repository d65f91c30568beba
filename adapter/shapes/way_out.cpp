#include "shapes/way_out.hpp"

#include <thud/geometry/collide.hpp>

namespace thud::detail {
namespace {

constexpr float no_way = std::numeric_limits<float>::max();

struct Exit {
    float distance = 0;
    /// The axis that parts the last two pieces.
    Vec2 normal{};
};

// How far `b` must go along `direction` to be clear of `a`. Exact for polygons, and never short.
Exit exit_from(const Convex& a, const Convex& b, const Pose& b_in_a, Vec2 direction,
               Vec2 contact_normal) {
    Exit nearest{no_way, direction};
    const auto try_axis = [&](Vec2 axis) {
        const float speed = dot(axis, direction);
        if (speed < 1e-4F) return;
        const float depth = reach_along(a, axis) - dot(b_in_a.position, axis) +
                            reach_along(b, unrotate(b_in_a.rotation, -axis));
        if (depth / speed < nearest.distance) nearest = {depth / speed, axis};
    };
    try_axis(direction);
    try_axis(contact_normal);
    for (std::size_t i = 0; a.count > 1 && i < a.count; ++i) try_axis(a.normals[i]);
    for (std::size_t i = 0; b.count > 1 && i < b.count; ++i) {
        try_axis(-rotate(b_in_a.rotation, b.normals[i]));
    }
    return nearest;
}

// How far along `direction` the two are known to overlap still, by a shape's own quick test.
float skip_ahead(const Shape& a, const Shape& b, const Pose& b_in_a, Vec2 direction, float limit,
                 float stride) {
    const auto overlaps_at = [&](float distance) {
        const Pose pose{b_in_a.position + direction * distance, b_in_a.rotation};
        const std::optional<bool> answer = own_overlap_test(a, b, pose);
        return answer ? *answer : own_overlap_test(b, a, inverse(pose)).value_or(false);
    };
    float distance = 0;
    while (distance < limit && overlaps_at(distance + stride)) distance += stride;
    while (distance < limit && stride > 1) {
        stride /= 2;
        if (overlaps_at(distance + stride)) distance += stride;
    }
    return distance;
}

// Moves `b` past the pieces that it overlaps until there are none, or it has gone beyond `limit`.
Exit march(PiecePairs& pairs, const Shape& a, const Shape& b, const Pose& b_in_a, Vec2 direction,
           float start, float limit) {
    Exit total{start, direction};
    while (total.distance < limit) {
        const Pose pose{b_in_a.position + direction * total.distance, b_in_a.rotation};
        std::optional<Exit> farthest;
        const float rounding = rounding_at(std::max(total.distance, max_norm(pose.position)));
        pairs.any(a, b, pose, 2 * rounding, [&](Convex first, const Convex& second) {
            // Without some thickness, a point or segment would rest in a join.
            const auto is_bare = [](const Convex& piece) {
                return piece.count <= 2 && piece.radius == 0;
            };
            const float skin = is_bare(first) || is_bare(second) ? rounding : 0;
            const Manifold manifold = collide(first.view(), second.view(), pose, skin);
            if (manifold.count == 0 || manifold.gap >= skin) return false;
            first.radius += skin;
            const Exit exit = exit_from(first, second, pose, direction, normalized(manifold.axis));
            if (!farthest || exit.distance > farthest->distance) farthest = exit;
            return false;
        });
        if (!farthest) break;
        total = {total.distance + std::max(farthest->distance, 0.0F) + rounding, farthest->normal};
    }
    return total;
}

}  // namespace

WayOut WayOutFinder::find(const Shape& a, const Shape& b, const Pose& b_in_a,
                          std::span<const Vec2> hints, bool crowded) {
    const float stride =
        std::max(std::min(max_norm(a.bounds().size()), max_norm(b.bounds().size())) / 8, 1.0F);
    WayOut best{{}, no_way};
    Vec2 surface_normal;
    const auto try_direction = [&](Vec2 direction) {
        const float start =
            crowded ? skip_ahead(a, b, b_in_a, direction, best.distance, stride) : 0;
        const Exit exit = march(pairs_, a, b, b_in_a, direction, start, best.distance);
        if (exit.distance >= best.distance) return;
        best = {direction, exit.distance};
        surface_normal = exit.normal;
    };
    for (const Vec2 hint : hints) try_direction(hint);
    constexpr int compass_points = 16;
    for (int i = 0; i < compass_points; ++i) {
        try_direction(rotate(degrees(360.0 * i / compass_points).rotation(), {0, -1}));
    }
    for (int i = 0; i < 2 && surface_normal != best.direction; ++i) try_direction(surface_normal);
    return best;
}

}  // namespace thud::detail
