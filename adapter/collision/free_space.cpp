#include "collision/free_space.hpp"

#include <algorithm>

#include "shapes/mass.hpp"
#include "support/checks.hpp"

namespace thud::detail {
namespace {

const Shape& shape_for(const FreePlaceQuery& query, const Shape& shape) {
    return query.as_solids ? solid_of(shape) : shape;
}

}  // namespace

Hindrance hindrance_of(const BodyRecord& record) {
    if (record.one_way) return Hindrance::none;
    return record.dynamic() ? Hindrance::obstacle : Hindrance::wall;
}

/// Measured from where the shape starts.
class FreeSpace::BodyPieces final : public PieceSource {
public:
    BodyPieces(FreeSpace& space, const FreePlaceQuery& query, Hindrance at_least)
        : space_(space), query_(query), at_least_(at_least) {}

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) override {
        const Vec2 origin = query_.shape.pose.position;
        for (const BodyIndex body :
             space_.find_bodies(query_, shifted(region, origin), at_least_)) {
            const BodyRecord& record = space_.bodies_[body];
            append_placed_pieces(shape_for(query_, record.shape), record.pose, origin, region,
                                 pieces);
        }
    }

private:
    FreeSpace& space_;
    const FreePlaceQuery& query_;
    Hindrance at_least_;
};

Hindrance FreeSpace::hindrance_to(const FreePlaceQuery& query, BodyIndex body) {
    const Hindrance given = query.hindrance(body);
    if (given != Hindrance::wall) return given;
    const Pose middle{to_world(query.shape.pose, mass_of(query.shape.shape).center)};
    const bool holds_middle = tester_.overlaps(
        {shape_for(query, bodies_[body].shape), bodies_[body].pose}, {Shape::point(), middle});
    return holds_middle ? Hindrance::wall : Hindrance::barrier;
}

std::span<const BodyIndex> FreeSpace::find_bodies(const FreePlaceQuery& query, const Bounds& region,
                                                  Hindrance at_least) {
    found_.clear();
    for (const Layer layer : all_layers) {
        broad_phase_.query(layer, grown(region, rounding_at(largest_coordinate(region))), found_);
    }
    std::erase_if(found_, [&](BodyIndex body) {
        return (at_least == Hindrance::barrier ? hindrance_to(query, body)
                                               : query.hindrance(body)) < at_least;
    });
    std::ranges::sort(found_);
    return found_;
}

bool FreeSpace::overlaps_any(const FreePlaceQuery& query, Vec2 position) {
    const PlacedShape there{shape_for(query, query.shape.shape),
                            {position, query.shape.pose.rotation}};
    return std::ranges::any_of(
        find_bodies(query, there.shape.bounds(there.pose), Hindrance::obstacle),
        [&](BodyIndex body) {
            const PlacedShape other{shape_for(query, bodies_[body].shape), bodies_[body].pose};
            // Rounding may have the two orders differ about shapes that touch.
            return tester_.overlaps(other, there) || tester_.overlaps(there, other);
        });
}

std::optional<Vec2> FreeSpace::nearest(const FreePlaceQuery& query) {
    const Vec2 start = query.shape.pose.position;
    if (!overlaps_any(query, start)) return start;
    own_pieces_.clear();
    append_placed_pieces(shape_for(query, query.shape.shape), query.shape.pose, start, everywhere,
                         own_pieces_);
    BodyPieces solids{*this, query, Hindrance::obstacle};
    BodyPieces walls{*this, query, Hindrance::wall};
    BodyPieces barriers{*this, query, Hindrance::barrier};
    const auto stays_in_range = [&](Vec2 move) { return within(start + move, limits::coordinate); };
    const float rounding =
        rounding_at(largest_coordinate(query.shape.shape.bounds(query.shape.pose)));
    FreePlaceRules rules{.reach = query.reach,
                         .slop = std::max(query.slop, rounding),
                         .preferred = query.up,
                         .walls = &walls,
                         .barriers = query.overrun ? &barriers : nullptr,
                         .allows = std::ref(stays_in_range)};

    // Flush is tried first, so that a box fits a slot of its own width. But a position is rounded,
    // so where that leaves an overlap, it keeps a wider and wider gap.
    for (;; rules.margin = 2 * std::max(rules.margin, rounding)) {
        const std::optional<Vec2> move = depenetrator_.find(own_pieces_, solids, rules);
        if (!move) return std::nullopt;
        if (query.slop > 0 || !overlaps_any(query, start + *move)) return start + *move;
    }
}

}  // namespace thud::detail
