#include "figures.hpp"

#include <limits>

#include <thud/pixel_mask.hpp>

namespace thud::test {
namespace {

struct Spot {
    double x;
    double y;
};

struct Stroke {
    Spot from;
    Spot to;
};

std::vector<Stroke> strokes_of(const FigurePart& part, const Pose& pose, Spot shift) {
    const auto place = [&](Vec2 v) {
        const double cos = pose.rotation.cos;
        const double sin = pose.rotation.sin;
        return Spot{shift.x + pose.position.x + cos * v.x - sin * v.y,
                    shift.y + pose.position.y + sin * v.x + cos * v.y};
    };
    std::vector<Stroke> strokes;
    for (const std::vector<Vec2>& line : part.lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            strokes.push_back({place(line[i - 1]), place(line[i])});
        }
        if (part.filled) strokes.push_back({place(line.back()), place(line.front())});
    }
    return strokes;
}

double side_of(const Stroke& s, Spot p) {
    return (s.to.x - s.from.x) * (p.y - s.from.y) - (s.to.y - s.from.y) * (p.x - s.from.x);
}

double distance_to(const Stroke& s, Spot p) {
    const Spot along{s.to.x - s.from.x, s.to.y - s.from.y};
    const Spot offset{p.x - s.from.x, p.y - s.from.y};
    const double span = along.x * along.x + along.y * along.y;
    const double reach = offset.x * along.x + offset.y * along.y;
    const double t = reach <= 0 ? 0 : std::min(reach / span, 1.0);
    const Spot rest{offset.x - t * along.x, offset.y - t * along.y};
    return std::sqrt(rest.x * rest.x + rest.y * rest.y);
}

bool encloses_any(const std::vector<Stroke>& rings, const std::vector<Stroke>& others) {
    for (const Stroke& other : others) {
        const Spot p = other.from;
        bool inside = false;
        for (const Stroke& s : rings) {
            const bool spans = (s.from.y > p.y) != (s.to.y > p.y);
            if (spans && (side_of(s, p) > 0) == (s.to.y > s.from.y)) inside = !inside;
        }
        if (inside) return true;
    }
    return false;
}

bool any_cross(const std::vector<Stroke>& a, const std::vector<Stroke>& b) {
    for (const Stroke& s : a) {
        for (const Stroke& t : b) {
            if (side_of(s, t.from) * side_of(s, t.to) < 0 &&
                side_of(t, s.from) * side_of(t, s.to) < 0) {
                return true;
            }
        }
    }
    return false;
}

double nearest_end(const std::vector<Stroke>& strokes, const std::vector<Stroke>& ends) {
    double least = std::numeric_limits<double>::max();
    for (const Stroke& s : strokes) {
        for (const Stroke& t : ends) {
            least = std::min(least, std::min(distance_to(s, t.from), distance_to(s, t.to)));
        }
    }
    return least;
}

double shifted_distance(const Figure& a, const Figure& b, Spot shift) {
    double least = std::numeric_limits<double>::max();
    for (const FigurePart& part_a : a.parts) {
        for (const FigurePart& part_b : b.parts) {
            const std::vector<Stroke> first = strokes_of(part_a, a.pose, {});
            const std::vector<Stroke> second = strokes_of(part_b, b.pose, shift);
            if (any_cross(first, second) || (part_a.filled && encloses_any(first, second)) ||
                (part_b.filled && encloses_any(second, first))) {
                return 0;
            }
            const double cores = std::min(nearest_end(first, second), nearest_end(second, first));
            least = std::min(least, cores - part_a.radius - part_b.radius);
        }
    }
    return least;
}

Figure round_figure(const Shape& shape, Vec2 a, Vec2 b, float radius) {
    return {shape, {{{{a, b}}, false, radius}}};
}

Figure filled_figure(const Shape& shape, const std::vector<std::vector<Vec2>>& rings) {
    return {shape, {{rings, true}}};
}

Figure polygon_figure(const std::vector<Vec2>& outline) {
    return filled_figure(Shape::polygon(outline), {outline});
}

}  // namespace

Figure Figure::moved(Vec2 offset) const {
    return {shape, parts, {pose.position + offset, pose.rotation}};
}

double distance_between(const Figure& a, const Figure& b) {
    return shifted_distance(a, b, {});
}

bool meet_all_round(const Figure& a, const Figure& b, double depth, int directions) {
    for (int i = 0; i < directions; ++i) {
        const double angle = 2 * std::numbers::pi * i / directions;
        const Spot shift{depth * std::cos(angle), depth * std::sin(angle)};
        if (shifted_distance(a, b, shift) > 0) return false;
    }
    return true;
}

std::optional<bool> clear_answer(const Figure& a, const Figure& b, double band) {
    const double distance = distance_between(a, b);
    if (distance > band) return false;
    if (distance <= 0 && meet_all_round(a, b, band, 8)) return true;
    return std::nullopt;
}

Figure figure_of(Vec2 point) {
    return round_figure(Shape::point(point), point, point, 0);
}

Figure figure_of(const Segment& segment) {
    return round_figure(segment, segment.a, segment.b, 0);
}

Figure figure_of(const Circle& circle) {
    return round_figure(circle, circle.center, circle.center, circle.radius);
}

Figure figure_of(const Capsule& capsule) {
    return round_figure(capsule, capsule.a, capsule.b, capsule.radius);
}

Figure figure_of(const Rect& rect) {
    const Vec2 start = rect.position;
    const Vec2 end = start + rect.size;
    return filled_figure(rect, {{start, {end.x, start.y}, end, {start.x, end.y}}});
}

Figure figure_of(const RotatedRect& rect) {
    const Vec2 x = rotate(rect.rotation, {rect.size.x / 2, 0});
    const Vec2 y = rotate(rect.rotation, {0, rect.size.y / 2});
    const Vec2 center = rect.center;
    return filled_figure(rect, {{center - x - y, center + x - y, center + x + y, center - x + y}});
}

float FigureMaker::between(float low, float high) {
    return low + (high - low) * static_cast<float>(random_() % 1000000) / 1e6F;
}

std::vector<Vec2> FigureMaker::star(int count, float least_radius, float most_radius) {
    std::vector<Vec2> points;
    const double winding = between(-1, 1) < 0 ? -360 : 360;
    for (int i = 0; i < count; ++i) {
        const Angle angle = degrees(winding * (i + double{between(0, 0.4F)}) / count);
        points.push_back(rotate(angle.rotation(), {between(least_radius, most_radius), 0}));
    }
    return points;
}

Figure FigureMaker::mask() {
    constexpr int side = 4;
    const Vec2 scale{-between(3, 12), between(3, 12)};
    std::vector<std::uint8_t> rgba;
    std::vector<std::vector<Vec2>> squares;
    for (int pixel = 0; pixel < side * side; ++pixel) {
        const bool solid = pixel == 0 || between(0, 1) < 0.4F;
        rgba.insert(rgba.end(), 4, solid ? 255 : 0);
        if (!solid) continue;
        const int row = pixel / side;
        const Vec2 corner{static_cast<float>(pixel % side) - 2, static_cast<float>(row) - 2};
        squares.push_back(figure_of(Rect{multiply_each(corner, scale), scale}).parts[0].lines[0]);
    }
    return filled_figure(PixelMask::from_rgba(rgba, side, side).shape().scaled(scale), squares);
}

Figure FigureMaker::unposed(std::size_t kind) {
    const std::string_view name = kinds.at(kind);
    if (name == "point") return figure_of(within(5));
    if (name == "segment") return figure_of(Segment{within(30), within(30)});
    if (name == "circle") return figure_of(Circle{within(5), between(1, 20)});
    if (name == "capsule") return figure_of(Capsule{within(20), within(20), between(1, 10)});
    if (name == "box") {
        return figure_of(RotatedRect{within(5), {between(1, 50), between(1, 30)}, turn()});
    }
    if (name == "polygon" || name == "many-sided") {
        const int count = static_cast<int>(name == "polygon" ? between(3, 9) : between(9, 18));
        return polygon_figure(star(count, 20, 20));
    }
    if (name == "concave") return polygon_figure(star(12, 5, 30));
    if (name == "with holes") {
        const std::vector<std::vector<Vec2>> rings{star(7, 24, 30), star(5, 14, 18), star(3, 3, 6)};
        return filled_figure(Shape::polygon_with_holes(rings), rings);
    }
    if (name == "chain") {
        const std::vector<Vec2> points{within(25), within(25), within(25), within(25), within(25)};
        return {Shape::chain(points), {{{points}}}};
    }
    if (name == "mask") return mask();
    const Figure ball = figure_of(Circle{within(20), between(2, 9)});
    const Figure bar = figure_of(Rect{within(15), within(25)});
    const Figure rough = between(0, 1) < 0.5F ? mask() : polygon_figure(star(6, 3, 15));
    return {Shape::compound({ball.shape, Shape::compound({bar.shape, rough.shape})}),
            {ball.parts[0], bar.parts[0], rough.parts[0]}};
}

Figure FigureMaker::make(std::size_t kind, Vec2 center) {
    Figure figure = unposed(kind);
    figure.pose = {center + within(20), turn()};
    return figure;
}

}  // namespace thud::test
