#pragma once

#include <cstdint>

#include <thud/geometry/vec2.hpp>

namespace thud {

/// What moves a body.
enum class Motion : std::uint8_t {
    /// Gravity, forces and collisions.
    dynamic,
    /// The game. It pushes dynamic bodies and nothing stops it.
    kinematic,
    /// Nothing. Called `static` in files.
    fixed,
};

struct Velocity {
    /// Of the centre of mass, in px/s.
    Vec2 linear{};
    /// In radians a second.
    float angular = 0;

    friend constexpr bool operator==(const Velocity&, const Velocity&) = default;
};

struct MassProperties {
    /// Density times area in square pixels.
    float mass = 0;
    /// In the body's frame.
    Vec2 center{};
    /// About `center`, in mass times square pixels.
    float inertia = 0;
};

inline namespace THUD_MATH {

/// The velocity of the point that lies at `arm` from the centre of mass.
constexpr Vec2 velocity_at(const Velocity& velocity, Vec2 arm) {
    return velocity.linear + perpendicular(arm) * velocity.angular;
}

}  // namespace THUD_MATH

}  // namespace thud
