#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shapes/geometry.hpp"
#include "shapes/recipe.hpp"
#include "tiles/tile_chunk.hpp"

namespace thud::detail {

/// A tile grid as a shape. Regions and points are in the shape's frame.
class TileGeometry final : public Geometry, public std::enable_shared_from_this<TileGeometry> {
public:
    explicit TileGeometry(TileGrid grid);

    /// What a grid remembers of every tile that it has ever held, in its own pixels.
    struct Reach {
        float overhang = 0;
        float largest_radius = 0;
    };

    [[nodiscard]] static Shape with_reach(TileGrid grid, Reach reach);
    [[nodiscard]] Reach reach() const { return {grid_.overhang_, grid_.largest_radius_}; }
    [[nodiscard]] const Affine& placement() const { return grid_.to_shape_; }
    /// Null for one that has never held a tile.
    [[nodiscard]] const TileChunk* chunk(std::size_t index) const {
        return grid_.chunks_[index].get();
    }

    /// Null unless the shape is a tile grid.
    [[nodiscard]] static const TileGeometry* of(const Shape& shape);
    /// Changes a cell of a shape that is a tile grid, and of none of that shape's copies.
    static void set_tile(Shape& shape, Cell cell, const Tile& tile);
    /// `shape` with the cells of `edited`, if both are tile grids of one size, and else as it is.
    [[nodiscard]] static Shape with_tiles_of(const Shape& shape, const Shape& edited);

    [[nodiscard]] Recipe recipe() const override { return {Recipe::Tiles{this}}; }
    /// Looks at every chunk.
    [[nodiscard]] Bulk bulk() const override;

    /// Of the rectangle around the tiles, so not tight when that is at a slant.
    [[nodiscard]] Bounds bounds(const Pose& pose) const override;
    /// Tight at any angle, for a look at every chunk.
    [[nodiscard]] Bounds tight_bounds(const Pose& pose) const;
    [[nodiscard]] Bounds frame() const override;
    [[nodiscard]] MassProperties mass() const override;
    [[nodiscard]] float area() const override;
    [[nodiscard]] Shape transformed(const Affine& map) const override;
    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) const override;
    /// Any shaped tile may be a line.
    [[nodiscard]] bool has_thin_pieces() const override { return true; }

    [[nodiscard]] const TileGrid& grid() const { return grid_; }
    [[nodiscard]] std::size_t chunk_count() const { return grid_.chunks_.size(); }
    [[nodiscard]] std::size_t chunk_of(Cell cell) const { return grid_.chunk_of(cell); }
    /// The shorter side of a chunk, or less.
    [[nodiscard]] float chunk_size() const;
    void append_chunk(std::size_t chunk, std::vector<Convex>& pieces) const;
    /// All that a tile in the cell may cover, and all that the cell's chunk may.
    [[nodiscard]] Bounds reach_of_cell(Cell cell) const { return reach_of({cell, cell}); }
    [[nodiscard]] Bounds reach_of_chunk(Cell cell) const;

    /// Calls `visit(chunk)` for those that may have a piece in `region`.
    template <class Visit>
    void for_each_chunk(const Bounds& region, Visit&& visit) const {
        const std::optional<Range> range = cells_in(grown(own_bounds(region), overhang_));
        if (!range) return;
        constexpr int side = TileChunk::side;
        for (int row = range->first.row / side; row <= range->last.row / side; ++row) {
            for (int column = range->first.column / side; column <= range->last.column / side;
                 ++column) {
                visit(chunk_of({column * side, row * side}));
            }
        }
    }

private:
    /// Includes both.
    struct Range {
        Cell first;
        Cell last;
    };

    void measure();
    [[nodiscard]] Bounds own_bounds(const Bounds& region) const;
    [[nodiscard]] std::optional<Range> cells_in(const Bounds& own) const;
    [[nodiscard]] Range cells_of(std::size_t chunk) const;
    [[nodiscard]] Bounds reach_of(const Range& range) const;
    /// Each takes the part of `range` that is in the chunk.
    void append_solid(std::size_t chunk, const Range& range, std::vector<Convex>& pieces) const;
    void append_shaped(std::size_t chunk, const Range& range, const Bounds& own,
                       std::vector<Convex>& pieces) const;
    /// From the grid's own pixels to the shape's frame.
    [[nodiscard]] Convex placed(Convex piece) const;

    TileGrid grid_;
    /// The most and the least that the grid's placement lengthens anything.
    float max_stretch_ = 1;
    float min_stretch_ = 1;
    /// In the grid's own pixels: how far uneven scale swells round pieces, and that with the
    /// farthest that a tile reaches beyond its cell.
    float swelling_ = 0;
    float overhang_ = 0;
};

}  // namespace thud::detail
