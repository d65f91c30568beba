#include "figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <thud/limits.hpp>

namespace thud::files::tiled {
namespace {

using Kind = Figure::Kind;
using Points = std::vector<Vec2>;

/// In pixels: how far a chord may stray from its curve, and what is too thin to have an area.
constexpr float curve_tolerance = 0.1F;
constexpr float thinnest = 2 * limits::min_size;
constexpr float most_chords_in_quarter = 32;

float stretch_of(const Affine& map) {
    return std::max(length(map.x_axis), length(map.y_axis));
}

bool keeps_circles(const Affine& map) {
    const float tolerance = 1e-4F * stretch_of(map);
    const Vec2 turned = perpendicular(map.x_axis);
    return std::min(length(map.y_axis - turned), length(map.y_axis + turned)) <= tolerance;
}

/// A box of `size` whose corners are quarters of an ellipse with these `radii`.
Points rounded_outline(Vec2 size, Vec2 radii, float stretch) {
    const float quarter = std::numbers::pi_v<float> / 2;
    const float needed = quarter * std::sqrt(max_norm(radii) * stretch / (8 * curve_tolerance));
    const int chords =
        static_cast<int>(std::clamp(std::ceil(needed), 2.0F, most_chords_in_quarter));
    const Vec2 straight = size / 2 - radii;
    Points points;
    int turn = 0;
    for (const Vec2 side : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
        const Vec2 center = size / 2 + multiply_each(straight, side);
        for (int i = 0; i <= chords; ++i) {
            const Rotation way = degrees(turn + 90.0 * i / chords).rotation();
            points.push_back(center + multiply_each(radii, {way.cos, way.sin}));
        }
        turn += 90;
    }
    return points;
}

Points outline_of(const Figure& figure, float stretch) {
    const Vec2 size = figure.size;
    if (figure.kind == Kind::point) return {{}};
    if (figure.kind == Kind::rectangle) return {{}, {size.x, 0}, size, {0, size.y}};
    const float radius = std::min(size.x, size.y) / 2;
    return rounded_outline(size, figure.kind == Kind::ellipse ? size / 2 : Vec2{radius, radius},
                           stretch);
}

Vec2 farthest_from(const Points& points, Vec2 start) {
    return std::ranges::max(points, {}, [&](Vec2 point) { return length_squared(point - start); });
}

Shape shape_through(const Points& points, bool filled) {
    const Vec2 a = farthest_from(points, points.front());
    const Vec2 b = farthest_from(points, a);
    if (length(b - a) < 2 * thinnest) return Shape::point(a);
    const Vec2 along = normalized(b - a);
    const auto off_the_line = [&](Vec2 point) {
        return std::abs(cross(along, point - a)) > thinnest;
    };
    if (std::ranges::none_of(points, off_the_line)) return Shape::segment(b, a);
    return filled ? Shape::polygon(points) : Shape::chain(points);
}

/// The exact shape, for a figure that stays a box, a circle or a capsule.
std::optional<Shape> primitive_of(const Figure& figure, const Affine& map) {
    const Vec2 size = figure.size;
    const float radius = std::min(size.x, size.y) / 2;
    if (radius * std::min(length(map.x_axis), length(map.y_axis)) < thinnest) return std::nullopt;
    const Vec2 center = map_point(map, size / 2);
    if (figure.kind == Kind::rectangle) {
        const bool upright = map.x_axis.x * map.x_axis.y == 0 && map.y_axis.x * map.y_axis.y == 0;
        if (!upright) return std::nullopt;
        return Shape::box(abs_each(map_vector(map, size))).moved(center);
    }
    if ((figure.kind != Kind::ellipse && figure.kind != Kind::capsule) || !keeps_circles(map)) {
        return std::nullopt;
    }
    const Vec2 half = map_vector(map, size / 2 - Vec2{radius, radius});
    if (length(half) < thinnest) return Shape::circle(radius * stretch_of(map)).moved(center);
    if (figure.kind == Kind::ellipse) return std::nullopt;
    return Shape::capsule(center - half, center + half, radius * stretch_of(map));
}

}  // namespace

// Tiled lets a polygon cross itself. That has no inside to speak of, but its edges still stop
// things.
Shape ShapeMaker::draw(const Figure& figure, const Origin& origin) {
    if (figure.kind != Kind::polygon) return shape_through(*figure.points, false);
    try {
        return shape_through(*figure.points, true);
    } catch (const Error& error) {
        Shape outline = Shape::chain(*figure.points, true);
        warnings_.add("polygon",
                      origin.text() + ": " + error.what() + "; only its outline collides");
        return outline;
    }
}

Shape ShapeMaker::make(const Figure& figure, const Affine& map, const Origin& origin) {
    if (const Vec2 corner = min_each(figure.size, {}); corner != Vec2{} && !figure.points) {
        return make({figure.kind, abs_each(figure.size)}, map * Affine::moving(corner), origin);
    }
    points_.add(figure.points ? figure.points->size() : 1, origin);
    if (figure.kind == Kind::text || figure.lacks_points()) return {};
    if (figure.points) {
        return origin.blame([&] {
            Shape& drawn = drawn_[figure.points.get()];
            if (drawn.is_empty()) drawn = draw(figure, origin);
            return drawn.transformed(map);
        });
    }
    if (const auto exact = origin.blame([&] { return primitive_of(figure, map); })) return *exact;
    Points outline = outline_of(figure, stretch_of(map));
    points_.add(outline.size(), origin);
    for (Vec2& point : outline) point = map_point(map, point);
    return origin.blame([&] { return shape_through(outline, true); });
}

}  // namespace thud::files::tiled
