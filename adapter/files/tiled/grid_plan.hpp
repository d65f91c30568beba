#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <thud/tile_grid.hpp>

namespace thud::files::tiled {

struct FilledCell {
    Cell cell{};
    /// An index into the caller's list of tiles.
    std::uint32_t tile = 0;
};

/// A rectangle of cells to make one `TileGrid` of.
struct GridPlan {
    Cell first{};
    int columns = 0;
    int rows = 0;
    std::span<FilledCell> cells{};

    [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(columns) * rows; }
};

/// Covers the cells, which it reorders, with few grids and little empty space. It gives just
/// `preferred`, which must hold them all, unless that is both large and almost empty.
[[nodiscard]] std::vector<GridPlan> plan_grids(std::span<FilledCell> cells,
                                               std::optional<GridPlan> preferred, Vec2 cell_size);

}  // namespace thud::files::tiled
