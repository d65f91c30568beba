#pragma once

#include <thud/shape.hpp>

// A point is a circle, and a segment a capsule, of radius zero.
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

[[nodiscard]] inline Bounds bounds_of(const Primitive& primitive, const Pose& pose) {
    const Vec2 first = to_world(pose, primitive.first);
    switch (primitive.kind) {
        case Primitive::Kind::box:
            return Bounds::around(
                first, turned_half_size(primitive.second, pose.rotation * primitive.rotation));
        case Primitive::Kind::capsule:
            return grown(merged({first, first}, to_world(pose, primitive.second)),
                         primitive.radius);
        default:
            return Bounds::around(first, {primitive.radius, primitive.radius});
    }
}

/// Throws `Error` if the result is beyond the limits. A sheared box becomes a polygon.
[[nodiscard]] Shape transformed(const Primitive& primitive, const Affine& map);

}  // namespace thud::detail
