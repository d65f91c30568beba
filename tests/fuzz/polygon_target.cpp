// Polygon decomposition. The input is three bytes of settings, and then two bytes for each point.

#include <algorithm>
#include <array>
#include <cmath>

#include <thud/backends.hpp>
#include <thud/limits.hpp>

#include "fuzz/oracles.hpp"
#include "fuzz/targets.hpp"

namespace thud::test {
namespace {

using Rings = std::vector<std::vector<Vec2>>;

constexpr std::size_t settings_size = 3;
constexpr std::size_t most_points = 120;
/// An x that starts the next ring.
constexpr signed char ring_break = -128;

struct Edge {
    Vec2 from;
    Vec2 to;
};

/// On a lattice, so that points often coincide or lie in line; turned, they all but do.
Rings rings_from(std::string_view input) {
    constexpr std::array<float, 8> steps{1, 4, 0.25F, 1.0F / 128, 0.1F, 3.3F, 1024, 20'000};
    constexpr std::array<float, 4> offsets{0, 0, 1000, 1'000'000};
    const auto setting = [&](std::size_t i) { return static_cast<unsigned char>(input[i]); };
    const Vec2 step{steps.at(setting(0) % 8U), steps.at(setting(0) / 8U % 8U)};
    const float offset = offsets.at(setting(0) / 64U);
    const Pose pose{{offset, -offset}, degrees(setting(1) < 128 ? 0 : setting(1)).rotation()};

    Rings rings(1);
    const std::string_view points = input.substr(settings_size, 2 * most_points);
    for (std::size_t i = 0; i + 1 < points.size(); i += 2) {
        const auto x = static_cast<signed char>(points[i]);
        const auto y = static_cast<signed char>(points[i + 1]);
        if (x == ring_break) {
            rings.emplace_back();
        } else {
            const Vec2 point = multiply_each({static_cast<float>(x), static_cast<float>(y)}, step);
            rings.back().push_back(pose.position + rotate(pose.rotation, point));
        }
    }
    return rings;
}

std::vector<Edge> edges_of(const Rings& rings) {
    std::vector<Edge> edges;
    for (const std::vector<Vec2>& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
        }
    }
    return edges;
}

double side_of(const Edge& edge, Vec2 point) {
    return (double{edge.to.x} - edge.from.x) * (double{point.y} - edge.from.y) -
           (double{edge.to.y} - edge.from.y) * (double{point.x} - edge.from.x);
}

/// By the even-odd rule, as trapezoids between one corner's x and the next.
double area_inside(const std::vector<Edge>& edges) {
    std::vector<double> xs;
    xs.reserve(edges.size());
    for (const Edge& edge : edges) xs.push_back(edge.from.x);
    std::ranges::sort(xs);
    double area = 0;
    for (std::size_t i = 1; i < xs.size(); ++i) {
        if (xs[i - 1] == xs[i]) continue;
        const double x = (xs[i - 1] + xs[i]) / 2;
        std::vector<double> ys;
        for (const auto& [from, to] : edges) {
            if ((from.x < x) == (to.x < x)) continue;
            ys.push_back(from.y + (x - from.x) / (double{to.x} - from.x) * (double{to.y} - from.y));
        }
        std::ranges::sort(ys);
        for (std::size_t j = 1; j < ys.size(); j += 2) {
            area += (ys[j] - ys[j - 1]) * (xs[i] - xs[i - 1]);
        }
    }
    return area;
}

/// Whether two edges that are not neighbours come within about `slack` of each other.
bool any_meet(const std::vector<Edge>& edges, double slack) {
    const auto straddles = [&](const Edge& line, const Edge& edge) {
        const double from = side_of(line, edge.from);
        const double to = side_of(line, edge.to);
        const double reach = slack * length(line.to - line.from);
        return std::min(from, to) <= reach && std::max(from, to) >= -reach;
    };
    for (std::size_t i = 0; i < edges.size(); ++i) {
        for (std::size_t j = i + 2; j < edges.size() - (i == 0 ? 1 : 0); ++j) {
            if (straddles(edges[i], edges[j]) && straddles(edges[j], edges[i])) return true;
        }
    }
    return false;
}

double checked_area_of(const Convex& piece) {
    require(piece.count >= 3 && piece.count <= Convex::max_vertices, "a piece has a bad count");
    double area = 0;
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Edge edge{piece.vertices.at(i), piece.vertices.at((i + 1) % piece.count)};
        require(side_of(edge, piece.vertices.at((i + 2) % piece.count)) >= 0, "a piece is concave");
        require(std::abs(length(piece.normals.at(i)) - 1) < 1e-3F, "a normal's length is not 1");
        area += side_of(edge, piece.vertices[0]) / 2;
    }
    return area;
}

bool run_polygon(std::string_view input) {
    if (input.size() < settings_size) return false;
    const Rings rings = rings_from(input);
    const std::vector<Edge> edges = edges_of(rings);
    float farthest = 0;
    double perimeter = 0;
    for (const Edge& edge : edges) {
        farthest = std::max(farthest, max_norm(edge.from));
        perimeter += length(edge.to - edge.from);
    }
    // A sliver as thin as a float's rounding may be left out, along an edge or a diagonal.
    const double rounding = 1e-4 + 2e-7 * farthest;
    const double allowed = 8 * rounding * perimeter;

    Shape shape;
    try {
        shape = rings.size() == 1 ? Shape::polygon(rings[0]) : Shape::polygon_with_holes(rings);
    } catch (const Error&) {
        require(farthest > limits::coordinate || any_meet(edges, rounding) ||
                    area_inside(edges) <= allowed,
                "a sound polygon is refused");
        return false;
    }
    double area = 0;
    for (const Convex& piece : shape.pieces()) area += checked_area_of(piece);
    require(std::abs(area - area_inside(edges)) <= allowed, "the pieces have another area");
    require(std::abs(area - shape.area()) <= allowed, "the shape's area is not its pieces'");

    if (input[2] == 1) {
        World world = make_world({.backend = backend_for(input)});
        world.create({.shape = shape});
        world.create({.motion = Motion::fixed, .shape = shape, .position = {1, 2}});
        check_runs(world);
    }
    return true;
}

std::vector<std::string> polygon_seeds() {
    const std::vector<std::vector<signed char>> outlines{
        {0, 0, 9, 0, 9, 9, 0, 9},
        {0, 0, 4, 0, 4, 12, 8, 12, 8, 0, 12, 0, 12, 16, 6, 16, 0, 16},
        {0, -30, 7, -9, 28, -9, 11, 4, 18, 24, 0, 12, -18, 24, -11, 4, -28, -9, -7, -9},
        {9, 0, 8, 4, 4, 8, 0, 9, -4, 8, -8, 4, -9, 0, -8, -4, -4, -8, 0, -9, 4, -8, 8, -4},
        {0,  0, 40, 0,  40,         40, 0,  40, ring_break, 0,  8,  8,
         32, 8, 20, 40, ring_break, 0,  18, 12, 22,         12, 20, 20},
    };
    std::vector<std::string> seeds;
    for (const std::vector<signed char>& outline : outlines) {
        const std::string points(outline.begin(), outline.end());
        seeds.push_back(std::string{0, 0, 1} + points);
        seeds.push_back(std::string{'\x8C', '\xA0', 0} + points);
    }
    return seeds;
}

}  // namespace

FuzzTarget polygon_target() {
    return {"polygon", run_polygon, polygon_seeds, mutate_bytes};
}

}  // namespace thud::test
