#pragma once

#include <compare>
#include <numbers>

#include <thud/geometry/pose.hpp>

// It is slow to compile, and the light header needs only a root of it.
#if defined(THUD_LIGHT_HEADERS) && defined(__GNUC__)
#define THUD_SQRT __builtin_sqrt
#else
#include <cmath>
#define THUD_SQRT std::sqrt
#endif

namespace thud {

/// An angle that knows its unit; make one with `degrees` or `radians`. A positive angle turns +x
/// toward +y, which is clockwise on a screen whose y points down.
class Angle {
public:
    constexpr Angle() = default;

    [[nodiscard]] constexpr float radians() const { return static_cast<float>(radians_); }
    [[nodiscard]] constexpr float degrees() const {
        return static_cast<float>(radians_ / radians_per_degree);
    }

    /// Exact at every multiple of 90°, and the same bits on every machine.
    [[nodiscard]] Rotation rotation() const;

    friend constexpr Angle radians(double value);
    friend constexpr Angle degrees(double value);
    friend constexpr Angle operator+(Angle a, Angle b) { return Angle{a.radians_ + b.radians_}; }
    friend constexpr Angle operator-(Angle a, Angle b) { return Angle{a.radians_ - b.radians_}; }
    friend constexpr Angle operator-(Angle a) { return Angle{-a.radians_}; }
    friend constexpr Angle operator*(Angle a, double factor) { return Angle{a.radians_ * factor}; }
    friend constexpr bool operator==(Angle, Angle) = default;
    friend constexpr std::partial_ordering operator<=>(Angle a, Angle b) {
        return a.radians_ <=> b.radians_;
    }

private:
    static constexpr double radians_per_degree = std::numbers::pi / 180;

    constexpr explicit Angle(double value) : radians_(value) {}

    double radians_ = 0;
};

constexpr Angle radians(double value) {
    return Angle{value};
}
constexpr Angle degrees(double value) {
    return Angle{value * Angle::radians_per_degree};
}

/// From -180° to 180°.
[[nodiscard]] Angle angle_of(Rotation rotation);

inline namespace THUD_MATH {

/// In the units of `v`.
[[nodiscard]] inline float length(Vec2 v) {
    return static_cast<float>(THUD_SQRT(double{v.x} * v.x + double{v.y} * v.y));
}

/// `v` at length 1, or `fallback` if it has no length.
[[nodiscard]] inline Vec2 normalized(Vec2 v, Vec2 fallback = {1, 0}) {
    const float size = length(v);
    return size > 0 ? v / size : fallback;
}

}  // namespace THUD_MATH

/// The pose at `fraction` of the way from `from` to `to`, turning the short way round.
[[nodiscard]] Pose interpolate(const Pose& from, const Pose& to, float fraction);

}  // namespace thud
