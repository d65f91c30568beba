#include <thud/tile_grid.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <thud/error.hpp>

#include "support/checks.hpp"
#include "support/counts.hpp"
#include "tiles/tile_geometry.hpp"

namespace thud {
namespace {

using detail::TileChunk;

int chunks_for(int cells) {
    return (cells + TileChunk::side - 1) / TileChunk::side;
}

int side_of(std::size_t count) {
    return static_cast<int>(std::min<std::size_t>(count, std::numeric_limits<int>::max()));
}

bool strictly_inside(const Bounds& outer, const Bounds& inner) {
    const Vec2 room = min_each(inner.min - outer.min, outer.max - inner.max);
    return std::min(room.x, room.y) > 0;
}

}  // namespace

Tile Tile::solid() {
    Tile tile;
    tile.solid_ = true;
    return tile;
}

Tile Tile::shaped(const Shape& shape) {
    const detail::Bulk bulk = detail::bulk_of(shape);
    detail::check_count(bulk.pieces, limits::tile_pieces, "pieces in one tile");
    detail::check_count(bulk.depth + 1, limits::shape_nesting, "shapes nested in each other");
    detail::TileShape data{
        .shape = shape, .pieces = detail::solid_of(shape).pieces(), .depth = bulk.depth + 1};
    for (const Convex& piece : data.pieces) {
        data.bounds = merged(data.bounds, bounds_of(piece.view()));
        data.largest_radius = std::max(data.largest_radius, piece.radius);
    }
    Tile tile;
    if (!data.pieces.empty()) tile.shape_ = std::make_shared<detail::TileShape>(std::move(data));
    return tile;
}

Shape Tile::shape() const {
    return shape_ ? shape_->shape : Shape{};
}

TileGrid::TileGrid(int columns, int rows, Vec2 cell_size)
    : columns_(columns), rows_(rows), cell_size_(cell_size) {
    detail::check_range("a tile grid's columns", columns, 1, max_side);
    detail::check_range("a tile grid's rows", rows, 1, max_side);
    detail::check_range("a tile grid's cells", 1.0 * columns * rows, 1, max_cells);
    detail::check_size("a tile's width", cell_size.x);
    detail::check_size("a tile's height", cell_size.y);
    detail::check_point("a tile grid's size", corner_of({columns, rows}));
    chunks_.resize(static_cast<std::size_t>(chunk_columns()) * chunks_for(rows));
}

TileGrid TileGrid::from_rows(const std::vector<std::string>& rows, Vec2 cell_size, YAxis y_axis) {
    if (rows.empty()) throw Error("a tile grid needs at least one row");
    TileGrid grid(side_of(rows[0].size()), side_of(rows.size()), cell_size);
    const Tile solid = Tile::solid();
    for (int line = 0; line < grid.rows_; ++line) {
        const std::string& text = rows[line];
        const std::string name = "row " + std::to_string(line + 1) + " of the tiles";
        if (const std::size_t odd = text.find_first_not_of("#."); odd != std::string::npos) {
            throw Error(name + " may hold only '#' and '.', but has something else in column " +
                        std::to_string(odd + 1));
        }
        if (text.size() != rows[0].size()) {
            throw Error(name + " is " + std::to_string(text.size()) + " long, but the first is " +
                        std::to_string(grid.columns_));
        }
        const int row = y_axis == YAxis::down ? line : grid.rows_ - 1 - line;
        for (int column = 0; column < grid.columns_; ++column) {
            if (text[column] == '#') grid.set({column, row}, solid);
        }
    }
    return grid;
}

Tile TileGrid::at(Cell cell) const {
    const TileChunk* chunk = contains(cell) ? chunks_[chunk_of(cell)].get() : nullptr;
    return chunk != nullptr ? chunk->at(cell) : Tile{};
}

bool TileGrid::walkable(Cell cell) const {
    if (!contains(cell)) return false;
    const TileChunk* chunk = chunks_[chunk_of(cell)].get();
    return chunk == nullptr ||
           !(TileChunk::has(chunk->solid, cell) || TileChunk::has(chunk->shaped, cell));
}

void TileGrid::set(Cell cell, const Tile& tile) {
    if (!contains(cell)) {
        throw Error("the cell at column " + std::to_string(cell.column) + ", row " +
                    std::to_string(cell.row) + " is outside the tile grid, which is " +
                    std::to_string(columns_) + " by " + std::to_string(rows_));
    }
    if (at(cell) == tile) return;
    const bool was_empty = walkable(cell);
    std::shared_ptr<TileChunk>& chunk = chunks_[chunk_of(cell)];
    if (chunk.use_count() != 1) chunk = std::make_shared<TileChunk>(chunk ? *chunk : TileChunk{});
    chunk->set(cell, tile);

    if (const detail::TileShape* shape = chunk->shape_at(cell)) {
        const Vec2 beyond = max_each(-shape->bounds.min, shape->bounds.max - cell_size_);
        overhang_ = std::max({overhang_, beyond.x, beyond.y});
        largest_radius_ = std::max(largest_radius_, shape->largest_radius);
    }
    if (!was_empty) shrink_bounds(cell);
    chunk->occupied = merged(chunk->occupied, bounds_at(cell));
    occupied_ = merged(occupied_, chunk->occupied);
}

void TileGrid::shrink_bounds(Cell cell) {
    constexpr int side = TileChunk::side;
    Bounds& own = chunks_[chunk_of(cell)]->occupied;
    const Bounds before = std::exchange(own, Bounds::empty());
    const Cell first{cell.column / side * side, cell.row / side * side};
    for (int row = first.row; row < first.row + side; ++row) {
        for (int column = first.column; column < first.column + side; ++column) {
            own = merged(own, bounds_at({column, row}));
        }
    }
    if (own == before || strictly_inside(occupied_, before)) return;
    occupied_ = Bounds::empty();
    for (const std::shared_ptr<TileChunk>& chunk : chunks_) {
        if (chunk) occupied_ = merged(occupied_, chunk->occupied);
    }
}

Bounds TileGrid::bounds_at(Cell cell) const {
    const TileChunk& chunk = *chunks_[chunk_of(cell)];
    if (TileChunk::has(chunk.solid, cell)) {
        return {corner_of(cell), corner_of({cell.column + 1, cell.row + 1})};
    }
    const detail::TileShape* shape = chunk.shape_at(cell);
    return shape != nullptr ? shifted(shape->bounds, corner_of(cell)) : Bounds::empty();
}

Cell TileGrid::cell_at(Vec2 point, const Pose& pose) const {
    const Vec2 own = map_point(to_grid_, to_local(pose, point));
    detail::check_finite("the point's x", own.x);
    detail::check_finite("the point's y", own.y);
    const auto index = [](float pixels, float size) {
        return static_cast<int>(std::clamp(std::floor(pixels / size), -1e9F, 1e9F));
    };
    return {index(own.x, cell_size_.x), index(own.y, cell_size_.y)};
}

Vec2 TileGrid::center_of(Cell cell, const Pose& pose) const {
    return to_world(pose, map_point(to_shape_, corner_of(cell) + cell_size_ / 2));
}

Shape TileGrid::shape() const {
    return detail::ShapeAccess::make(std::make_shared<detail::TileGeometry>(*this));
}

int TileGrid::chunk_columns() const {
    return chunks_for(columns_);
}

std::size_t TileGrid::chunk_of(Cell cell) const {
    return cell.row / TileChunk::side * chunk_columns() + cell.column / TileChunk::side;
}

Vec2 TileGrid::corner_of(Cell cell) const {
    return multiply_each({static_cast<float>(cell.column), static_cast<float>(cell.row)},
                         cell_size_);
}

}  // namespace thud
