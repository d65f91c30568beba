#include "shapes/convex_polygon.hpp"
#include "shapes/decomposition.hpp"
#include "shapes/geometry.hpp"
#include "shapes/mass.hpp"
#include "shapes/part_index.hpp"
#include "shapes/recipe.hpp"
#include "support/checks.hpp"
#include "support/counts.hpp"

namespace thud {
namespace detail {
namespace {

Shape polygon_of_parts(std::vector<std::vector<Vec2>> outlines, std::size_t point_count);

class ConcavePolygon final : public Geometry {
public:
    explicit ConcavePolygon(std::vector<Convex> pieces) : pieces_(std::move(pieces)) {
        std::vector<Bounds> boxes;
        std::vector<MassProperties> masses;
        for (const Convex& piece : pieces_) {
            boxes.push_back(bounds_of(piece.view()));
            masses.push_back(mass_of(piece.view()));
            extremes_.add(piece.view());
        }
        extremes_.drop_inner_points();
        index_ = PartIndex{boxes};
        mass_ = combined(masses);
    }

    [[nodiscard]] Recipe recipe() const override { return {Recipe::ConcavePieces{pieces_}}; }
    [[nodiscard]] Bulk bulk() const override { return {pieces_.size()}; }

    [[nodiscard]] Bounds bounds(const Pose& pose) const override {
        if (pose.rotation == Rotation{}) return shifted(index_.bounds(), pose.position);
        return extremes_.bounds(pose);
    }

    [[nodiscard]] MassProperties mass() const override { return mass_; }

    // Maps the pieces and not the outline, which rounding could make cross itself.
    [[nodiscard]] Shape transformed(const Affine& map) const override {
        std::vector<std::vector<Vec2>> outlines;
        std::size_t point_count = 0;
        for (const Convex& piece : pieces_) {
            std::vector<Vec2>& outline = outlines.emplace_back();
            for (const Vec2 vertex : piece.view().vertices) {
                outline.push_back(map_point(map, vertex));
                check_point("a polygon's points", outline.back());
            }
            point_count += piece.count;
        }
        return polygon_of_parts(std::move(outlines), point_count);
    }

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) const override {
        index_.for_each(region, [&](std::size_t i) { pieces.push_back(pieces_[i]); });
    }

private:
    std::vector<Convex> pieces_;
    PartIndex index_;
    Extremes extremes_;
    MassProperties mass_;
};

// Each outline is convex but for rounding. Slivers thinner than rounding are left out.
Shape polygon_of_parts(std::vector<std::vector<Vec2>> outlines, std::size_t point_count) {
    for (std::vector<Vec2>& outline : outlines) {
        outline = without_needless_points(convex_hull(std::move(outline)));
    }
    std::erase_if(outlines, [](const std::vector<Vec2>& outline) { return outline.size() < 3; });
    if (outlines.empty()) refuse_flat_polygon(point_count);
    if (outlines.size() == 1) return convex_polygon(std::move(outlines.front()));

    std::vector<Convex> pieces;
    for (std::vector<Vec2>& outline : outlines) {
        const std::vector<Convex> cut = engine_sized_pieces(std::move(outline));
        pieces.insert(pieces.end(), cut.begin(), cut.end());
    }
    return concave_polygon(std::move(pieces));
}

}  // namespace

Shape concave_polygon(std::vector<Convex> pieces) {
    return ShapeAccess::make(std::make_shared<ConcavePolygon>(std::move(pieces)));
}

}  // namespace detail

Shape Shape::polygon(std::span<const Vec2> points) {
    detail::check_count(points.size(), limits::shape_points, "points in a polygon");
    for (const Vec2 point : points) detail::check_point("a polygon's points", point);
    std::vector<Vec2> outline = detail::without_needless_points(points);
    if (detail::orient_if_convex(outline)) return detail::convex_polygon(std::move(outline));
    return polygon_with_holes({std::vector<Vec2>(points.begin(), points.end())});
}

Shape Shape::polygon(std::initializer_list<Vec2> points) {
    return polygon(std::span{points.begin(), points.size()});
}

Shape Shape::polygon_with_holes(std::span<const std::vector<Vec2>> rings) {
    std::size_t point_count = 0;
    for (const std::vector<Vec2>& ring : rings) {
        for (const Vec2 point : ring) detail::check_point("a polygon's points", point);
        point_count += ring.size();
    }
    detail::check_count(point_count, limits::shape_points, "points in a polygon");
    return detail::polygon_of_parts(detail::decompose(rings), point_count);
}

Shape Shape::polygon_with_holes(std::initializer_list<std::vector<Vec2>> rings) {
    return polygon_with_holes(std::span{rings.begin(), rings.size()});
}

}  // namespace thud
