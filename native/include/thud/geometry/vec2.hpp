#pragma once

#include <thud/geometry/math_namespace.hpp>

// Programs written for release 1.0 may count on it.
#ifndef THUD_LIGHT_HEADERS
#include <algorithm>
#endif

namespace thud {

/// A point, offset or size. Pixels, unless its use says otherwise.
struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
};

namespace detail {
inline namespace THUD_MATH {

/// As `std::min` and `std::max`, whose header is slow to compile.
constexpr float lesser(float a, float b) {
    return b < a ? b : a;
}
constexpr float greater(float a, float b) {
    return a < b ? b : a;
}

}  // namespace THUD_MATH
}  // namespace detail

inline namespace THUD_MATH {

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator-(Vec2 v) {
    return {-v.x, -v.y};
}
constexpr Vec2 operator*(Vec2 v, float factor) {
    return {v.x * factor, v.y * factor};
}
constexpr Vec2 operator*(float factor, Vec2 v) {
    return v * factor;
}
constexpr Vec2 operator/(Vec2 v, float divisor) {
    return {v.x / divisor, v.y / divisor};
}
constexpr Vec2& operator+=(Vec2& a, Vec2 b) {
    return a = a + b;
}
constexpr Vec2& operator-=(Vec2& a, Vec2 b) {
    return a = a - b;
}
constexpr Vec2& operator*=(Vec2& v, float factor) {
    return v = v * factor;
}

constexpr float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` lies a positive turn (+x toward +y) from `a`.
constexpr float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// `v` after a positive quarter turn.
constexpr Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}

constexpr float length_squared(Vec2 v) {
    return dot(v, v);
}

/// `std::abs` is not `constexpr` in C++20.
constexpr float magnitude(float value) {
    return detail::greater(value, -value);
}

constexpr Vec2 abs_each(Vec2 v) {
    return {magnitude(v.x), magnitude(v.y)};
}
constexpr Vec2 min_each(Vec2 a, Vec2 b) {
    return {detail::lesser(a.x, b.x), detail::lesser(a.y, b.y)};
}
constexpr Vec2 max_each(Vec2 a, Vec2 b) {
    return {detail::greater(a.x, b.x), detail::greater(a.y, b.y)};
}
constexpr Vec2 multiply_each(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

/// Never more than the length of `v`.
constexpr float max_norm(Vec2 v) {
    return detail::greater(magnitude(v.x), magnitude(v.y));
}

/// Never less than the length of `v`.
constexpr float sum_norm(Vec2 v) {
    return magnitude(v.x) + magnitude(v.y);
}

constexpr Vec2 lerp(Vec2 from, Vec2 to, float fraction) {
    return from + (to - from) * fraction;
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
constexpr Vec2 nearest_on_segment(Vec2 a, Vec2 b, Vec2 point) {
    const Vec2 along = b - a;
    const float reach = dot(point - a, along);
    if (reach <= 0) return a;
    if (reach >= length_squared(along)) return b;
    return a + along * (reach / length_squared(along));
}

}  // namespace THUD_MATH

}  // namespace thud
