#pragma once

namespace thud {

/// A place in a tile grid. Columns count along x and rows along y, from zero.
struct Cell {
    int column = 0;
    int row = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
};

}  // namespace thud
