#pragma once

#include <thud/shape.hpp>

// A point is a circle, and a segment a capsule, of radius zero. A circle has no half size and a box
// no radius, so one formula serves both: which comes next in a crowd is too random to branch on.
namespace thud::detail {

/// The kind must not be `none`.
[[nodiscard]] inline Convex convex_of(const Primitive& primitive) {
    switch (primitive.kind) {
        case Primitive::Kind::box:
            return Convex::box(primitive.first, primitive.second, primitive.rotation);
        case Primitive::Kind::capsule:
            return Convex::capsule(primitive.first, primitive.second,
                                   {primitive.rotation.cos, primitive.rotation.sin},
                                   primitive.radius);
        default:
            return Convex::circle(primitive.first, primitive.radius);
    }
}

/// Whether it is a circle or a box whose sides are along the axes at `pose`.
[[nodiscard]] inline bool is_upright(const Primitive& primitive, const Pose& pose) {
    // As a set, since a compiler would branch on each of two comparisons.
    constexpr unsigned kinds = 1U << static_cast<unsigned>(Primitive::Kind::circle) |
                               1U << static_cast<unsigned>(Primitive::Kind::box);
    return (kinds >> static_cast<unsigned>(primitive.kind) & 1U) != 0 &&
           std::abs(pose.rotation.sin) + std::abs(primitive.rotation.sin) <= 0;
}

[[nodiscard]] inline Bounds bounds_of_upright(const Primitive& primitive, const Pose& pose) {
    return Bounds::around(pose.position + primitive.first * pose.rotation.cos,
                          primitive.second + Vec2{primitive.radius, primitive.radius});
}

[[nodiscard]] inline Bounds bounds_of(const Primitive& primitive, const Pose& pose) {
    if (is_upright(primitive, pose)) return bounds_of_upright(primitive, pose);
    const Vec2 radius{primitive.radius, primitive.radius};
    const Vec2 first = to_world(pose, primitive.first);
    if (primitive.kind == Primitive::Kind::capsule) {
        return grown(merged({first, first}, to_world(pose, primitive.second)), primitive.radius);
    }
    const Vec2 half_size = turned_half_size(primitive.second, pose.rotation * primitive.rotation);
    return Bounds::around(first, half_size + radius);
}

/// Of the largest circle that fits inside.
[[nodiscard]] inline float inner_radius(const Primitive& primitive) {
    if (primitive.kind == Primitive::Kind::capsule) return primitive.radius;
    return std::min(primitive.second.x, primitive.second.y) + primitive.radius;
}

/// For two that are upright.
[[nodiscard]] inline bool overlap_upright(const Primitive& a, const Pose& pose_a,
                                          const Primitive& b, const Pose& pose_b) {
    const Vec2 offset = (pose_b.position - pose_a.position) +
                        (b.first * pose_b.rotation.cos - a.first * pose_a.rotation.cos);
    const Vec2 beyond = abs_each(offset) - (a.second + b.second);
    const float diameter = 2 * (a.radius + b.radius);
    // Their cores overlap, or are nearer than their radii.
    return std::min(std::max(beyond.x, beyond.y),
                    length_squared(beyond + abs_each(beyond)) - diameter * diameter) < 0;
}

/// Throws `Error` if the result is beyond the limits. A sheared box becomes a polygon.
[[nodiscard]] Shape transformed(const Primitive& primitive, const Affine& map);

}  // namespace thud::detail
