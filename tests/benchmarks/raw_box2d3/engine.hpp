#pragma once

// Box2D 2.4 defines other types under the same names, so these go in a namespace; the functions
// keep their C linkage. The C headers that Box2D includes must be seen first, outside it.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
// NOLINTEND(modernize-deprecated-headers)

#include "benchmarks/runners.hpp"

namespace thud::benchmark::v3 {

#include <box2d/box2d.h>

inline b2BodyType type_of(Motion motion) {
    if (motion == Motion::dynamic) return b2_dynamicBody;
    return motion == Motion::kinematic ? b2_kinematicBody : b2_staticBody;
}

inline Pose pose_of(b2BodyId body) {
    const b2Transform place = b2Body_GetTransform(body);
    return {{place.p.x, place.p.y}, {place.q.c, place.q.s}};
}

/// At the engine's defaults.
[[nodiscard]] std::unique_ptr<Game> raw_game(const GameScene& scene, int threads);

}  // namespace thud::benchmark::v3
