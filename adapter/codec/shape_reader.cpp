#include <algorithm>

#include "codec/shape_codec.hpp"
#include "masks/image_frame.hpp"
#include "masks/mask_geometry.hpp"
#include "masks/mask_options.hpp"
#include "shapes/convex_polygon.hpp"
#include "shapes/recipe.hpp"
#include "support/checks.hpp"
#include "support/counts.hpp"
#include "tiles/tile_geometry.hpp"

namespace thud {
namespace detail {
namespace {

using bytes::require;
using ShapeEntry = ReadContext::Entry;

// An image's frame is a level here, and not in the limit.
constexpr int deepest_nesting = limits::shape_nesting + 100;

ShapeEntry read_shape(Reader& in, int level);

Vec2 read_point(Reader& in) {
    const auto point = in.next<Vec2>();
    check_point("a shape's point", point);
    return point;
}

Shape read_circle(Reader& in) {
    const Vec2 center = read_point(in);
    const auto radius = in.next<float>();
    if (radius != 0) check_size("radius", radius);
    return ShapeAccess::make({.first = center, .radius = radius, .kind = Primitive::Kind::circle});
}

Shape read_capsule(Reader& in) {
    const Vec2 a = read_point(in);
    const Vec2 b = read_point(in);
    const auto radius = in.next<float>();
    return radius == 0 ? Shape::segment(a, b) : Shape::capsule(a, b, radius);
}

Shape read_box(Reader& in) {
    Primitive box{.first = read_point(in), .kind = Primitive::Kind::box};
    in(box.second, box.rotation);
    check_size("a box's width", 2 * box.second.x);
    check_size("a box's height", 2 * box.second.y);
    return ShapeAccess::make(box);
}

std::vector<Vec2> read_convex_outline(Reader& in) {
    auto outline = in.next<std::vector<Vec2>>();
    for (const Vec2 point : outline) check_point("a polygon's points", point);
    std::vector<Vec2> oriented = outline;
    require(orient_if_convex(oriented) && oriented == outline, "a convex polygon is not convex");
    require(without_needless_points(outline).size() >= 3, "a polygon has no area");
    require(std::ranges::adjacent_find(outline) == outline.end() && outline[0] != outline.back(),
            "a polygon repeats a point");
    return outline;
}

ShapeEntry read_concave(Reader& in) {
    std::vector<Convex> pieces;
    for (std::uint32_t left = in.count(); left > 0; --left) {
        std::vector<Vec2> outline = read_convex_outline(in);
        require(outline.size() <= Convex::max_vertices, "a piece has too many points");
        pieces.push_back(engine_sized_pieces(std::move(outline)).front());
    }
    require(!pieces.empty(), "a polygon has no pieces");
    return {concave_polygon(std::move(pieces))};
}

/// Counts what it reads toward `whole`.
Shape read_part(Reader& in, int level, ShapeEntry& whole) {
    const ShapeEntry part = read_shape(in, level + 1);
    require(!part.shape.is_empty(), "a part of a shape is empty");
    whole.depth = std::max(whole.depth, part.depth + 1);
    require(whole.depth <= deepest_nesting, "shapes are nested too deeply");
    return part.shape;
}

ShapeEntry read_compound(Reader& in, int level) {
    ShapeEntry whole;
    std::vector<Shape> parts;
    for (std::uint32_t left = in.count(); left > 0; --left) {
        parts.push_back(read_part(in, level, whole));
    }
    whole.shape = Shape::compound(parts);
    return whole;
}

ShapeEntry read_framed(Reader& in, int level) {
    ImageFrame frame{read_point(in), in.next<Affine>()};
    check_within("an image's frame", frame.bounds().size(), 1e3F * limits::coordinate);
    ShapeEntry whole;
    whole.shape = framed(read_part(in, level, whole), frame);
    return whole;
}

std::shared_ptr<const MaskData> read_pixels(Reader& in) {
    int width = 0;
    int height = 0;
    bool y_up = false;
    in(width, height, y_up);
    static_cast<void>(checked_region(width, height, {}));
    const std::size_t row_bytes = (static_cast<std::size_t>(width) + 7) / 8;
    const std::span<const std::byte> rows = in.take(row_bytes * height);
    BitGrid bits(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if ((rows[y * row_bytes + x / 8] >> (x % 8) & std::byte{1}) != std::byte{}) {
                bits.set(x, y);
            }
        }
    }
    return std::make_shared<MaskData>(std::move(bits), y_up ? YAxis::up : YAxis::down);
}

Shape read_mask(Reader& in) {
    const auto placement = in.next<Affine>();
    const auto number = in.next<std::uint32_t>();
    auto& known = in.context.pixels;
    require(number <= known.size(), "a mask names pixels that are not there");
    if (number == known.size()) known.push_back(read_pixels(in));
    return mask_shape(known[number]).transformed(placement);
}

class GridReader {
public:
    GridReader(Reader& in, int level) : in_(in), level_(level) {}

    ShapeEntry read() {
        int columns = 0;
        int rows = 0;
        Vec2 cell_size;
        Affine placement;
        TileGeometry::Reach reach;
        std::vector<std::uint32_t> used;
        in_(columns, rows, cell_size, placement, reach.overhang, reach.largest_radius, used);
        check_range("a tile's overhang", reach.overhang, 0, 4 * limits::coordinate);
        check_range("a tile's radius", reach.largest_radius, 0, 4 * limits::coordinate);

        TileGrid grid(columns, rows, cell_size);
        const std::size_t across = (columns + side - 1) / side;
        const std::size_t chunks = across * ((rows + side - 1) / side);
        in_.context.chunks += chunks;
        check_count(in_.context.chunks, limits::snapshot_tile_blocks, "blocks in its tile grids");
        for (const std::uint32_t chunk : used) {
            require(chunk < chunks, "a block of tiles is outside its grid");
            read_chunk(grid, {static_cast<int>(chunk % across) * side,
                              static_cast<int>(chunk / across) * side});
        }
        whole_.shape = TileGeometry::with_reach(std::move(grid), reach).transformed(placement);
        check_count(bulk_of(whole_.shape).pieces, limits::world_pieces, "pieces in a tile grid");
        return whole_;
    }

private:
    static constexpr int side = TileChunk::side;

    void read_chunk(TileGrid& grid, Cell first) {
        TileChunk::Bits solid{};
        TileChunk::Bits shaped{};
        in_(solid, shaped);
        for (int slot = 0; slot < side * side; ++slot) {
            const Cell cell{first.column + slot % side, first.row + slot / side};
            if (TileChunk::has(solid, cell)) grid.set(cell, Tile::solid());
            if (TileChunk::has(shaped, cell)) grid.set(cell, read_tile());
        }
    }

    const Tile& read_tile() {
        const auto number = in_.next<std::uint32_t>();
        require(number <= tiles_.size(), "a cell names a tile that is not there");
        if (number == tiles_.size()) {
            const Shape shape = read_part(in_, level_, whole_);
            in_.context.tile_pieces += bulk_of(shape).pieces;
            check_count(in_.context.tile_pieces, limits::snapshot_tile_pieces,
                        "pieces in its tiles");
            tiles_.push_back(Tile::shaped(shape));
        }
        return tiles_[number];
    }

    Reader& in_;
    int level_;
    ShapeEntry whole_;
    std::vector<Tile> tiles_;
};

ShapeEntry read_shape(Reader& in, int level) {
    require(level <= deepest_nesting, "shapes are nested too deeply");
    std::vector<ShapeEntry>& known = in.context.shapes;
    const auto numbered = [&](ShapeEntry entry) { return known.emplace_back(std::move(entry)); };
    switch (in.next<ShapeCode>()) {
        case ShapeCode::empty:
            break;
        case ShapeCode::circle:
            return {read_circle(in)};
        case ShapeCode::capsule:
            return {read_capsule(in)};
        case ShapeCode::box:
            return {read_box(in)};
        case ShapeCode::repeat: {
            const auto number = in.next<std::uint32_t>();
            require(number < known.size(), "a shape repeats one that is not there");
            return known[number];
        }
        case ShapeCode::convex:
            return numbered({convex_polygon(read_convex_outline(in))});
        case ShapeCode::concave:
            return numbered(read_concave(in));
        case ShapeCode::compound:
            return numbered(read_compound(in, level));
        case ShapeCode::framed:
            return numbered(read_framed(in, level));
        case ShapeCode::mask:
            return numbered({read_mask(in)});
        case ShapeCode::tiles:
            return numbered(GridReader{in, level}.read());
    }
    return {};
}

}  // namespace
}  // namespace detail

void bytes::transfer(detail::Reader& in, Shape& shape) {
    shape = detail::read_shape(in, 0).shape;
}

}  // namespace thud
