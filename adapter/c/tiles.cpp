// The cells of a body whose shape is a tile grid.

#include <thud/tile_grid.hpp>

#include "c/owned_world.hpp"

using namespace thud;
using namespace thud::c;

ThudStatus thud_tile_grid_size(ThudWorld world, ThudBody body, int32_t* columns, int32_t* rows) {
    return with(world, body, [&](World& w, BodyId id) {
        const TileGrid& grid = w.tiles(id);
        std::int32_t& height = out(rows);
        out(columns) = grid.columns();
        height = grid.rows();
    });
}

ThudStatus thud_tile(ThudWorld world, ThudBody body, ThudCell cell, int32_t* kind) {
    return with(world, body, [&](World& w, BodyId id) {
        const Tile tile = w.tiles(id).at(from_c(cell));
        out(kind) = tile.is_empty()   ? THUD_TILE_EMPTY
                    : tile.is_solid() ? THUD_TILE_SOLID
                                      : THUD_TILE_SHAPED;
    });
}

ThudStatus thud_set_tile(ThudWorld world, ThudBody body, ThudCell cell, bool solid) {
    return with(world, body, [&](World& w, BodyId id) {
        w.set_tile(id, from_c(cell), solid ? Tile::solid() : Tile::empty());
    });
}

ThudStatus thud_set_tile_shape(ThudWorld world, ThudBody body, ThudCell cell, ThudShape shape) {
    return with(world, body, [&](World& w, BodyId id) {
        w.set_tile(id, from_c(cell), Tile::shaped(from_c(shape)));
    });
}

ThudStatus thud_cell_at(ThudWorld world, ThudBody body, ThudVec2 point, ThudCell* cell) {
    return with(world, body, [&](World& w, BodyId id) {
        out(cell) = to_c(w.tiles(id).cell_at(from_c(point), w.pose(id)));
    });
}

ThudStatus thud_cell_center(ThudWorld world, ThudBody body, ThudCell cell, ThudVec2* point) {
    return with(world, body, [&](World& w, BodyId id) {
        out(point) = to_c(w.tiles(id).center_of(from_c(cell), w.pose(id)));
    });
}
