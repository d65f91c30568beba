#include "tiles/tile_geometry.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "shapes/mass.hpp"
#include "support/checks.hpp"

namespace thud::detail {
namespace {

constexpr int chunk_side = TileChunk::side;

Bounds mapped(const Affine& map, const Bounds& box) {
    Bounds result = Bounds::empty();
    for (const Vec2 corner :
         {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}) {
        result = merged(result, map_point(map, corner));
    }
    return result;
}

// From its corners rather than its centre, so that neighbours share them exactly.
Convex rectangle_between(Vec2 min, Vec2 max) {
    return {.vertices = {min, Vec2{max.x, min.y}, max, Vec2{min.x, max.y}},
            .normals = {Vec2{0, -1}, Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}},
            .count = 4};
}

unsigned bit_run(int first, int count) {
    return ((1U << count) - 1) << first;
}

}  // namespace

TileGeometry::TileGeometry(TileGrid grid) : grid_(std::move(grid)) {
    measure();
}

void TileGeometry::measure() {
    const Affine& map = grid_.to_shape_;
    const Vec2 turned_y = perpendicular(map.y_axis);
    max_stretch_ = (length(map.x_axis + turned_y) + length(map.x_axis - turned_y)) / 2;
    min_stretch_ = std::abs(determinant(map)) / max_stretch_;
    swelling_ = grid_.largest_radius_ * std::max(max_stretch_ / min_stretch_ - 1, 0.0F);
    overhang_ = grid_.overhang_ + swelling_;
}

Shape TileGeometry::with_reach(TileGrid grid, Reach reach) {
    grid.overhang_ = std::max(grid.overhang_, reach.overhang);
    grid.largest_radius_ = std::max(grid.largest_radius_, reach.largest_radius);
    return ShapeAccess::make(std::make_shared<TileGeometry>(std::move(grid)));
}

const TileGeometry* TileGeometry::of(const Shape& shape) {
    return dynamic_cast<const TileGeometry*>(ShapeAccess::geometry(shape));
}

void TileGeometry::set_tile(Shape& shape, Cell cell, const Tile& tile) {
    std::shared_ptr<TileGeometry> own =
        std::const_pointer_cast<TileGeometry>(of(shape)->shared_from_this());
    const bool shared = own.use_count() > 2;  // Besides `shape` and `own`.
    if (shared) own = std::make_shared<TileGeometry>(own->grid_);
    own->grid_.set(cell, tile);
    own->measure();
    shape = ShapeAccess::make(std::move(own));
}

Shape TileGeometry::with_tiles_of(const Shape& shape, const Shape& edited) {
    if (of(shape) == nullptr || of(edited) == nullptr) return shape;
    const TileGrid& placed = of(shape)->grid_;
    TileGrid grid = of(edited)->grid_;
    if (grid.columns_ != placed.columns_ || grid.rows_ != placed.rows_ ||
        grid.cell_size_ != placed.cell_size_) {
        return shape;
    }
    grid.to_shape_ = placed.to_shape_;
    grid.to_grid_ = placed.to_grid_;
    return ShapeAccess::make(std::make_shared<TileGeometry>(std::move(grid)));
}

Bounds TileGeometry::bounds(const Pose& pose) const {
    const Affine map = Affine::placing(pose) * grid_.to_shape_;
    if (grid_.occupied_.is_empty()) return {map.origin, map.origin};
    return mapped(map, grown(grid_.occupied_, swelling_));
}

Bounds TileGeometry::tight_bounds(const Pose& pose) const {
    const Affine map = Affine::placing(pose) * grid_.to_shape_;
    if (map.x_axis.y == 0 && map.y_axis.x == 0 && swelling_ == 0) return bounds(pose);
    const auto loose_bounds = [&](const std::shared_ptr<TileChunk>& chunk) {
        return chunk && !chunk->occupied.is_empty() ? mapped(map, grown(chunk->occupied, swelling_))
                                                    : Bounds::empty();
    };
    // The tiles reach at least as far as the near side of every chunk's bounds.
    Bounds least = Bounds::empty();
    for (const std::shared_ptr<TileChunk>& chunk : grid_.chunks_) {
        const Bounds loose = loose_bounds(chunk);
        if (!loose.is_empty())
            least = {min_each(least.min, loose.max), max_each(least.max, loose.min)};
    }
    Bounds result = Bounds::empty();
    std::vector<Convex> pieces;
    for (std::size_t chunk = 0; chunk < chunk_count(); ++chunk) {
        const Bounds loose = loose_bounds(grid_.chunks_[chunk]);
        if (loose.is_empty() || contains(least, loose)) continue;
        pieces.clear();
        append_chunk(chunk, pieces);
        for (const Convex& piece : pieces) result = merged(result, bounds_of(piece.view(), pose));
    }
    return result.is_empty() ? bounds(pose) : result;
}

Bounds TileGeometry::frame() const {
    return mapped(grid_.to_shape_, {{}, grid_.corner_of({grid_.columns_, grid_.rows_})});
}

MassProperties TileGeometry::mass() const {
    std::vector<Convex> pieces;
    append_pieces(everywhere, pieces);
    if (pieces.empty()) return mass_of(Convex::circle({}, 0).view());
    std::vector<MassProperties> parts;
    parts.reserve(pieces.size());
    for (const Convex& piece : pieces) parts.push_back(mass_of(piece.view()));
    return combined(parts);
}

Bulk TileGeometry::bulk() const {
    Bulk bulk{.pieces = 0};
    std::vector<Convex> rectangles;
    for (std::size_t chunk = 0; chunk < chunk_count(); ++chunk) {
        if (!grid_.chunks_[chunk]) continue;
        rectangles.clear();
        append_solid(chunk, cells_of(chunk), rectangles);
        bulk.pieces += rectangles.size();
        for (const std::shared_ptr<const TileShape>& tile : grid_.chunks_[chunk]->shapes) {
            if (!tile) continue;
            bulk = {bulk.pieces + tile->pieces.size(), std::max(bulk.depth, tile->depth)};
        }
    }
    // Even an empty grid takes memory, so many copies of one must add up.
    bulk.pieces += 1 + chunk_count() / 16;
    return bulk;
}

// A grid's pieces are made only where they are needed, and change with every edit.
std::size_t pieces_in_world(const Shape& shape) {
    return TileGeometry::of(shape) != nullptr ? 1 : bulk_of(shape).pieces;
}

float TileGeometry::area() const {
    double total = 0;
    std::vector<Convex> pieces;
    for (std::size_t chunk = 0; chunk < chunk_count(); ++chunk) {
        pieces.clear();
        append_chunk(chunk, pieces);
        for (const Convex& piece : pieces) total += area_of(piece.view());
    }
    return static_cast<float>(total);
}

Shape TileGeometry::transformed(const Affine& map) const {
    TileGrid grid = grid_;
    grid.to_shape_ = map * grid_.to_shape_;
    check_size("a tile's scaled width", length(grid.to_shape_.x_axis) * grid.cell_size_.x);
    check_size("a tile's scaled height", length(grid.to_shape_.y_axis) * grid.cell_size_.y);
    if (determinant(grid.to_shape_) == 0) refuse("a tile's scaled area", "above zero", 0.0);
    grid.to_grid_ = inverse(grid.to_shape_);
    auto result = std::make_shared<TileGeometry>(std::move(grid));
    check_point("a tile grid's corner", result->frame().min);
    check_point("a tile grid's corner", result->frame().max);
    return ShapeAccess::make(std::move(result));
}

void TileGeometry::append_pieces(const Bounds& region, std::vector<Convex>& pieces) const {
    const Bounds own = own_bounds(region);
    const std::optional<Range> solid = cells_in(own);
    const std::optional<Range> shaped = cells_in(grown(own, overhang_));
    for_each_chunk(region, [&](std::size_t chunk) {
        if (solid) append_solid(chunk, *solid, pieces);
        if (shaped) append_shaped(chunk, *shaped, grown(own, swelling_), pieces);
    });
}

void TileGeometry::append_chunk(std::size_t chunk, std::vector<Convex>& pieces) const {
    append_solid(chunk, cells_of(chunk), pieces);
    append_shaped(chunk, cells_of(chunk), everywhere, pieces);
}

// Takes each run of solid cells in a row, with all the rows after it that have the same run.
void TileGeometry::append_solid(std::size_t chunk, const Range& range,
                                std::vector<Convex>& pieces) const {
    if (!grid_.chunks_[chunk]) return;
    const Cell origin = cells_of(chunk).first;
    const int left = std::max(range.first.column - origin.column, 0);
    const int right = std::min(range.last.column - origin.column + 1, chunk_side);
    const int end = std::min(range.last.row - origin.row + 1, chunk_side);
    if (left >= right) return;
    const unsigned wanted = bit_run(left, right - left);

    TileChunk::Bits rows = grid_.chunks_[chunk]->solid;
    for (int row = std::max(range.first.row - origin.row, 0); row < end; ++row) {
        while ((rows[row] & wanted) != 0) {
            const int first = std::countr_zero(rows[row] & wanted);
            const int count = std::countr_one((rows[row] & wanted) >> first);
            const unsigned run = bit_run(first, count);
            const unsigned with_sides = (run | run << 1U | run >> 1U) & wanted;
            int after = row;
            for (; after < end && (rows[after] & with_sides) == run; ++after) {
                rows[after] &= static_cast<std::uint16_t>(~run);
            }
            pieces.push_back(placed(rectangle_between(
                grid_.corner_of({origin.column + first, origin.row + row}),
                grid_.corner_of({origin.column + first + count, origin.row + after}))));
        }
    }
}

void TileGeometry::append_shaped(std::size_t chunk, const Range& range, const Bounds& own,
                                 std::vector<Convex>& pieces) const {
    const TileChunk* cells = grid_.chunks_[chunk].get();
    if (cells == nullptr || cells->shapes.empty()) return;
    const Range all = cells_of(chunk);
    const int last_row = std::min(range.last.row, all.last.row);
    const int last_column = std::min(range.last.column, all.last.column);
    for (Cell cell{0, std::max(range.first.row, all.first.row)}; cell.row <= last_row; ++cell.row) {
        cell.column = std::max(range.first.column, all.first.column);
        for (; cell.column <= last_column; ++cell.column) {
            const TileShape* shape = cells->shape_at(cell);
            const Vec2 corner = grid_.corner_of(cell);
            if (shape == nullptr || !meet(shifted(shape->bounds, corner), own)) continue;
            for (Convex piece : shape->pieces) {
                for (Vec2& vertex : std::span{piece.vertices}.first(piece.count)) vertex += corner;
                pieces.push_back(placed(piece));
            }
        }
    }
}

Convex TileGeometry::placed(Convex piece) const {
    const Affine& map = grid_.to_shape_;
    const std::span vertices = std::span{piece.vertices}.first(piece.count);
    for (Vec2& vertex : vertices) vertex = map_point(map, vertex);
    if (map == Affine::moving(map.origin)) return piece;

    piece.radius *= max_stretch_;
    if (piece.count == 1) return piece;
    const std::span normals = std::span{piece.normals}.first(piece.count);
    for (Vec2& normal : normals) {
        normal =
            normalized({dot(grid_.to_grid_.x_axis, normal), dot(grid_.to_grid_.y_axis, normal)});
    }
    if (determinant(map) < 0) {
        std::reverse(vertices.begin() + 1, vertices.end());
        std::ranges::reverse(normals);
    }
    return piece;
}

Bounds TileGeometry::own_bounds(const Bounds& region) const {
    // Keeps the sums finite for a region that is everywhere.
    constexpr Vec2 farthest{4 * limits::coordinate, 4 * limits::coordinate};
    const Bounds near{max_each(region.min, -farthest), min_each(region.max, farthest)};
    if (near.min.x > near.max.x || near.min.y > near.max.y) return Bounds::empty();
    return mapped(grid_.to_grid_, near);
}

std::optional<TileGeometry::Range> TileGeometry::cells_in(const Bounds& own) const {
    const Vec2 size = grid_.cell_size_;
    const auto columns = static_cast<float>(grid_.columns_);
    const auto rows = static_cast<float>(grid_.rows_);
    const Vec2 low{own.min.x / size.x, own.min.y / size.y};
    const Vec2 high{own.max.x / size.x, own.max.y / size.y};
    if (!(low.x <= columns && low.y <= rows && high.x >= 0 && high.y >= 0)) return std::nullopt;
    // A cell that only touches the region counts, on either side. Casts round far faster than
    // `std::floor` does on a plain x86-64.
    const auto first = [](float place) {
        const int whole = static_cast<int>(std::max(place, 1.0F));
        return static_cast<float>(whole) < place ? whole : whole - 1;
    };
    const Range range{{first(low.x), first(low.y)},
                      {static_cast<int>(std::min(high.x, columns - 1)),
                       static_cast<int>(std::min(high.y, rows - 1))}};
    if (range.first.column > range.last.column || range.first.row > range.last.row)
        return std::nullopt;
    return range;
}

TileGeometry::Range TileGeometry::cells_of(std::size_t chunk) const {
    const int index = static_cast<int>(chunk);
    const int across = grid_.chunk_columns();
    const Cell first{index % across * chunk_side, index / across * chunk_side};
    return {first, {first.column + chunk_side - 1, first.row + chunk_side - 1}};
}

Bounds TileGeometry::reach_of(const Range& range) const {
    const Bounds own{grid_.corner_of(range.first),
                     grid_.corner_of({range.last.column + 1, range.last.row + 1})};
    return mapped(grid_.to_shape_, grown(own, overhang_));
}

Bounds TileGeometry::reach_of_chunk(Cell cell) const {
    return reach_of(cells_of(chunk_of(cell)));
}

float TileGeometry::chunk_size() const {
    return chunk_side * std::min(grid_.cell_size_.x, grid_.cell_size_.y) * min_stretch_;
}

}  // namespace thud::detail
