#pragma once

#include "support/support.hpp"

// Levels of 16 px tiles, placed so that the top of row `floor_row` is at `floor_top`.
namespace thud::test {

inline constexpr float tile_size = 16;
inline constexpr int floor_row = 25;

/// Sets the cells from `first` to `last`, both included.
inline void fill(TileGrid& grid, Cell first, Cell last, const Tile& tile = Tile::solid()) {
    for (int row = first.row; row <= last.row; ++row) {
        for (int column = first.column; column <= last.column; ++column) {
            grid.set({column, row}, tile);
        }
    }
}

/// A floor of 200 tiles, one thick.
inline TileGrid tiled_floor(const Tile& tile = Tile::solid()) {
    TileGrid grid(200, 40, {tile_size, tile_size});
    fill(grid, {0, floor_row}, {199, floor_row}, tile);
    return grid;
}

inline BodyDef level_of(const Shape& shape) {
    return {.motion = Motion::fixed, .shape = shape};
}

}  // namespace thud::test
