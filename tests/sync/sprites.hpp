#pragma once

#include <cmath>

#include "support/support.hpp"

namespace thud::test {

/// Has every optional trait but a pivot, and counts the sync's visits.
struct Sprite {
    Vec2 position{};
    Vec2 size{32, 32};
    Vec2 anchor{0.5F, 0.5F};
    float degrees = 0;
    int writes = 0;
    mutable int reads = 0;
};

/// Whole pixels from the top-left corner, and no angle, as in a UI toolkit.
struct Widget {
    int x = 0;
    int y = 0;
    int width = 32;
    int height = 32;
};

inline Sprite floor_sprite() {
    return {.position = {-1000, floor_top}, .size = {2000, 100}, .anchor = {0, 0}};
}

inline void expect_bounds(const Bounds& bounds, Vec2 low, Vec2 high) {
    const auto& [lowest, highest] = bounds;
    EXPECT_THAT(lowest, is_near(low, 0.01F));
    EXPECT_THAT(highest, is_near(high, 0.01F));
}

inline void play(World& world, double seconds, double frames_per_second = 60) {
    const long frames = std::lround(seconds * frames_per_second);
    for (long frame = 0; frame < frames; ++frame) world.advance(1 / frames_per_second);
}

}  // namespace thud::test

template <>
struct thud::SpriteTraits<thud::test::Sprite> {
    static Vec2 position(const test::Sprite& s) {
        ++s.reads;
        return s.position;
    }
    static void set_position(test::Sprite& s, Vec2 to) {
        ++s.writes;
        s.position = to;
    }
    static Vec2 size(const test::Sprite& s) { return s.size; }
    static Vec2 anchor(const test::Sprite& s) { return s.anchor; }
    static Angle angle(const test::Sprite& s) { return degrees(s.degrees); }
    static void set_angle(test::Sprite& s, Angle to) { s.degrees = to.degrees(); }
};

template <>
struct thud::SpriteTraits<thud::test::Widget> {
    static Vec2 position(const test::Widget& w) {
        return {static_cast<float>(w.x), static_cast<float>(w.y)};
    }
    static void set_position(test::Widget& w, Vec2 to) {
        w.x = static_cast<int>(std::lround(to.x));
        w.y = static_cast<int>(std::lround(to.y));
    }
    static Vec2 size(const test::Widget& w) {
        return {static_cast<float>(w.width), static_cast<float>(w.height)};
    }
    static Vec2 anchor(const test::Widget&) { return {0, 0}; }
};

namespace thud::test {

struct MiddlePivotTraits : SpriteTraits<Sprite> {
    static Vec2 pivot(const Sprite&) { return {0.5F, 0.5F}; }
};

}  // namespace thud::test
