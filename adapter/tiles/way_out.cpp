// Freeing a body that was put deep inside solid tiles, where each piece would only push it into
// the next.

#include <algorithm>
#include <limits>

#include "tiles/tile_geometry.hpp"

namespace thud::detail {
namespace {

// Along one axis: the move that takes a body's span into the span of a cell `steps` cells away.
float move_into(float cell_min, float cell_max, float body_min, float body_max, int steps) {
    const float forward = std::max(cell_min - body_min, 0.0F);
    const float back = std::min(cell_max - body_max, 0.0F);
    if (steps != 0) return steps > 0 ? forward : back;
    return body_max - body_min <= cell_max - cell_min ? forward + back : 0;
}

}  // namespace

Cell TileGeometry::nearest_empty(Cell start, Vec2 point, Vec2 down) const {
    // From the very edge of a cell, the straight way out would tie with a slanted one.
    point = lerp(point, grid_.corner_of(start) + grid_.cell_size_ / 2, 0.1F);
    Cell best = start;
    float least = std::numeric_limits<float>::max();
    const auto consider = [&](int right, int along) {
        const Cell cell{start.column + right, start.row + along};
        const bool off_the_bottom = dot(grid_.corner_of({right, along}), down) > 0;
        if (grid_.contains(cell) ? !grid_.walkable(cell) : off_the_bottom) return;
        const float distance = length(grid_.corner_of(cell) + grid_.cell_size_ / 2 - point);
        if (distance >= least) return;
        least = distance;
        best = cell;
    };
    const float pitch = std::min(grid_.cell_size_.x, grid_.cell_size_.y);
    const int last_ring = std::max(grid_.columns_, grid_.rows_);
    for (int ring = 1; ring <= last_ring && static_cast<float>(ring - 1) * pitch < least; ++ring) {
        for (int offset = -ring; offset < ring; ++offset) {
            consider(offset, -ring);
            consider(ring, offset);
            consider(-offset, ring);
            consider(-ring, -offset);
        }
    }
    return best;
}

std::optional<Vec2> TileGeometry::way_out(Vec2 point, const Bounds& body, Vec2 down) const {
    const Cell start = grid_.cell_at(point);
    if (!grid_.at(start).is_solid()) return std::nullopt;
    const Cell goal =
        nearest_empty(start, map_point(grid_.to_grid_, point), map_vector(grid_.to_grid_, down));
    const Vec2 min = grid_.corner_of(goal);
    const Vec2 max = min + grid_.cell_size_;
    const Bounds own = own_bounds(body);
    return map_vector(grid_.to_shape_,
                      {move_into(min.x, max.x, own.min.x, own.max.x, goal.column - start.column),
                       move_into(min.y, max.y, own.min.y, own.max.y, goal.row - start.row)});
}

}  // namespace thud::detail
