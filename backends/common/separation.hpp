#pragma once

#include <cassert>
#include <cmath>
#include <limits>
#include <optional>

#include <thud/backend/detector.hpp>

// An engine's narrow phase finds the direction in which two shapes part. Its depths and points
// include skins and clipping margins, so these are read off the exact shapes in that direction.
namespace thud::detail {

[[nodiscard]] inline Convex placed(Convex shape, const Pose& pose) {
    for (std::size_t i = 0; i < shape.count; ++i) {
        shape.vertices[i] = to_world(pose, shape.vertices[i]);
        shape.normals[i] = rotate(pose.rotation, shape.normals[i]);
    }
    return shape;
}

/// Nothing if `v` is too short to have a direction.
[[nodiscard]] inline std::optional<Vec2> direction_of(Vec2 v) {
    const float squared = length_squared(v);
    if (squared < std::numeric_limits<float>::min()) return std::nullopt;
    return v / std::sqrt(squared);
}

[[nodiscard]] inline Vec2 farthest_vertex(const Convex& shape, Vec2 direction) {
    assert(shape.count > 0);
    Vec2 farthest = shape.vertices[0];
    for (const Vec2 vertex : shape.view().vertices) {
        if (dot(vertex - farthest, direction) > 0) farthest = vertex;
    }
    return farthest;
}

/// Never more than the true gap, and equal to it along the true normal.
[[nodiscard]] inline float gap_along(const Convex& a, const Convex& b, Vec2 normal) {
    return dot(farthest_vertex(b, -normal) - farthest_vertex(a, normal), normal) - a.radius -
           b.radius;
}

/// The face or corner of a core that leads in some direction, as the ends of a line.
struct Front {
    Vec2 start{};
    Vec2 end{};
};

/// A face that is within half a degree of square counts, since no body rests perfectly level.
[[nodiscard]] inline Front front_of(const Convex& shape, Vec2 direction) {
    constexpr float max_tilt = 0.009F;
    const Vec2 corner = farthest_vertex(shape, direction);
    for (std::size_t i = 0; shape.count > 1 && i < shape.count; ++i) {
        const Front face{shape.vertices[i], shape.vertices[(i + 1) % shape.count]};
        const bool square = dot(shape.normals[i], direction) > 0 &&
                            magnitude(cross(shape.normals[i], direction)) < max_tilt;
        if (square && (face.start == corner || face.end == corner)) return face;
    }
    return {corner, corner};
}

/// The point of `front` that lies at `along` on the `tangent` axis, or else its nearer end.
[[nodiscard]] inline Vec2 point_at(const Front& front, Vec2 tangent, float along) {
    const float span = dot(front.end - front.start, tangent);
    if (span == 0) return front.start;
    const float fraction = (along - dot(front.start, tangent)) / span;
    return lerp(front.start, front.end, std::clamp(fraction, 0.0F, 1.0F));
}

/// Both shapes are in one frame, and `normal` has length 1.
[[nodiscard]] inline Separation separation_along(const Convex& a, const Convex& b, Vec2 normal) {
    // The front of `a` runs along the tangent, and that of `b` against it.
    const Vec2 tangent = perpendicular(normal);
    const Front front_a = front_of(a, normal);
    const Front front_b = front_of(b, -normal);
    const float low = std::max(dot(front_a.start, tangent), dot(front_b.end, tangent));
    const float high = std::min(dot(front_a.end, tangent), dot(front_b.start, tangent));
    const float middle = (low + high) / 2;
    const Vec2 on_a = point_at(front_a, tangent, middle) + normal * a.radius;
    const Vec2 on_b = point_at(front_b, tangent, middle) - normal * b.radius;
    return {gap_along(a, b, normal), normal, lerp(on_a, on_b, 0.5F)};
}

}  // namespace thud::detail
