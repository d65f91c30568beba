#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <thud/geometry/bounds.hpp>

namespace thud {

/// Every point within `radius` of a convex core, in storage that someone else owns.
///
/// One vertex makes a point or a circle, two a segment or a capsule, and more a polygon, whose
/// radius is zero. Vertices run in the positive direction (`cross` of successive edges is
/// positive). `normals[i]` is the outward unit normal of the edge that starts at `vertices[i]`.
struct ConvexView {
    std::span<const Vec2> vertices{};
    std::span<const Vec2> normals{};
    float radius = 0;
};

/// A convex piece small enough for every engine, with the conventions of `ConvexView`.
struct Convex {
    static constexpr std::size_t max_vertices = 8;

    std::array<Vec2, max_vertices> vertices{};
    std::array<Vec2, max_vertices> normals{};
    std::size_t count = 0;
    float radius = 0;

    static constexpr Convex circle(Vec2 center, float radius) {
        return {.vertices = {center}, .count = 1, .radius = radius};
    }

    /// `direction` is the unit vector from `a` to `b`.
    static constexpr Convex capsule(Vec2 a, Vec2 b, Vec2 direction, float radius) {
        return {{a, b}, {-perpendicular(direction), perpendicular(direction)}, 2, radius};
    }

    THUD_ALWAYS_INLINE static constexpr Convex box(Vec2 center, Vec2 half_size,
                                                   Rotation rotation = {}) {
        const Vec2 u{rotation.cos, rotation.sin};
        const Vec2 v = perpendicular(u);
        const Vec2 x = u * half_size.x;
        const Vec2 y = v * half_size.y;
        return {
            {center - x - y, center + x - y, center + x + y, center - x + y}, {-v, u, v, -u}, 4, 0};
    }

    [[nodiscard]] constexpr ConvexView view() const {
        return {{vertices.data(), count}, {normals.data(), count}, radius};
    }
};

inline namespace THUD_MATH {

/// The tight bounds of `shape` placed at `pose`.
constexpr Bounds bounds_of(const ConvexView& shape, const Pose& pose = {}) {
    Bounds core = Bounds::empty();
    for (const Vec2 vertex : shape.vertices) core = merged(core, rotate(pose.rotation, vertex));
    return shifted(grown(core, shape.radius), pose.position);
}

}  // namespace THUD_MATH

}  // namespace thud
