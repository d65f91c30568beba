#pragma once

#include <algorithm>
#include <cassert>

#include <thud/geometry/dynamics.hpp>

namespace thud::detail {

/// A body's mass as Box2D is given it.
struct EngineMass {
    float mass = 0;
    /// About the centre of mass. Zero if the body cannot turn.
    float inertia = 0;
    /// The engine's mass for each unit of ours.
    float scale = 1;
};

/// Box2D's tolerances are fixed in meters, so lengths are scaled on the way in and out.
template <class EngineVec>
struct Units {
    float pixels_per_meter = 1;

    [[nodiscard]] float meters(float length) const { return length / pixels_per_meter; }
    [[nodiscard]] EngineVec meters(Vec2 v) const { return {meters(v.x), meters(v.y)}; }
    [[nodiscard]] float pixels(float length) const { return length * pixels_per_meter; }
    [[nodiscard]] Vec2 pixels(EngineVec v) const { return {pixels(v.x), pixels(v.y)}; }

    /// A stiffness, force or torque, from mass times pixels to the given power.
    [[nodiscard]] float load(float value, int pixel_power) const {
        // Mass is density times area, which accounts for two more.
        for (int i = 0; i < pixel_power + 2; ++i) value = meters(value);
        return value;
    }

    /// For a dynamic body. `min_spread` is the least inertia over mass, in square meters.
    [[nodiscard]] EngineMass mass(const MassProperties& given, float min_spread) const {
        assert(given.mass > 0 && given.inertia >= 0);
        // Solvers multiply two inverse masses, and the product must fit a float.
        constexpr float lightest = 1e-12F;
        constexpr float heaviest = 1e15F;
        const float held = std::clamp(meters(meters(given.mass)), lightest, heaviest);
        const float spread = std::max(meters(meters(given.inertia / given.mass)), min_spread);
        return {held, given.inertia > 0 ? held * spread : 0, held / given.mass};
    }
};

}  // namespace thud::detail
