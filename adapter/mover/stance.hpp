#pragma once

#include <thud/geometry/vec2.hpp>

namespace thud::detail {

/// Tells ground, walls and ceilings apart by their unit normals.
struct Stance {
    /// Of length 1.
    Vec2 up{};
    /// The cosine of the steepest slope.
    float min_rise = 1;
    bool platformer = false;

    [[nodiscard]] bool is_ground(Vec2 normal) const { return dot(normal, up) >= min_rise; }
    [[nodiscard]] bool is_ceiling(Vec2 normal) const { return is_ground(-normal); }

    /// The move that takes a body `distance` out of a surface. One that walks is lifted straight
    /// off the ground, or it would creep down slopes.
    [[nodiscard]] Vec2 out_of(Vec2 normal, float distance) const {
        const bool lifted = platformer && is_ground(normal);
        return lifted ? up * (distance / dot(normal, up)) : normal * distance;
    }
};

}  // namespace thud::detail
