#pragma once

#include <thud/geometry/bounds.hpp>

// Plain shapes that hold their own position, in pixels. A point is a `Vec2`.
namespace thud {

struct Segment {
    Vec2 a{};
    Vec2 b{};
};

struct Circle {
    Vec2 center{};
    /// Not negative.
    float radius = 0;
};

/// Every point within `radius` of the segment from `a` to `b`.
struct Capsule {
    Vec2 a{};
    Vec2 b{};
    /// Not negative.
    float radius = 0;
};

/// An upright rectangle.
struct Rect {
    /// The top-left corner on a screen whose y points down.
    Vec2 position{};
    /// A negative side extends the other way, as a dragged selection box does.
    Vec2 size{};
};

/// A rectangle turned about its centre.
struct RotatedRect {
    Vec2 center{};
    Vec2 size{};
    /// Such as `degrees(30).rotation()`.
    Rotation rotation{};
};

namespace detail {

/// Orders the kinds, so that each pair test is written once. Zero for any other type.
template <class T>
inline constexpr int simple_rank = 0;
template <>
inline constexpr int simple_rank<Vec2> = 1;
template <>
inline constexpr int simple_rank<Segment> = 2;
template <>
inline constexpr int simple_rank<Circle> = 3;
template <>
inline constexpr int simple_rank<Capsule> = 4;
template <>
inline constexpr int simple_rank<Rect> = 5;
template <>
inline constexpr int simple_rank<RotatedRect> = 6;

}  // namespace detail

template <class T>
concept SimpleShape = detail::simple_rank<T>
!= 0;

inline namespace THUD_MATH {

constexpr Bounds bounds_of(const Segment& segment) {
    return {min_each(segment.a, segment.b), max_each(segment.a, segment.b)};
}

constexpr Bounds bounds_of(const Circle& circle) {
    return Bounds::around(circle.center, {circle.radius, circle.radius});
}

constexpr Bounds bounds_of(const Capsule& capsule) {
    return grown(bounds_of(Segment{capsule.a, capsule.b}), capsule.radius);
}

constexpr Bounds bounds_of(const Rect& rect) {
    return bounds_of(Segment{rect.position, rect.position + rect.size});
}

constexpr Bounds bounds_of(const RotatedRect& rect) {
    return Bounds::around(rect.center, turned_half_size(abs_each(rect.size) * 0.5F, rect.rotation));
}

}  // namespace THUD_MATH

}  // namespace thud
