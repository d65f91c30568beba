#include "codec/shape_codec.hpp"
#include "masks/image_frame.hpp"
#include "masks/mask_data.hpp"
#include "shapes/recipe.hpp"
#include "tiles/tile_geometry.hpp"

namespace thud {
namespace detail {
namespace {

void write_points(Writer& out, std::span<const Vec2> points) {
    out(std::vector<Vec2>(points.begin(), points.end()));
}

void write(Writer& out, const Primitive& shape) {
    switch (shape.kind) {
        case Primitive::Kind::none:
            return out(ShapeCode::empty);
        case Primitive::Kind::circle:
            return out(ShapeCode::circle, shape.first, shape.radius);
        case Primitive::Kind::capsule:
            return out(ShapeCode::capsule, shape.first, shape.second, shape.radius);
        case Primitive::Kind::box:
            return out(ShapeCode::box, shape.first, shape.second, shape.rotation);
    }
}

void write(Writer& out, const Recipe::ConvexOutline& outline) {
    out(ShapeCode::convex);
    write_points(out, outline.points);
}

void write(Writer& out, const Recipe::ConcavePieces& polygon) {
    out(ShapeCode::concave, static_cast<std::uint32_t>(polygon.pieces.size()));
    for (const Convex& piece : polygon.pieces) write_points(out, piece.view().vertices);
}

void write(Writer& out, const Recipe::Parts& compound) {
    out(ShapeCode::compound, static_cast<std::uint32_t>(compound.parts.size()));
    for (const Shape& part : compound.parts) out(part);
}

void write(Writer& out, const Recipe::Framed& framed) {
    out(ShapeCode::framed, framed.frame->half_size, framed.frame->placement, *framed.shape);
}

void write(Writer& out, const Recipe::Mask& mask) {
    auto& numbers = out.context.pixel_numbers;
    const auto [entry, is_new] =
        numbers.emplace(mask.pixels, static_cast<std::uint32_t>(numbers.size()));
    out(ShapeCode::mask, mask.placement, entry->second);
    if (!is_new) return;
    const BitGrid& bits = mask.pixels->bits();
    out(bits.width(), bits.height(), mask.pixels->centering().y_axis.y < 0);
    for (int y = 0; y < bits.height(); ++y) {
        for (int x = 0; x < bits.width(); x += 8) {
            out(static_cast<std::uint8_t>(bits.word_at(x, y)));
        }
    }
}

// A shaped tile is written where the grid first has it, and by its number after that.
void write_chunk(Writer& out, const TileChunk& chunk,
                 std::unordered_map<const TileShape*, std::uint32_t>& numbers) {
    out(chunk.solid, chunk.shaped);
    for (const std::shared_ptr<const TileShape>& tile : chunk.shapes) {
        if (!tile) continue;
        const auto [entry, is_new] =
            numbers.emplace(tile.get(), static_cast<std::uint32_t>(numbers.size()));
        out(entry->second);
        if (is_new) out(tile->shape);
    }
}

void write(Writer& out, const Recipe::Tiles& recipe) {
    const TileGeometry& tiles = *recipe.tiles;
    const TileGrid& grid = tiles.grid();
    const TileGeometry::Reach reach = tiles.reach();
    std::vector<std::uint32_t> used;
    for (std::uint32_t chunk = 0; chunk < tiles.chunk_count(); ++chunk) {
        const TileChunk* cells = tiles.chunk(chunk);
        if (cells != nullptr && !cells->occupied.is_empty()) used.push_back(chunk);
    }
    out(ShapeCode::tiles, grid.columns(), grid.rows(), grid.cell_size(), tiles.placement(),
        reach.overhang, reach.largest_radius, used);
    std::unordered_map<const TileShape*, std::uint32_t> numbers;
    for (const std::uint32_t chunk : used) write_chunk(out, *tiles.chunk(chunk), numbers);
}

}  // namespace
}  // namespace detail

void bytes::transfer(detail::Writer& out, Shape& shape) {
    const detail::Geometry* geometry = detail::ShapeAccess::geometry(shape);
    if (geometry == nullptr) return detail::write(out, detail::ShapeAccess::primitive(shape));
    auto& numbers = out.context.shape_numbers;
    if (const auto known = numbers.find(geometry); known != numbers.end()) {
        return out(detail::ShapeCode::repeat, known->second);
    }
    std::visit([&](const auto& from) { detail::write(out, from); }, geometry->recipe().from);
    numbers.emplace(geometry, static_cast<std::uint32_t>(numbers.size()));
    out.context.kept.push_back(shape);
}

}  // namespace thud
