#pragma once

// The C headers that Box2D includes must be seen first, outside the namespace below.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
// NOLINTEND(modernize-deprecated-headers)

#include <algorithm>

#include <thud/geometry/pose.hpp>

#include "backends/common/units.hpp"

namespace thud::box2d3 {

// Box2D 2.4 defines other types under the same names, and a linker would merge the two versions'
// `std::vector<b2Filter>`. In here they are distinct types, and the functions keep their C linkage.
#include <box2d/box2d.h>

using Units = detail::Units<b2Vec2>;

/// The engine's meter in its own unit of length, which is what "meters" are in this backend. A game
/// that uses Box2D itself may have set it for the whole process.
[[nodiscard]] inline float engine_meter() {
    return b2GetLengthUnitsPerMeter();
}

/// The engine's meter is two of the world's, and at least 100 px. It looks a fiftieth of that ahead
/// for contacts, which then clears the contact tolerance, and its range of 100 km holds any shape
/// at any position that Thud accepts. Thresholds of speed are set to match the world's meter.
[[nodiscard]] inline Units units_for(float pixels_per_meter) {
    return {std::max(2 * pixels_per_meter, 100.0F) / engine_meter()};
}

/// How far ahead the engine looks for contacts.
[[nodiscard]] inline float speculative_distance() {
    return 0.02F * engine_meter();
}

[[nodiscard]] inline b2Vec2 to_engine(Vec2 v) {
    return {v.x, v.y};
}
[[nodiscard]] inline Vec2 from_engine(b2Vec2 v) {
    return {v.x, v.y};
}
[[nodiscard]] inline b2Rot to_engine(Rotation rotation) {
    return {rotation.cos, rotation.sin};
}
[[nodiscard]] inline Pose pose_of(const b2Transform& transform, Units units) {
    return {units.pixels(transform.p), {transform.q.c, transform.q.s}};
}

/// Owns one of the worlds in Box2D's process-wide table, and all that is in it.
class EngineWorld {
public:
    /// Throws `Error` if the table is full.
    explicit EngineWorld(const b2WorldDef& def);
    EngineWorld(const EngineWorld&) = delete;
    EngineWorld& operator=(const EngineWorld&) = delete;
    ~EngineWorld();

    [[nodiscard]] b2WorldId id() const { return id_; }

private:
    b2WorldId id_{};
};

}  // namespace thud::box2d3
