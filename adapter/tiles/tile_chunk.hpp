#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <thud/tile_grid.hpp>

namespace thud::detail {

/// A shaped tile's data, worked out once for all the cells that hold it.
struct TileShape {
    Shape shape;
    std::vector<Convex> pieces;
    Bounds bounds = Bounds::empty();
    float largest_radius = 0;
    /// Of shapes inside each other, counting the tile.
    std::size_t depth = 0;
};

/// A square of cells: the unit that is copied on a change, merged, and handed to a simulator.
/// Its functions take cells of the whole grid.
struct TileChunk {
    static constexpr int side = 16;
    /// A bit for each column, in each row.
    using Bits = std::array<std::uint16_t, side>;

    Bits solid{};
    Bits shaped{};
    /// By cell; has no entries until a tile is shaped.
    std::vector<std::shared_ptr<const TileShape>> shapes;
    /// In the grid's own pixels.
    Bounds occupied = Bounds::empty();

    [[nodiscard]] static bool has(const Bits& bits, Cell cell) {
        return (bits[cell.row % side] >> (cell.column % side) & 1) != 0;
    }

    [[nodiscard]] static std::size_t slot_of(Cell cell) {
        return cell.row % side * side + cell.column % side;
    }

    /// Null unless the cell is shaped.
    [[nodiscard]] const TileShape* shape_at(Cell cell) const {
        return shapes.empty() ? nullptr : shapes[slot_of(cell)].get();
    }

    [[nodiscard]] Tile at(Cell cell) const {
        Tile tile;
        tile.solid_ = has(solid, cell);
        if (!shapes.empty()) tile.shape_ = shapes[slot_of(cell)];
        return tile;
    }

    void set(Cell cell, const Tile& tile) {
        const auto write = [&](Bits& bits, bool value) {
            if (has(bits, cell) == value) return;
            bits[cell.row % side] ^= static_cast<std::uint16_t>(1U << (cell.column % side));
        };
        write(solid, tile.is_solid());
        write(shaped, tile.is_shaped());
        if (tile.is_shaped()) shapes.resize(std::size_t{side} * side);
        if (!shapes.empty()) shapes[slot_of(cell)] = tile.shape_;
    }
};

}  // namespace thud::detail
