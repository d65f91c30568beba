#include "laws/kit/figures.hpp"

#include <thud/pixel_mask.hpp>
#include <thud/tile_grid.hpp>

namespace thud::laws {
namespace {

std::string table_of(const std::string& type, const std::string& keys) {
    return "{ type = \"" + type + "\", " + keys + " }";
}

std::string rings_table(const std::vector<std::vector<Vec2>>& rings) {
    std::string text;
    for (const auto& ring : rings) text += (text.empty() ? "" : ", ") + text_of(ring);
    return table_of("polygon", "rings = [" + text + "]");
}

/// Every other corner is drawn in to `dent` of the radius.
Figure star(int corners, float radius, float dent) {
    std::vector<Vec2> points;
    for (int i = 0; i < corners; ++i) {
        const float reach = i % 2 == 0 ? radius : radius * dent;
        points.push_back(rotate(degrees(360.0 * i / corners).rotation(), {reach, 0}));
    }
    return polygon({points});
}

}  // namespace

Figure circle(float radius) {
    return {Shape::circle(radius), table_of("circle", "radius = " + text_of(radius))};
}

Figure box(Vec2 size, Vec2 offset) {
    return {Shape::box(size).moved(offset),
            table_of("box", "size = " + text_of(size) + ", offset = " + text_of(offset))};
}

Figure capsule(Vec2 a, Vec2 b, float radius) {
    const std::string points = "points = " + text_of(std::vector{a, b});
    if (radius == 0) return {Shape::segment(a, b), table_of("segment", points)};
    return {Shape::capsule(a, b, radius),
            table_of("capsule", points + ", radius = " + text_of(radius))};
}

Figure polygon(const std::vector<std::vector<Vec2>>& rings) {
    return {Shape::polygon_with_holes(rings), rings_table(rings)};
}

Figure chain(const std::vector<Vec2>& points, bool closed) {
    return {Shape::chain(points, closed),
            table_of("chain", "points = " + text_of(points) + (closed ? ", closed = true" : ""))};
}

Figure compound(const std::vector<Figure>& parts) {
    std::vector<Shape> shapes;
    std::string text;
    for (const Figure& part : parts) {
        shapes.push_back(part.shape);
        text += (text.empty() ? "" : ", ") + part.toml;
    }
    return {Shape::compound(shapes), "[" + text + "]"};
}

Figure tiles(const std::vector<std::string>& rows, Vec2 cell) {
    std::string text;
    for (const std::string& row : rows) text += (text.empty() ? "\"" : ", \"") + row + "\"";
    return {TileGrid::from_rows(rows, cell).shape().anchored({0.5F, 0.5F}),
            table_of("tiles", "size = " + text_of(cell) + ", rows = [" + text + "]")};
}

// A scene file holds no pixels, so it gets the outline that a solid mask pushes with.
Figure mask(const std::vector<std::string>& rows, Vec2 pixel) {
    std::vector<std::uint8_t> rgba;
    for (const std::string& row : rows) {
        for (const char each : row) rgba.insert(rgba.end(), 4, each == '#' ? 255 : 0);
    }
    const PixelMask bits =
        PixelMask::from_rgba(rgba, static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    std::vector<std::vector<Vec2>> rings;
    for (const OutlineRing& ring : bits.rings()) {
        for (Vec2& point : rings.emplace_back(ring.points)) point = multiply_each(point, pixel);
    }
    return {bits.shape().scaled(pixel), rings_table(rings)};
}

Figure any_convex(Dice& dice, float size) {
    const float slimness = dice.scale(1, 10);
    switch (dice.whole(0, 3)) {
        case 0:
            return circle(size / 2);
        case 1:
            return box(normalized({slimness, 1}) * size);
        case 2: {
            const float radius = size / (2.5F * slimness);
            return capsule({radius - size / 2, 0}, {size / 2 - radius, 0}, radius);
        }
        default:
            return star(dice.whole(3, 10), size / 2, 1);
    }
}

Figure any_solid(Dice& dice, float size) {
    switch (dice.whole(0, 7)) {
        case 0:
            return star(2 * dice.whole(3, 5), size / 2, 0.4F);
        case 1:
            return compound(
                {box(Vec2{0.7F, 0.15F} * size), box(Vec2{0.2F, 0.4F} * size, {0.3F * size, 0})});
        default:
            return any_convex(dice, size);
    }
}

Figure any_figure(Dice& dice, float size) {
    switch (dice.whole(0, 15)) {
        case 0:
            return {Shape::point(), "{ type = \"point\" }"};
        case 1:
            return capsule({-size / 2, 0}, {size / 2, 0}, 0);
        case 2:
            return mask({"..####..", ".######.", "########", "########", "########", "##....##"},
                        Vec2{size, size} / 10);
        default:
            return any_solid(dice, size);
    }
}

}  // namespace thud::laws
