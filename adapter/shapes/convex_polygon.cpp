#include "shapes/convex_polygon.hpp"

#include <algorithm>
#include <numbers>

#include <thud/error.hpp>

#include "shapes/geometry.hpp"
#include "shapes/mass.hpp"
#include "shapes/recipe.hpp"
#include "support/checks.hpp"

namespace thud::detail {
namespace {

double turn_at(Vec2 before, Vec2 at, Vec2 after) {
    return (double{at.x} - before.x) * (double{after.y} - at.y) -
           (double{at.y} - before.y) * (double{after.x} - at.x);
}

// Within rounding of the straight line between its neighbours.
bool is_needless(Vec2 before, Vec2 at, Vec2 after) {
    const double tolerance = 1e-4 + 2e-7 * max_norm(at);
    return std::abs(turn_at(before, at, after)) <= tolerance * length(after - before);
}

std::vector<Vec2> normals_of(std::span<const Vec2> outline) {
    std::vector<Vec2> normals;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        normals.push_back(
            -perpendicular(normalized(outline[(i + 1) % outline.size()] - outline[i])));
    }
    return normals;
}

class ConvexPolygon final : public Geometry {
public:
    explicit ConvexPolygon(std::vector<Vec2> outline)
        : vertices_(std::move(outline)),
          normals_(normals_of(vertices_)),
          pieces_(engine_sized_pieces(vertices_)),
          mass_(mass_of(view())) {}

    [[nodiscard]] Recipe recipe() const override { return {Recipe::ConvexOutline{vertices_}}; }
    [[nodiscard]] Bulk bulk() const override { return {pieces_.size()}; }

    [[nodiscard]] Bounds bounds(const Pose& pose) const override { return bounds_of(view(), pose); }
    [[nodiscard]] MassProperties mass() const override { return mass_; }
    [[nodiscard]] std::optional<ConvexView> convex() const override { return view(); }

    [[nodiscard]] Shape transformed(const Affine& map) const override {
        std::vector<Vec2> points = vertices_;
        for (Vec2& point : points) point = map_point(map, point);
        return nearly_convex_polygon(points);
    }

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) const override {
        for (const Convex& piece : pieces_) {
            if (meet(bounds_of(piece.view()), region)) pieces.push_back(piece);
        }
    }

private:
    [[nodiscard]] ConvexView view() const { return {vertices_, normals_, 0}; }

    std::vector<Vec2> vertices_;
    std::vector<Vec2> normals_;
    std::vector<Convex> pieces_;
    MassProperties mass_;
};

}  // namespace

std::vector<Vec2> without_needless_points(std::span<const Vec2> points) {
    std::vector<Vec2> kept;
    for (const Vec2 point : points) {
        while (kept.size() >= 2 && is_needless(kept[kept.size() - 2], kept.back(), point)) {
            kept.pop_back();
        }
        kept.push_back(point);
    }
    std::size_t first = 0;
    while (kept.size() - first >= 3) {
        if (is_needless(kept[kept.size() - 2], kept.back(), kept[first])) {
            kept.pop_back();
        } else if (is_needless(kept.back(), kept[first], kept[first + 1])) {
            ++first;
        } else {
            break;
        }
    }
    kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(first));
    return kept;
}

// Cuts caps off all round, again and again, which leaves no long slivers as a fan would.
std::vector<Convex> engine_sized_pieces(std::vector<Vec2> outline) {
    std::vector<Convex> pieces;
    const auto add_piece = [&](std::span<const Vec2> vertices) {
        Convex& piece = pieces.emplace_back(Convex{.count = vertices.size()});
        std::ranges::copy(vertices, piece.vertices.begin());
        std::ranges::copy(normals_of(vertices), piece.normals.begin());
    };
    while (outline.size() > Convex::max_vertices) {
        const std::size_t edges = outline.size();
        const std::size_t caps = (edges + Convex::max_vertices - 2) / (Convex::max_vertices - 1);
        outline.push_back(outline.front());
        std::vector<Vec2> inner;
        for (std::size_t cap = 0; cap < caps; ++cap) {
            const std::size_t first = cap * edges / caps;
            add_piece(std::span{outline}.subspan(first, (cap + 1) * edges / caps - first + 1));
            inner.push_back(outline[first]);
        }
        outline = std::move(inner);
    }
    if (outline.size() >= 3) add_piece(outline);
    return pieces;
}

bool orient_if_convex(std::vector<Vec2>& outline) {
    if (outline.size() < 3) return false;
    if (turn_at(outline[0], outline[1], outline[2]) < 0) std::ranges::reverse(outline);

    double total_turn = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 before = outline[(i + outline.size() - 1) % outline.size()];
        const Vec2 after = outline[(i + 1) % outline.size()];
        const double turn = turn_at(before, outline[i], after);
        total_turn += std::atan2(turn, dot(outline[i] - before, after - outline[i]));
        if (turn < 0 || total_turn > 3 * std::numbers::pi) return false;
    }
    return true;
}

Shape convex_polygon(std::vector<Vec2> outline) {
    return ShapeAccess::make(std::make_shared<ConvexPolygon>(std::move(outline)));
}

Shape nearly_convex_polygon(std::span<const Vec2> points) {
    for (const Vec2 point : points) check_point("a polygon's points", point);
    std::vector<Vec2> outline = without_needless_points(points);
    if (orient_if_convex(outline)) return convex_polygon(std::move(outline));
    outline = without_needless_points(convex_hull(std::move(outline)));
    if (outline.size() < 3) refuse_flat_polygon(points.size());
    return convex_polygon(std::move(outline));
}

void refuse_flat_polygon(std::size_t point_count) {
    throw Error("a polygon needs three points that are not on one line, but these " +
                std::to_string(point_count) + " points enclose no area");
}

// Andrew's monotone chain.
std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair{point.x, point.y}; });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) return points;
    std::vector<Vec2> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t kept = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= kept + 2 &&
                   turn_at(hull[hull.size() - 2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

}  // namespace thud::detail
