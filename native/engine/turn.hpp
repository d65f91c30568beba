#pragma once

#include <cstdint>
#include <numbers>

#include <thud/geometry/pose.hpp>

namespace thud::native {

/// `rotation` after a further `angle` radians, by a rational map. Any vector at half the new angle,
/// squared as a complex number and divided by its squared length, is a unit vector by construction,
/// so no error builds up and nothing needs normalising.
constexpr Rotation turned(Rotation rotation, float angle) {
    if (angle == 0) return rotation;
    constexpr double full_turn = 2 * std::numbers::pi;
    if (magnitude(angle) > std::numbers::pi_v<float>) {
        // Only a solver that has diverged gets this far, and the count of turns would overflow.
        if (magnitude(angle) > 1e15F) return rotation;
        const auto turns = static_cast<std::int64_t>(angle / full_turn + (angle > 0 ? 0.5 : -0.5));
        angle = static_cast<float>(angle - full_turn * static_cast<double>(turns));
    }
    // The ratio of the two is the Padé approximant of order [5/4] to tan(angle / 2).
    const float half = 0.5F * angle;
    const float squared = half * half;
    const Rotation half_turn{1 + squared * (squared / 63 - 4.0F / 9),
                             half * (1 + squared * (squared / 945 - 1.0F / 9))};
    const Vec2 half_before = rotation.cos >= 0 ? Vec2{1 + rotation.cos, rotation.sin}
                                               : Vec2{rotation.sin, 1 - rotation.cos};
    const Vec2 v = rotate(half_turn, half_before);
    const float size = length_squared(v);
    return {(v.x * v.x - v.y * v.y) / size, 2 * v.x * v.y / size};
}

/// The angle of a rotation, from -π to π, by a rational map too.
constexpr float radians_of(Rotation rotation) {
    // Whole quarter turns bring the tangent of half the rest to within tan(π/8).
    constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
    float whole = 0;
    if (magnitude(rotation.sin) > magnitude(rotation.cos)) {
        const float side = rotation.sin > 0 ? 1.0F : -1.0F;
        whole = side * quarter_turn;
        rotation = rotation * Rotation{0, -side};
    } else if (rotation.cos < 0) {
        whole = rotation.sin < 0 ? -2 * quarter_turn : 2 * quarter_turn;
        rotation = {-rotation.cos, -rotation.sin};
    }
    // The Padé approximant of order [5/6] to the arc tangent.
    const float t = rotation.sin / (1 + rotation.cos);
    const float s = t * t;
    return whole + 2 * t * (1155 + s * (1190 + s * 231)) / (1155 + s * (1575 + s * (525 + s * 25)));
}

}  // namespace thud::native
