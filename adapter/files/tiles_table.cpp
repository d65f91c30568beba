#include <thud/tile_grid.hpp>

#include "scene_tables.hpp"

namespace thud::files {

Shape read_tiles(const Value& table) {
    const Value size_value = table.require("size", "a tiles shape");
    const Vec2 size = size_value.vec2();
    size_value.blame([&] { return TileGrid(1, 1, size); });

    const Value rows_value = table.require("rows", "a tiles shape");
    std::vector<std::string> rows;
    for (const Value& row : rows_value.items()) rows.push_back(row.text());
    return rows_value.blame([&] {
        return TileGrid::from_rows(rows, size, table.y_axis()).shape().anchored({0.5F, 0.5F});
    });
}

}  // namespace thud::files
