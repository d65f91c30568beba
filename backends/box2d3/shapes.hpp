#pragma once

#include <thud/geometry/convex.hpp>

#include "backends/box2d3/engine.hpp"

namespace thud::box2d3 {

/// The core of `shape` as seen from `origin`, with no radius. It may have one or two vertices.
[[nodiscard]] b2Polygon polygon_of(const Convex& shape, Vec2 origin, Units units);

/// Gives `body` the exact shape of `piece`. The body's origin lies at `origin` in the piece's
/// frame.
[[nodiscard]] b2ShapeId attach(b2BodyId body, const b2ShapeDef& def, const Convex& piece,
                               Vec2 origin, Units units);

}  // namespace thud::box2d3
