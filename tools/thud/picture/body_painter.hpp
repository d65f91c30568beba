#pragma once

#include "camera.hpp"
#include "canvas.hpp"

namespace thud::command {

/// How a scene wants a body drawn.
struct Look {
    Color color{};
    /// Drawn in place of the colour, unless null.
    const Image* image = nullptr;
    /// Only its signs matter: they mirror the image.
    Vec2 scale{1, 1};
};

/// The shorter side of the shape's own bounds, in picture pixels.
[[nodiscard]] float thickness_of(const Shape& shape, const Camera& camera);

void paint_body(const World& world, BodyId body, const Look& look, const Camera& camera,
                Canvas& canvas);

/// Tints and outlines the shape in a colour that tells its kind. A disabled body is scenery, and
/// gets neither.
void paint_over_art(const World& world, BodyId body, const Camera& camera, Canvas& canvas);

/// The "z" that marks a sleeping body.
void paint_sleep_mark(Vec2 center, float radius, Canvas& canvas);

}  // namespace thud::command
