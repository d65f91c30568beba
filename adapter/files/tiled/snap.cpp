#include "snap.hpp"

#include <cmath>
#include <utility>

namespace thud::files::tiled {
namespace {

float snapped(float at, float tile_side, float reach) {
    const float nearest = at < tile_side / 2 ? 0 : tile_side;
    return std::abs(at - nearest) <= reach ? nearest : at;
}

void snap_span(float& start, float& size, float tile_side, float reach) {
    const float low = snapped(start, tile_side, reach);
    const float high = snapped(start + size, tile_side, reach);
    if (low == high && size != 0) return;
    start = low;
    size = high - low;
}

bool is_sound_outline(const std::vector<Vec2>& points) {
    try {
        return !Shape::polygon(points).is_empty();
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

void snap_to_edges(Object& shape, Vec2 tile_size, float reach) {
    if (reach == 0 || shape.degrees != 0 || shape.tile) return;
    Figure& figure = shape.figure;
    if (figure.points) {
        std::vector<Vec2> points = *figure.points;
        for (Vec2& point : points) {
            point = {snapped(shape.position.x + point.x, tile_size.x, reach),
                     snapped(shape.position.y + point.y, tile_size.y, reach)};
        }
        if (figure.kind == Figure::Kind::polygon && !is_sound_outline(points)) return;
        figure.points = std::make_shared<const std::vector<Vec2>>(std::move(points));
        shape.position = {};
    } else if (figure.kind == Figure::Kind::rectangle) {
        snap_span(shape.position.x, figure.size.x, tile_size.x, reach);
        snap_span(shape.position.y, figure.size.y, tile_size.y, reach);
    }
}

}  // namespace thud::files::tiled
