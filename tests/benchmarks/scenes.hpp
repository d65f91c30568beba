#pragma once

#include <cstddef>
#include <vector>

#include <thud/geometry/bounds.hpp>
#include <thud/geometry/dynamics.hpp>

// Scenes are in metres with y up, as the engines' own users would write them.
namespace thud::benchmark {

inline constexpr float step_seconds = 1.0F / 60;
inline constexpr float gravity = 10;
inline constexpr float tile_size = 0.32F;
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
    float density = 1;
    /// A run of whole tiles in one row. Thud is given these as a tile grid.
    bool tiles = false;
};

struct Scene {
    bool sleep = false;
    /// How many dynamic bodies are destroyed in each timed step, and made again where they began.
    std::size_t churn = 0;
    /// A dynamic body that ends outside this is lost.
    Bounds arena{};
    std::vector<SceneBody> bodies{};
    /// The top box of each stack. A scene that has any should ideally not move at all.
    std::vector<std::size_t> tops{};
};

/// 5,050 boxes.
[[nodiscard]] Scene pyramid();
/// 100 pyramids of 55 boxes, on ten shelves.
[[nodiscard]] Scene many_pyramids();
/// 5,000 circles released together into a bin 40 m wide.
[[nodiscard]] Scene circle_pile();
/// 1,000 boxes and 1,000 circles in a turning box that is 20 m wide inside.
[[nodiscard]] Scene tumbler();

/// 50 boxes, of which every other is `offset` to the side.
[[nodiscard]] Scene column(float offset);
/// A box under one that is 1,000 times as heavy and `offset` to the side.
[[nodiscard]] Scene heavy_on_light(float offset);

/// 50,000 boxes, in pyramids of ten.
[[nodiscard]] Scene warehouse(bool sleep);
/// 2,000 boxes and circles that fall through a level of 2,000 by 500 tiles.
[[nodiscard]] Scene tile_level();
/// 4,000 boxes and circles in a bin, of which the oldest 20 are dropped in again at each step.
[[nodiscard]] Scene churn();

}  // namespace thud::benchmark
