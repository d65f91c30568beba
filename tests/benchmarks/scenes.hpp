#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <thud/geometry/bounds.hpp>
#include <thud/geometry/dynamics.hpp>

// Scenes are in metres with y up, as the engines' own users would write them.
namespace thud::benchmark {

inline constexpr float step_seconds = 1.0F / 60;
inline constexpr float gravity = 10;
inline constexpr float density = 1;
inline constexpr float friction = 0.6F;

/// A circle if it has a radius, otherwise a box. Nothing bounces.
struct SceneBody {
    Motion motion = Motion::dynamic;
    Vec2 position{};
    Vec2 half_size{};
    float radius = 0;
    /// Of a box that is not dynamic, from `position`.
    Vec2 offset{};
    /// In radians a second.
    float spin = 0;
};

struct Scene {
    std::string name;
    int steps = 0;
    bool sleep = false;
    /// A dynamic body that ends outside this is lost.
    Bounds arena{};
    std::vector<SceneBody> bodies{};
    /// The top box of each stack. A scene that has any should ideally not move at all.
    std::vector<std::size_t> tops{};
};

[[nodiscard]] std::vector<Scene> all_scenes();

}  // namespace thud::benchmark
