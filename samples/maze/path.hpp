#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <limits>
#include <queue>
#include <tuple>
#include <vector>

#include <thud/tile_grid.hpp>

namespace maze {

/// A shortest way over walkable cells, from the cell after `start` to `goal`, found by A* (Hart,
/// Nilsson and Raphael). Empty if there is none.
inline std::vector<thud::Cell> find_path(const thud::TileGrid& grid, thud::Cell start,
                                         thud::Cell goal) {
    using thud::Cell;
    if (!grid.walkable(start) || !grid.walkable(goal)) return {};

    struct Visit {
        int steps = std::numeric_limits<int>::max();
        Cell from{};
    };
    std::vector<Visit> visits(static_cast<std::size_t>(grid.columns()) * grid.rows());
    const auto visit = [&](Cell cell) -> Visit& {
        return visits[cell.row * grid.columns() + cell.column];
    };

    // The least length of a path through the cell, then the cell's column and row.
    using Candidate = std::tuple<int, int, int>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open;
    const auto reach = [&](Cell cell, Visit way) {
        visit(cell) = way;
        const int left = std::abs(goal.column - cell.column) + std::abs(goal.row - cell.row);
        open.emplace(way.steps + left, cell.column, cell.row);
    };

    reach(start, {0, start});
    while (!open.empty()) {
        const Cell cell{std::get<1>(open.top()), std::get<2>(open.top())};
        open.pop();
        if (cell == goal) {
            std::vector<Cell> path;
            for (Cell at = goal; at != start; at = visit(at).from) path.push_back(at);
            std::ranges::reverse(path);
            return path;
        }
        for (const Cell side : std::array<Cell, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}) {
            const Cell next{cell.column + side.column, cell.row + side.row};
            const int steps = visit(cell).steps + 1;
            if (grid.walkable(next) && steps < visit(next).steps) reach(next, {steps, cell});
        }
    }
    return {};
}

}  // namespace maze
