#pragma once

#include <memory>
#include <string>
#include <vector>

#include <thud/cell.hpp>
#include <thud/config.hpp>
#include <thud/shape.hpp>

namespace thud {

namespace detail {
struct TileChunk;
struct TileShape;
class TileGeometry;
}  // namespace detail

/// What a cell holds. It is cheap to copy, so make each kind of tile once.
class Tile {
public:
    /// An empty tile.
    Tile() = default;

    [[nodiscard]] static Tile empty() { return {}; }
    /// Fills its cell, and merges with the solid tiles around it.
    [[nodiscard]] static Tile solid();
    /// `shape` is in pixels from the cell's lowest x and y, and may reach beyond the cell. An empty
    /// shape gives an empty tile.
    [[nodiscard]] static Tile shaped(const Shape& shape);

    [[nodiscard]] bool is_empty() const { return !solid_ && !shape_; }
    [[nodiscard]] bool is_solid() const { return solid_; }
    [[nodiscard]] bool is_shaped() const { return shape_ != nullptr; }
    /// Empty unless the tile is shaped.
    [[nodiscard]] Shape shape() const;

    /// A shaped tile equals only its copies.
    friend bool operator==(const Tile&, const Tile&) = default;

private:
    friend struct detail::TileChunk;

    std::shared_ptr<const detail::TileShape> shape_;
    bool solid_ = false;
};

/// A rectangle of tiles, to use as a body's shape. The lowest x and y of cell {0, 0} are at the
/// origin. Copies are independent, and share their memory until they are changed.
class TileGrid {
public:
    static constexpr int max_side = 65'536;
    static constexpr int max_cells = 16'384 * 16'384;

    /// All empty; `cell_size` is in pixels. Throws `Error` for no cells, for more than `max_side`
    /// or `max_cells`, and for sizes beyond `limits`.
    TileGrid(int columns, int rows, Vec2 cell_size);
    /// From text of equal lengths, in which `#` is solid and `.` is empty; throws `Error` for any
    /// other. The first string is the top on screen, so it is the last row if y points up.
    [[nodiscard]] static TileGrid from_rows(const std::vector<std::string>& rows, Vec2 cell_size,
                                            YAxis y_axis = YAxis::down);

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    /// As given, before any scaling of the shape.
    [[nodiscard]] Vec2 cell_size() const { return cell_size_; }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.column >= 0 && cell.column < columns_ && cell.row >= 0 && cell.row < rows_;
    }

    /// Empty outside the grid.
    [[nodiscard]] Tile at(Cell cell) const;
    /// Whether the cell is in the grid and its tile is empty. It takes constant time.
    [[nodiscard]] bool walkable(Cell cell) const;
    /// Throws `Error` outside the grid. For a grid in a world, use `World::set_tile`.
    void set(Cell cell, const Tile& tile);

    /// These two convert between cells and the world, for a body at `pose`. The grid that
    /// `World::tiles` returns allows for how the body's shape was anchored, scaled and turned.
    /// The cell may be outside the grid. A point that is not finite throws `Error`.
    [[nodiscard]] Cell cell_at(Vec2 point, const Pose& pose = {}) const;
    [[nodiscard]] Vec2 center_of(Cell cell, const Pose& pose = {}) const;

    /// The grid as it is now; later changes do not reach the shape.
    [[nodiscard]] Shape shape() const;
    operator Shape() const { return shape(); }  // NOLINT(*-explicit-*): for `.shape = grid`

private:
    friend class detail::TileGeometry;

    [[nodiscard]] std::size_t chunk_of(Cell cell) const;
    [[nodiscard]] int chunk_columns() const;
    [[nodiscard]] Vec2 corner_of(Cell cell) const;
    /// In the grid's own pixels; empty for an empty cell.
    [[nodiscard]] Bounds bounds_at(Cell cell) const;
    void shrink_bounds(Cell cell);

    int columns_;
    int rows_;
    Vec2 cell_size_;
    /// From the grid's own pixels to the frame of its shape, and back.
    Affine to_shape_{};
    Affine to_grid_{};
    /// Row by row; null for one that has never held a tile.
    std::vector<std::shared_ptr<detail::TileChunk>> chunks_;
    /// Of all tiles, in the grid's own pixels.
    Bounds occupied_ = Bounds::empty();
    /// The farthest that any tile has reached beyond its cell, and the largest radius in one.
    float overhang_ = 0;
    float largest_radius_ = 0;
};

}  // namespace thud
