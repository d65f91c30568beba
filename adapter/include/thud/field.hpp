#pragma once

#include <cstdint>

#include <thud/geometry/vec2.hpp>
#include <thud/handle.hpp>

namespace thud {

/// What a sensor does to the solid dynamic bodies inside it. Any of the three may be combined. It
/// wakes nothing while it stands still, so what comes to rest in it falls asleep.
struct ForceField {
    /// The velocity of its air or water, in px/s.
    Vec2 flow{};
    /// The force on each square pixel inside, for each px/s by which it lags the flow. A body of
    /// density 1 takes up the flow at this rate a second.
    float drag = 0;

    /// Of its water: a body is lifted by the weight of what it displaces.
    float density = 0;

    /// In px/s², toward the sensor's position, on each body whose centre of mass is inside. A
    /// negative one repels.
    float pull = 0;
    /// Above zero, `pull` holds at this distance, as on the surface of a planet. It falls with the
    /// square of the distance beyond, and evenly to nothing within.
    float pull_radius = 0;

    friend constexpr bool operator==(const ForceField&, const ForceField&) = default;
};

/// For `World::explode`.
struct ExplosionDef {
    Vec2 center{};
    /// In pixels. The blast falls evenly to nothing at this distance.
    float radius = 100;
    /// At the centre, for each pixel of a body's width as seen from there, in mass times px/s. A
    /// negative one pulls inward.
    float impulse = 0;
    /// Whether fixed and kinematic solids shield what lies behind them.
    bool shielded = true;
    /// The categories that it moves, and that shield.
    std::uint32_t mask = 0xFFFFFFFF;
};

/// What an explosion did to one body.
struct ExplosionHit {
    BodyId body{};
    Vec2 impulse{};
};

}  // namespace thud
