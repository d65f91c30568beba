#pragma once

#include "support/support.hpp"

namespace thud::test {

inline constexpr float tick = 1.0F / 60;

/// A box from its lowest x and y.
inline BodyDef block_at(Vec2 corner, Vec2 size, Motion motion = Motion::fixed) {
    return {.motion = motion, .shape = Shape::box(size).anchored({0, 0}), .position = corner};
}

inline BodyDef ledge_at(Vec2 corner, Vec2 size, Motion motion = Motion::fixed) {
    BodyDef def = block_at(corner, size, motion);
    def.one_way = true;
    return def;
}

inline BodyDef terrain(const Shape& shape) {
    return {.motion = Motion::fixed, .shape = shape};
}

/// Each is 16 px wide and 32 px high, and stands on its origin.
inline Shape box_figure() {
    return Shape::box({16, 32}).anchored({0.5F, 1});
}
inline std::vector<Shape> figures() {
    return {box_figure(), Shape::capsule({0, -24}, {0, -8}, 8),
            Shape::polygon({{-8, -32}, {8, -32}, {8, -4}, {4, 0}, {-4, 0}, {-8, -4}})};
}

/// A platformer's character, as a game would write it.
struct Walker {
    Walker(World& home, Vec2 feet, const Shape& shape = box_figure())
        : world(home),
          body(home.create({.motion = Motion::kinematic, .shape = shape, .position = feet})) {}

    /// One move at `speed` px/s to the right, under gravity.
    void move(float speed) {
        fall_speed += world.gravity().y * tick;
        last = move_and_slide(world, body, Vec2{speed, fall_speed} * tick, options);
        if (last.on_ground || last.at_ceiling) fall_speed = 0;
    }

    /// Moves and steps. Returns how many of the moves ended off the ground.
    int run(float speed, int steps = 1) {
        int airborne = 0;
        for (int step = 0; step < steps; ++step) {
            move(speed);
            world.step();
            airborne += last.on_ground ? 0 : 1;
        }
        return airborne;
    }

    [[nodiscard]] Vec2 feet() const { return world.position(body); }

    World& world;
    BodyId body;
    MoveOptions options{.platformer = true};
    float fall_speed = 0;
    MoveResult last{};
};

}  // namespace thud::test
