#include "shapes/minkowski.hpp"

#include <algorithm>
#include <span>

#include <thud/backend/detector.hpp>
#include <thud/limits.hpp>
#include <thud/math.hpp>

namespace thud::detail {
namespace {

const std::array<Vec2, MinkowskiPolygon::arc_sides>& compass() {
    static const auto all = [] {
        std::array<Vec2, MinkowskiPolygon::arc_sides> directions;
        for (std::size_t i = 0; i < directions.size(); ++i) {
            const double share = static_cast<double>(i) / static_cast<double>(directions.size());
            directions[i] = rotate(degrees(360 * share).rotation(), {1, 0});
        }
        return directions;
    }();
    return all;
}

/// Grows with the direction's angle, and needs no arc tangent.
double pseudo_angle(Vec2 direction) {
    const double slope = direction.y / (std::abs(double{direction.x}) + std::abs(direction.y));
    return direction.x >= 0 ? slope : 2 - slope;
}

Vec2 support_point(const Convex& piece, Vec2 direction) {
    return std::ranges::max(piece.view().vertices, {}, [&](Vec2 vertex) {
        return double{vertex.x} * direction.x + double{vertex.y} * direction.y;
    });
}

}  // namespace

MinkowskiPolygon::MinkowskiPolygon(const Convex& solid, const Convex& mover, float margin) {
    for (std::size_t i = 0; solid.count > 1 && i < solid.count; ++i)
        normals[count++] = solid.normals[i];
    for (std::size_t i = 0; mover.count > 1 && i < mover.count; ++i)
        normals[count++] = -mover.normals[i];
    // Sharp pieces get only the four axes, which keep a margin's mitres short.
    const bool round = solid.radius + mover.radius > 0;
    for (std::size_t i = 0; i < arc_sides; i += round ? 1 : arc_sides / 4)
        normals[count++] = compass()[i];
    if (round) {
        const auto nearest =
            native_separation(solid.view(), mover.view(), {}, 8 * limits::coordinate);
        if (nearest && nearest->normal != Vec2{}) normals[count++] = nearest->normal;
    }
    const std::span<Vec2> used{normals.data(), count};
    std::ranges::sort(used, {}, pseudo_angle);
    count = static_cast<std::size_t>(std::unique(used.begin(), used.end()) - used.begin());

    const float radius = solid.radius + mover.radius + margin;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 next = normals[(i + 1) % count];
        const Vec2 between = normals[i] + next;
        const Vec2 mitre = between / (1 + dot(normals[i], next));
        corners[i] =
            support_point(solid, between) - support_point(mover, -between) + mitre * radius;
        bounds = merged(bounds, corners[i]);
    }
}

Interval MinkowskiPolygon::part_inside(Vec2 from, Vec2 to, float depth) const {
    if (!meet(bounds, {min_each(from, to), max_each(from, to)})) return {0, 0};
    Interval inside;
    for (std::size_t i = 0; i < count && !inside.is_empty(); ++i) {
        const float start = dot(normals[i], from - corners[i]) + depth;
        const float end = dot(normals[i], to - corners[i]) + depth;
        if (start >= 0 && end >= 0) return {0, 0};
        if (start > 0) inside.from = std::max(inside.from, start / (start - end));
        if (end > 0) inside.to = std::min(inside.to, start / (start - end));
    }
    return inside;
}

}  // namespace thud::detail
