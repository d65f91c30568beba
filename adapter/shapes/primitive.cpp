#include "shapes/primitive.hpp"

#include <array>

#include "shapes/convex_polygon.hpp"
#include "shapes/geometry.hpp"
#include "support/checks.hpp"

namespace thud {
namespace {

using detail::Primitive;
using detail::ShapeAccess;

Rotation direction_of(Vec2 v) {
    const Vec2 unit = normalized(v);
    return {unit.x, unit.y};
}

Shape make_circle(Vec2 center, float radius) {
    detail::check_point("the shape's position", center);
    return ShapeAccess::make({.first = center, .radius = radius, .kind = Primitive::Kind::circle});
}

Shape make_capsule(Vec2 a, Vec2 b, float radius) {
    detail::check_point("points", a);
    detail::check_point("points", b);
    if (length(b - a) < limits::min_size) {
        if (radius > 0) return make_circle(lerp(a, b, 0.5F), radius);
        detail::refuse("a segment's length", "at least " + detail::to_text(limits::min_size),
                       length(b - a));
    }
    return ShapeAccess::make({a, b, direction_of(b - a), radius, Primitive::Kind::capsule});
}

Shape make_box(Vec2 center, Vec2 size, Rotation rotation) {
    detail::check_point("the shape's position", center);
    const bool in_range =
        detail::within(size, limits::coordinate) && std::min(size.x, size.y) >= limits::min_size;
    if (!in_range) {
        detail::refuse("size",
                       "from " + detail::to_text(limits::min_size) + " to " +
                           detail::to_text(limits::coordinate),
                       size);
    }
    return ShapeAccess::make({center, size * 0.5F, rotation, 0, Primitive::Kind::box});
}

// Takes out what rounding adds to the length of a turned unit vector.
float stretch_of(Vec2 mapped_unit) {
    const float stretch = length(mapped_unit);
    return std::abs(stretch - 1) < 3e-7F ? 1 : stretch;
}

// The most that the map lengthens any vector: its larger singular value.
float greatest_stretch(const Affine& map) {
    if (std::abs(dot(map.x_axis, map.y_axis)) <= 1e-6F * std::abs(determinant(map))) {
        return std::max(stretch_of(map.x_axis), stretch_of(map.y_axis));
    }
    const Vec2 turned_y = perpendicular(map.y_axis);
    return 0.5F * (length(map.x_axis + turned_y) + length(map.x_axis - turned_y));
}

Shape transformed_box(const Primitive& box, const Affine& map) {
    const Vec2 across = map_vector(map, rotate(box.rotation, {1, 0}));
    const Vec2 down = map_vector(map, rotate(box.rotation, {0, 1}));
    if (std::abs(dot(across, down)) <= 1e-6F * std::abs(determinant(map))) {
        const Vec2 size = multiply_each(box.second * 2, {stretch_of(across), stretch_of(down)});
        return make_box(map_point(map, box.first), size, direction_of(across));
    }
    const Convex convex = detail::convex_of(box);
    std::array<Vec2, 4> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = map_point(map, convex.vertices[i]);
    return detail::nearly_convex_polygon(corners);
}

}  // namespace

Shape Shape::point(Vec2 at) {
    return make_circle(at, 0);
}

Shape Shape::segment(Vec2 a, Vec2 b) {
    return make_capsule(a, b, 0);
}

Shape Shape::circle(float radius) {
    detail::check_size("radius", radius);
    return make_circle({}, radius);
}

Shape Shape::box(Vec2 size) {
    return make_box({}, size, {});
}

Shape Shape::capsule(Vec2 a, Vec2 b, float radius) {
    detail::check_size("radius", radius);
    return make_capsule(a, b, radius);
}

Shape detail::transformed(const Primitive& primitive, const Affine& map) {
    if (primitive.kind == Primitive::Kind::none) return {};
    if (primitive.kind == Primitive::Kind::box) return transformed_box(primitive, map);

    const float radius = primitive.radius * greatest_stretch(map);
    if (primitive.radius > 0) check_size("the scaled radius", radius);
    const Vec2 first = map_point(map, primitive.first);
    if (primitive.kind == Primitive::Kind::circle) return make_circle(first, radius);
    return make_capsule(first, map_point(map, primitive.second), radius);
}

}  // namespace thud
