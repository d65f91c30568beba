#pragma once

#include <box2d/b2_math.h>

#include <thud/geometry/vec2.hpp>

namespace thud::box2d2 {

[[nodiscard]] inline b2Vec2 to_engine(Vec2 v) {
    return {v.x, v.y};
}
[[nodiscard]] inline Vec2 from_engine(b2Vec2 v) {
    return {v.x, v.y};
}

/// Box2D's tolerances are fixed in meters, so lengths are scaled on the way in and out.
struct Units {
    float pixels_per_meter = 1;

    [[nodiscard]] float meters(float length) const { return length / pixels_per_meter; }
    [[nodiscard]] b2Vec2 meters(Vec2 v) const { return to_engine(v / pixels_per_meter); }
    [[nodiscard]] float pixels(float length) const { return length * pixels_per_meter; }
    [[nodiscard]] Vec2 pixels(b2Vec2 v) const { return from_engine(v) * pixels_per_meter; }
};

}  // namespace thud::box2d2
