#pragma once

#include <vector>

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include <thud/geometry/convex.hpp>

#include "backends/box2d2/units.hpp"

namespace thud::box2d2 {

/// Box2D lets shapes rest this far into each other, in meters. Each proxy shape reaches half of it
/// beyond the true outline, so that true outlines rest flush.
inline constexpr float resting_overlap = b2_linearSlop;

/// Gives `body` the proxy shape of `piece`, as fixtures, and appends them to `fixtures`.
/// The body's origin lies at `origin` in the piece's frame. `material` has no shape.
void attach_proxy_shape(b2Body& body, b2FixtureDef material, const Convex& piece, Vec2 origin,
                        Units units, std::vector<b2Fixture*>& fixtures);

/// A polygon's skin rounds its corners, which leaves a groove wherever two pieces join. This gives
/// a circle's contact with such a corner the normal that the true outline has.
void sharpen_corner(b2Contact& contact);

/// Moves a fixture within its body, by `offset` meters.
void shift_proxy_shape(b2Fixture& fixture, b2Vec2 offset);

}  // namespace thud::box2d2
