#include "grid_plan.hpp"

#include <algorithm>

#include <thud/limits.hpp>

namespace thud::files::tiled {
namespace {

// An empty cell costs a grid a tenth of a byte, and each grid costs a little time in every step.
constexpr std::size_t free_area = std::size_t{512} * 512;
constexpr std::size_t area_for_each_tile = 256;

bool fits(const GridPlan& plan, Vec2 cell_size) {
    const Vec2 sides{static_cast<float>(plan.columns), static_cast<float>(plan.rows)};
    return std::max(plan.columns, plan.rows) <= TileGrid::max_side &&
           max_norm(multiply_each(sides, cell_size)) <= limits::coordinate &&
           plan.area() <= std::min<std::size_t>(TileGrid::max_cells,
                                                free_area + area_for_each_tile * plan.cells.size());
}

GridPlan around(std::span<FilledCell> cells) {
    Cell first = cells.front().cell;
    Cell last = first;
    for (const auto& [cell, tile] : cells) {
        first = {std::min(first.column, cell.column), std::min(first.row, cell.row)};
        last = {std::max(last.column, cell.column), std::max(last.row, cell.row)};
    }
    return {first, last.column - first.column + 1, last.row - first.row + 1, cells};
}

/// Halves the longer side until the parts fit, so it goes no deeper than the bits of both sides.
void split(std::span<FilledCell> cells, Vec2 cell_size, std::vector<GridPlan>& plans) {
    const GridPlan plan = around(cells);
    if (plan.area() == 1 || fits(plan, cell_size)) return plans.push_back(plan);
    const auto second =
        std::stable_partition(cells.begin(), cells.end(), [&](const FilledCell& each) {
            return plan.columns >= plan.rows
                       ? each.cell.column < plan.first.column + plan.columns / 2
                       : each.cell.row < plan.first.row + plan.rows / 2;
        });
    split({cells.begin(), second}, cell_size, plans);
    split({second, cells.end()}, cell_size, plans);
}

}  // namespace

std::vector<GridPlan> plan_grids(std::span<FilledCell> cells, std::optional<GridPlan> preferred,
                                 Vec2 cell_size) {
    if (preferred) {
        preferred->cells = cells;
        if (fits(*preferred, cell_size)) return {*preferred};
    }
    std::vector<GridPlan> plans;
    if (!cells.empty()) split(cells, cell_size, plans);
    return plans;
}

}  // namespace thud::files::tiled
