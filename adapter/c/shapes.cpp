// Shapes, masks and tile grids, and the tests of two shapes.

#include <array>
#include <cmath>

#include <thud/pair_tests.hpp>
#include <thud/pixel_mask.hpp>
#include <thud/tile_grid.hpp>

#include "c/handle_table.hpp"
#include "c/values.hpp"

#ifdef THUD_HAS_FILES
#include <thud/mask_file.hpp>
#endif

namespace thud::c {
namespace {

enum class ShapeKind : std::uint8_t { none, circle, box, rect, point, segment, capsule, stored };

constinit HandleTable<Shape> stored_shapes{"the shape"};

ThudShape plain_shape(ShapeKind kind, ThudVec2 a, ThudVec2 b = {}, float radius = 0) {
    return {static_cast<std::int32_t>(kind), {a.x, a.y, b.x, b.y, radius}, 0, 0};
}

/// The shape of `make_mask(options)`.
template <class MakeMask>
Shape mask_shape(const ThudMaskOptions* given, const MakeMask& make_mask) {
    if (given == nullptr) return make_mask(MaskOptions{});
    const ThudMaskOptions& c = definition(given, "the options", "thud_default_mask_options");
    MaskOptions options{.threshold = c.threshold,
                        .stride = c.stride,
                        .y_axis = choice(c.y_axis, YAxis::up, "y_axis")};
    if (c.width != 0 || c.height != 0) options.region = PixelRect{c.x, c.y, c.width, c.height};
    const PixelMask mask = make_mask(options);
    return if_set(c.outline) ? mask.outline(c.outline) : mask.shape();
}

/// By the value of a cell.
std::array<Tile, 256> tile_palette(std::span<const ThudShape> shapes) {
    std::array<Tile, 256> palette;
    for (std::size_t value = 1; value < palette.size(); ++value) {
        const Shape shape = value <= shapes.size() ? from_c(shapes[value - 1]) : Shape{};
        palette[value] = shape.is_empty() ? Tile::solid() : Tile::shaped(shape);
    }
    return palette;
}

PosedShape posed(const ThudShape& shape, ThudPose pose) {
    return {from_c(shape), from_c(pose)};
}

}  // namespace

Pose from_c(ThudPose pose) {
    if (!std::isfinite(pose.angle))
        throw Error("the pose's angle must be finite, but is " + std::to_string(pose.angle));
    return {from_c(pose.position), degrees(pose.angle).rotation()};
}

Shape from_c(const ThudShape& shape) {
    const Vec2 a{shape.numbers[0], shape.numbers[1]};
    const Vec2 b{shape.numbers[2], shape.numbers[3]};
    const float radius = shape.numbers[4];
    switch (choice(shape.kind, ShapeKind::stored, "the shape's kind")) {
        case ShapeKind::circle:
            return Shape::circle(radius);
        case ShapeKind::box:
            return Shape::box(a);
        case ShapeKind::rect:
            return Rect{a, b};
        case ShapeKind::point:
            return Shape::point(a);
        case ShapeKind::segment:
            return Shape::segment(a, b);
        case ShapeKind::capsule:
            return Shape::capsule(a, b, radius);
        case ShapeKind::stored:
            return stored_shapes.at(shape);
        case ShapeKind::none:
            break;
    }
    return {};
}

void store(const Shape& shape, ThudShape* result) {
    ThudShape& stored = out(result);
    stored = stored_shapes.add<ThudShape>(std::make_unique<Shape>(shape));
    stored.kind = static_cast<std::int32_t>(ShapeKind::stored);
}

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudVec2 thud_vec2(float x, float y) {
    return {x, y};
}

ThudShape thud_circle(float radius) {
    return plain_shape(ShapeKind::circle, {}, {}, radius);
}

ThudShape thud_box(float width, float height) {
    return plain_shape(ShapeKind::box, {width, height});
}

ThudShape thud_rect(float x, float y, float width, float height) {
    return plain_shape(ShapeKind::rect, {x, y}, {width, height});
}

ThudShape thud_point(ThudVec2 at) {
    return plain_shape(ShapeKind::point, at);
}

ThudShape thud_segment(ThudVec2 a, ThudVec2 b) {
    return plain_shape(ShapeKind::segment, a, b);
}

ThudShape thud_capsule(ThudVec2 a, ThudVec2 b, float radius) {
    return plain_shape(ShapeKind::capsule, a, b, radius);
}

ThudStatus thud_shape_destroy(ThudShape shape) {
    return call([&] {
        if (shape.kind == static_cast<std::int32_t>(ShapeKind::stored)) stored_shapes.remove(shape);
    });
}

ThudStatus thud_shape_polygon(const ThudVec2* points, size_t count, ThudShape* shape) {
    return call([&] { store(Shape::polygon(all_from_c(points, count, "points")), shape); });
}

ThudStatus thud_shape_polygon_with_holes(const ThudVec2* points, const size_t* ring_sizes,
                                         size_t ring_count, ThudShape* shape) {
    return call([&] {
        std::vector<std::vector<Vec2>> rings;
        for (const std::size_t size : array(ring_sizes, ring_count, "ring_sizes")) {
            rings.push_back(all_from_c(points, size, "points"));
            points += size;
        }
        store(Shape::polygon_with_holes(rings), shape);
    });
}

ThudStatus thud_shape_chain(const ThudVec2* points, size_t count, bool closed, ThudShape* shape) {
    return call([&] { store(Shape::chain(all_from_c(points, count, "points"), closed), shape); });
}

ThudStatus thud_shape_compound(const ThudShape* parts, size_t count, ThudShape* shape) {
    return call([&] { store(Shape::compound(all_from_c(parts, count, "parts")), shape); });
}

ThudStatus thud_shape_transformed(ThudShape source, ThudVec2 scale, ThudPose pose,
                                  ThudShape* shape) {
    return call([&] {
        store(from_c(source)
                  .scaled(from_c(scale))
                  .rotated(degrees(pose.angle))
                  .moved(from_c(pose.position)),
              shape);
    });
}

ThudStatus thud_shape_anchored(ThudShape source, ThudVec2 anchor, ThudShape* shape) {
    return call([&] { store(from_c(source).anchored(from_c(anchor)), shape); });
}

ThudStatus thud_shape_bounds(ThudShape shape, ThudPose pose, ThudBounds* bounds) {
    return call([&] {
        const PosedShape checked = posed(shape, pose);
        out(bounds) = to_c(checked.shape().bounds(checked.pose()));
    });
}

ThudStatus thud_shape_area(ThudShape shape, float* area) {
    return call([&] { out(area) = from_c(shape).area(); });
}

ThudMaskOptions thud_default_mask_options() {
    ThudMaskOptions options{};
    options.version = struct_version;
    options.threshold = MaskOptions{}.threshold;
    options.outline = THUD_UNSET;
    return options;
}

ThudStatus thud_shape_mask(const void* pixels, int32_t width, int32_t height,
                           const ThudMaskOptions* options, ThudShape* shape) {
    return call([&] {
        required(pixels, "pixels");
        const auto read = [&](const MaskOptions& how) {
            return PixelMask::from_rgba(pixels, width, height, how);
        };
        store(mask_shape(options, read), shape);
    });
}

ThudStatus thud_shape_load_mask(const char* png_path, const ThudMaskOptions* options,
                                ThudShape* shape) {
    return call([&] {
        required(png_path, "the path");
        const auto read = [&]([[maybe_unused]] const MaskOptions& how) -> PixelMask {
#ifdef THUD_HAS_FILES
            return load_mask(png_path, how);
#else
            fail_without_files();
#endif
        };
        store(mask_shape(options, read), shape);
    });
}

ThudStatus thud_shape_tiles(const uint8_t* cells, int32_t columns, int32_t rows, ThudVec2 cell_size,
                            const ThudShape* tiles, size_t tile_count, ThudShape* shape) {
    return call([&] {
        const std::uint8_t* cell = required(cells, "cells");
        const std::array palette = tile_palette(array(tiles, tile_count, "tiles"));
        TileGrid grid{columns, rows, from_c(cell_size)};
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column, ++cell) {
                if (*cell != 0) grid.set({column, row}, palette[*cell]);
            }
        }
        store(grid, shape);
    });
}

ThudStatus thud_pair_overlaps(ThudShape a, ThudPose pose_a, ThudShape b, ThudPose pose_b,
                              bool* overlaps) {
    return call([&] { out(overlaps) = thud::overlaps(posed(a, pose_a), posed(b, pose_b)); });
}

ThudStatus thud_pair_contact(ThudShape a, ThudPose pose_a, ThudShape b, ThudPose pose_b,
                             bool* overlaps, ThudContact* contact) {
    return call([&] {
        const std::optional<Contact> found = thud::contact(posed(a, pose_a), posed(b, pose_b));
        const Contact where = found.value_or(Contact{});
        bool& overlapping = out(overlaps);
        out(contact) = {{}, {}, to_c(where.point), to_c(where.normal), where.depth, {}};
        overlapping = found.has_value();
    });
}

ThudStatus thud_pair_separate(ThudShape a, ThudPose pose_a, ThudShape b, ThudPose pose_b,
                              ThudVec2* move) {
    return call([&] { out(move) = to_c(separate(posed(a, pose_a), posed(b, pose_b))); });
}

ThudStatus thud_pair_closest_points(ThudShape a, ThudPose pose_a, ThudShape b, ThudPose pose_b,
                                    ThudClosestPoints* points) {
    return call([&] {
        const auto found = closest_points(posed(a, pose_a), posed(b, pose_b));
        if (!found) throw Error("an empty shape has no closest point");
        out(points) = {to_c(found->on_a), to_c(found->on_b), found->distance};
    });
}
