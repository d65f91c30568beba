#pragma once

#include <cmath>
#include <initializer_list>
#include <type_traits>

#include <thud/geometry/simple_shapes.hpp>

// `overlaps(a, b)` for every pair of the simple shapes, in either order. Shapes that only touch do
// not overlap; two segments that cross do. Nothing is checked, so the numbers must be finite.
namespace thud {

namespace detail {

inline namespace THUD_MATH {

constexpr float squared(float value) {
    return value * value;
}

/// Unlike `meet`, false for boxes that only touch.
constexpr bool overlap(const Bounds& a, const Bounds& b) {
    const Vec2 room = min_each(a.max - b.min, b.max - a.min);
    return (std::min)(room.x, room.y) > 0;
}

/// `abs_each` in half the instructions.
constexpr Vec2 without_signs(Vec2 v) {
    return std::is_constant_evaluated() ? abs_each(v) : Vec2{std::abs(v.x), std::abs(v.y)};
}

constexpr float distance_squared(const Bounds& box, Vec2 point) {
    return length_squared(point - min_each(max_each(point, box.min), box.max));
}

constexpr float distance_squared(const Segment& segment, Vec2 point) {
    const Vec2 offset = point - segment.a;
    return length_squared(offset - nearest_on_segment({}, segment.b - segment.a, offset));
}

/// Whether the ends of `other` lie on opposite sides of the line through `segment`.
constexpr bool straddles(const Segment& segment, const Segment& other) {
    const float first = cross(segment.b - segment.a, other.a - segment.a);
    const float second = cross(segment.b - segment.a, other.b - segment.a);
    return (std::min)(first, second) < 0 && (std::max)(first, second) > 0;
}

constexpr Vec2 seen_from(const RotatedRect& rect, Vec2 point) {
    return unrotate(rect.rotation, point - rect.center);
}

/// The rectangle in its own frame.
constexpr Rect upright(const RotatedRect& rect) {
    return {rect.size * -0.5F, rect.size};
}

/// The lengths of `offset` along the rectangle's two axes.
constexpr Vec2 along_axes(const RotatedRect& rect, Vec2 offset) {
    const auto [cos, sin] = rect.rotation;
    return without_signs({cos * offset.x + sin * offset.y, cos * offset.y - sin * offset.x});
}

}  // namespace THUD_MATH

}  // namespace detail

inline namespace THUD_MATH {

/// Points and segments have no inside, so a point can only touch them.
[[nodiscard]] constexpr bool overlaps(Vec2 /*a*/, Vec2 /*b*/) {
    return false;
}

[[nodiscard]] constexpr bool overlaps(const Segment& /*segment*/, Vec2 /*point*/) {
    return false;
}

[[nodiscard]] constexpr bool overlaps(const Segment& a, const Segment& b) {
    return meet(bounds_of(a), bounds_of(b)) && detail::straddles(a, b) && detail::straddles(b, a);
}

[[nodiscard]] constexpr bool overlaps(const Circle& circle, Vec2 point) {
    return length_squared(point - circle.center) < detail::squared(circle.radius);
}

[[nodiscard]] constexpr bool overlaps(const Circle& circle, const Segment& segment) {
    return detail::distance_squared(segment, circle.center) < detail::squared(circle.radius);
}

[[nodiscard]] constexpr bool overlaps(const Circle& a, const Circle& b) {
    return overlaps(Circle{a.center, a.radius + b.radius}, b.center);
}

[[nodiscard]] constexpr bool overlaps(const Capsule& capsule, Vec2 point) {
    return overlaps(Circle{point, capsule.radius}, Segment{capsule.a, capsule.b});
}

[[nodiscard]] constexpr bool overlaps(const Capsule& capsule, const Segment& segment) {
    if (!meet(bounds_of(capsule), bounds_of(segment))) return false;
    return overlaps(Segment{capsule.a, capsule.b}, segment) || overlaps(capsule, segment.a) ||
           overlaps(capsule, segment.b) || overlaps(Circle{capsule.a, capsule.radius}, segment) ||
           overlaps(Circle{capsule.b, capsule.radius}, segment);
}

[[nodiscard]] constexpr bool overlaps(const Capsule& capsule, const Circle& circle) {
    return overlaps(Capsule{capsule.a, capsule.b, capsule.radius + circle.radius}, circle.center);
}

[[nodiscard]] constexpr bool overlaps(const Capsule& a, const Capsule& b) {
    return overlaps(Capsule{a.a, a.b, a.radius + b.radius}, Segment{b.a, b.b});
}

[[nodiscard]] constexpr bool overlaps(const Rect& rect, Vec2 point) {
    return detail::overlap(bounds_of(rect), {point, point});
}

[[nodiscard]] constexpr bool overlaps(const Rect& rect, const Segment& segment) {
    if (!detail::overlap(bounds_of(rect), bounds_of(segment))) return false;
    const Vec2 across = perpendicular(segment.b - segment.a);
    const Vec2 to_center = rect.position - segment.a + rect.size * 0.5F;
    return across == Vec2{} ||
           2 * magnitude(dot(across, to_center)) < dot(abs_each(across), abs_each(rect.size));
}

[[nodiscard]] constexpr bool overlaps(const Rect& rect, const Circle& circle) {
    const Vec2 end = rect.position + rect.size;
    const float reach = detail::squared(circle.radius);
    if ((std::min)({rect.size.x, rect.size.y, reach}) > 0) [[likely]] {
        return detail::distance_squared(Bounds{rect.position, end}, circle.center) < reach;
    }
    if (reach == 0) return overlaps(rect, circle.center);
    return detail::distance_squared(bounds_of(rect), circle.center) < reach;
}

[[nodiscard]] constexpr bool overlaps(const Rect& rect, const Capsule& capsule) {
    const Bounds box = bounds_of(rect);
    if (!meet(box, bounds_of(capsule))) return false;
    for (const Vec2 corner :
         {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}) {
        if (overlaps(capsule, corner)) return true;
    }
    return overlaps(rect, Segment{capsule.a, capsule.b}) ||
           overlaps(rect, Circle{capsule.a, capsule.radius}) ||
           overlaps(rect, Circle{capsule.b, capsule.radius});
}

[[nodiscard]] constexpr bool overlaps(const Rect& a, const Rect& b) {
    return detail::overlap(bounds_of(a), bounds_of(b));
}

[[nodiscard]] constexpr bool overlaps(const RotatedRect& rect, Vec2 point) {
    return overlaps(detail::upright(rect), detail::seen_from(rect, point));
}

[[nodiscard]] constexpr bool overlaps(const RotatedRect& rect, const Segment& segment) {
    return overlaps(detail::upright(rect), Segment{detail::seen_from(rect, segment.a),
                                                   detail::seen_from(rect, segment.b)});
}

[[nodiscard]] constexpr bool overlaps(const RotatedRect& rect, const Circle& circle) {
    const Vec2 offset = detail::along_axes(rect, circle.center - rect.center);
    const Vec2 half_size = detail::without_signs(rect.size) * 0.5F;
    if (circle.radius > 0) [[likely]] {
        return length_squared(offset - min_each(offset, half_size)) <
               detail::squared(circle.radius);
    }
    return offset.x < half_size.x && offset.y < half_size.y;
}

[[nodiscard]] constexpr bool overlaps(const RotatedRect& rect, const Capsule& capsule) {
    return overlaps(detail::upright(rect),
                    Capsule{detail::seen_from(rect, capsule.a), detail::seen_from(rect, capsule.b),
                            capsule.radius});
}

[[nodiscard]] constexpr bool overlaps(const RotatedRect& a, const RotatedRect& b) {
    // Lengths are doubled, which saves halving the sizes.
    const Vec2 offset = (b.center - a.center) * 2;
    const Vec2 turn = detail::along_axes(a, {b.rotation.cos, b.rotation.sin});
    const auto gap = [&](const RotatedRect& rect, const RotatedRect& other) {
        const Vec2 size = detail::without_signs(other.size);
        const Vec2 gaps = detail::along_axes(rect, offset) - detail::without_signs(rect.size) -
                          Vec2{dot(turn, size), turn.y * size.x + turn.x * size.y};
        return (std::max)(gaps.x, gaps.y);
    };
    return (std::max)(gap(a, b), gap(b, a)) < 0;
}

[[nodiscard]] constexpr bool overlaps(const RotatedRect& a, const Rect& b) {
    return overlaps(a, RotatedRect{b.position + b.size * 0.5F, b.size});
}

}  // namespace THUD_MATH

/// Each pair above, the other way round.
template <SimpleShape A, SimpleShape B>
requires(detail::simple_rank<A> < detail::simple_rank<B>)
    [[nodiscard]] constexpr bool overlaps(const A& a, const B& b) {
    return overlaps(b, a);
}

}  // namespace thud
