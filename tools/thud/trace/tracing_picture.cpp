#include "tracing_picture.hpp"

#include <algorithm>
#include <cmath>

#include "../picture/palette.hpp"

namespace thud::command {
namespace {

/// In picture pixels.
constexpr float longest_side = 800;
constexpr float least_width = 560;
constexpr float margin = 24;

/// A whole number where the sprite is enlarged, so that its pixels stay square.
float zoom_for(Vec2 sprite_size) {
    const float zoom = longest_side / max_norm(sprite_size);
    return zoom >= 1 ? std::min(std::floor(zoom), 32.0F) : zoom;
}

void paint_chequers(const Bounds& area, Canvas& canvas) {
    constexpr float side = 12;
    canvas.rectangle(area, palette::paper);
    for (int row = 0; static_cast<float>(row) * side < area.size().y; ++row) {
        for (int column = row % 2; static_cast<float>(column) * side < area.size().x; column += 2) {
            const Vec2 corner =
                area.min + Vec2{static_cast<float>(column), static_cast<float>(row)} * side;
            canvas.rectangle({corner, min_each(corner + Vec2{side, side}, area.max)},
                             palette::mixed(palette::paper, palette::ink, 15));
        }
    }
}

void paint_ring(const OutlineRing& ring, const Camera& camera, Canvas& canvas) {
    const Color color = ring.hole ? palette::hole : palette::contact;
    Outline outline;
    for (const Vec2 point : ring.points) outline.push_back(camera.to_picture(point));
    // The pale edge shows the line on art of its own colour.
    canvas.stroke({&outline, 1}, {palette::paper, 3.5F});
    canvas.stroke({&outline, 1}, {color, 2});
    for (const Vec2 point : outline) canvas.dot(point, 3, color);
}

}  // namespace

Canvas tracing_picture(const Image& sprite, std::span<const OutlineRing> rings, YAxis y_axis,
                       const std::string& caption) {
    const float zoom = zoom_for(sprite.size());
    const Vec2 size = sprite.size() * zoom;
    const float width = std::max(std::ceil(size.x) + 2 * margin, least_width);
    Canvas canvas(static_cast<int>(width),
                  static_cast<int>(std::ceil(size.y) + 2 * margin + caption_height));
    canvas.rectangle({{}, canvas.size()}, palette::ink);
    canvas.text(caption, {margin, caption_height - 6}, 16, palette::paper);

    const Vec2 corner{std::floor((width - size.x) / 2), caption_height + margin};
    paint_chequers({corner, corner + size}, canvas);
    canvas.image(sprite, {{size.x, 0}, {0, size.y}, corner}, 1);
    // A camera puts the origin at half its size, which must be the middle of the sprite.
    const Camera camera{.zoom = zoom, .y_axis = y_axis, .size = corner * 2 + size};
    for (const OutlineRing& ring : rings) paint_ring(ring, camera, canvas);
    return canvas;
}

}  // namespace thud::command
