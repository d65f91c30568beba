#include "shapes/depenetrator.hpp"

#include <algorithm>
#include <cassert>

#include <thud/backend/detector.hpp>
#include <thud/limits.hpp>
#include <thud/math.hpp>

#include "shapes/mass.hpp"
#include "shapes/piece_pairs.hpp"

namespace thud::detail {
namespace {

// Masks and large grids may take thousands of polygons. Beyond this many, each is grown by a share
// of its distance, so that the work grows only with the logarithm of the move. A pocket that is
// narrower than twice that share may then be passed over.
constexpr std::size_t exact_polygons = 128;
constexpr float coarse_share = 1.0F / 16;
// Only breaks ties.
constexpr float preference = 1e-4F;

bool is_bare(const Convex& piece) {
    return piece.count <= 2 && piece.radius == 0;
}

}  // namespace

std::optional<Vec2> Depenetrator::find(std::span<const Convex> body, PieceSource& solids,
                                       const FreePlaceRules& rules) {
    assert(rules.slop > 0 && rules.margin >= 0);
    body_ = body;
    solids_ = &solids;
    rules_ = &rules;
    blocked_piece_ = 0;
    polygons_.clear();
    outline_.clear();
    if (!rule_out_blocker({})) return Vec2{};

    if (rules.walls != nullptr) core_ = find_core();
    while (!outline_.empty()) {
        const auto edge = std::ranges::min_element(outline_, {}, &Edge::cost);
        const Vec2 move = edge->nearest;
        if (length(move) > rules.reach) break;
        if (!is_allowed(move)) {
            outline_.erase(edge);
        } else if (!rule_out_blocker(move)) {
            return tightened(move);
        }
    }
    return std::nullopt;
}

// Without some thickness, a point or a segment would come to rest in a join.
float Depenetrator::margin_of(const Convex& solid, const Convex& piece) const {
    return std::max(rules_->margin, is_bare(solid) || is_bare(piece) ? 2 * rules_->slop : 0);
}

std::optional<Convex> Depenetrator::find_blocker(Vec2 move, float depth) {
    const float reach = std::max(rules_->margin, 2 * rules_->slop);
    // Far from the origin, rounding must not bring back a blocker that has been dealt with.
    float deepest = -depth - 2 * (rounding_at(max_norm(move)) - rounding_at(0));
    std::optional<Convex> blocker;
    for (std::size_t left = body_.size(); left > 0; --left) {
        const Convex& piece = blocked_piece();
        const Bounds region = grown(bounds_of(piece.view(), {move}), reach);
        near_.clear();
        // A grid cuts its pieces to the region, and a long move needs large ones.
        constexpr float max_spare = 256;
        solids_->append_pieces(grown(region, std::min(max_norm(move) / 4, max_spare)), near_);
        for (const Convex& solid : near_) {
            if (!meet(bounds_of(solid.view()), region)) continue;
            const auto found = native_separation(solid.view(), piece.view(), {move}, reach);
            if (!found || found->gap - margin_of(solid, piece) >= deepest) continue;
            deepest = found->gap - margin_of(solid, piece);
            blocker = solid;
        }
        if (blocker) break;
        blocked_piece_ = (blocked_piece_ + 1) % body_.size();
    }
    return blocker;
}

bool Depenetrator::rule_out_blocker(Vec2 move) {
    const std::optional<Convex> blocker = find_blocker(move, rules_->slop);
    if (!blocker) return false;
    const float coarseness =
        polygons_.size() < exact_polygons ? 0 : std::max(coarse_share * length(move), rules_->slop);
    add_polygon({*blocker, blocked_piece(), margin_of(*blocker, blocked_piece()) + coarseness});
    // The polygon holds the move, unless the pieces are too large for the slop. Then this ends it.
    std::erase_if(outline_, [&](const Edge& edge) { return edge.nearest == move; });
    return true;
}

void Depenetrator::add_polygon(const MinkowskiPolygon& polygon) {
    new_edges_.clear();
    Vec2 from = polygon.corners[polygon.count - 1];
    for (const Vec2 to : std::span{polygon.corners}.first(polygon.count)) {
        if (to != from) new_edges_.push_back(edge_between(from, to));
        from = to;
    }
    for (const MinkowskiPolygon& earlier : polygons_) {
        if (meet(earlier.bounds, polygon.bounds)) cut_edges(new_edges_, earlier);
    }
    cut_edges(outline_, polygon);
    outline_.insert(outline_.end(), new_edges_.begin(), new_edges_.end());
    polygons_.push_back(polygon);
}

// An edge that lies on the polygon's side stays: it may be a slot that the body fits exactly.
void Depenetrator::cut_edges(std::vector<Edge>& edges, const MinkowskiPolygon& polygon) const {
    for (std::size_t i = edges.size(); i-- > 0;) {
        const Edge edge = edges[i];
        const Interval cut = polygon.part_inside(edge.from, edge.to, rules_->slop / 2);
        if (cut.is_empty()) continue;
        edges[i] = edges.back();
        edges.pop_back();
        if (cut.from > 0)
            edges.push_back(edge_between(edge.from, lerp(edge.from, edge.to, cut.from)));
        if (cut.to < 1) edges.push_back(edge_between(lerp(edge.from, edge.to, cut.to), edge.to));
    }
}

Depenetrator::Edge Depenetrator::edge_between(Vec2 from, Vec2 to) const {
    const Vec2 nearest = nearest_on_segment(from, to, {});
    return {from, to, nearest, length(nearest) - preference * dot(nearest, rules_->preferred)};
}

// A shape that was just swapped for a taller one may have its middle in the ceiling. Its origin is
// still where the old one stood, though perhaps on its very edge.
Vec2 Depenetrator::find_core() {
    Bounds bounds = Bounds::empty();
    float area = 0;
    Vec2 moment{};
    for (const Convex& piece : body_) {
        bounds = merged(bounds, bounds_of(piece.view()));
        const MassProperties part = mass_of(piece.view());
        area += part.mass;
        moment += part.center * part.mass;
    }
    const Vec2 middle = moment / area;
    const Vec2 origin = middle * 0.01F;
    const bool use_origin = contains(bounds, {origin, origin}) &&
                            !parts_in(*rules_->walls, middle, middle).empty() &&
                            parts_in(*rules_->walls, origin, origin).empty();
    return use_origin ? origin : middle;
}

std::span<const Interval> Depenetrator::parts_in(PieceSource& walls, Vec2 from, Vec2 to) {
    // With this skin, walls that abut overlap, and a chain has an inside.
    const float skin = rounding_at(std::max(max_norm(from), max_norm(to)));
    const Bounds region = grown({min_each(from, to), max_each(from, to)}, skin);
    near_.clear();
    walls.append_pieces(region, near_);
    intervals_.clear();
    for (const Convex& wall : near_) {
        if (!meet(bounds_of(wall.view()), region)) continue;
        const Interval part =
            MinkowskiPolygon{wall, Convex::circle({}, 0), skin}.part_inside(from, to, 0);
        if (!part.is_empty()) intervals_.push_back(part);
    }
    std::ranges::sort(intervals_, {}, &Interval::from);
    return intervals_;
}

bool Depenetrator::is_allowed(Vec2 move) {
    if (rules_->allows && !rules_->allows(move)) return false;
    if (rules_->walls == nullptr) return true;
    if (rules_->barriers != nullptr && !parts_in(*rules_->barriers, core_, core_ + move).empty())
        return false;
    float emerges = 0;
    for (const Interval& part : parts_in(*rules_->walls, core_, core_ + move)) {
        if (part.from > emerges) return false;
        emerges = std::max(emerges, part.to);
    }
    return true;
}

// The polygons are rounder, or coarser, than the truth, and let the body sink in by the slop.
Vec2 Depenetrator::tightened(Vec2 move) {
    constexpr int max_rounds = 8;
    for (int round = 0; round < max_rounds; ++round) {
        const std::optional<Vec2> next = shortest_around(move);
        if (!next || !is_allowed(*next)) break;
        const float gain = length(move) - length(*next);
        move = *next;
        if (gain <= rules_->slop) break;
    }
    return move;
}

// The line that parts two pieces at `move` keeps them apart wherever the body goes on its side. So
// this adds such a line for each pair that is in the way of the shortest move within the lines.
std::optional<Vec2> Depenetrator::shortest_around(Vec2 move) {
    constexpr std::size_t max_planes = 24;
    planes_.clear();
    std::optional<Vec2> shortest = Vec2{};
    while (shortest && planes_.size() < max_planes) {
        // After a coarse search, pieces that are far in would each give a line of little use.
        const float stride = 2 * coarse_share * length(move);
        if (polygons_.size() > exact_polygons && length(*shortest - move) > stride) {
            shortest = move + normalized(*shortest - move) * stride;
        }
        const std::optional<Convex> blocker =
            find_blocker(*shortest, std::min(rules_->slop, rounding_at(0)) / 2);
        if (!blocker) return shortest;
        const auto line = native_separation(blocker->view(), blocked_piece().view(), {move},
                                            8 * limits::coordinate);
        if (!line) break;
        planes_.push_back({line->normal, dot(line->normal, move) - line->gap +
                                             margin_of(*blocker, blocked_piece())});
        shortest = shortest_within_planes();
    }
    return std::nullopt;
}

// A plane that the best move so far breaks holds the new best on its line (Seidel's method).
std::optional<Vec2> Depenetrator::shortest_within_planes() const {
    Vec2 best{};
    for (std::size_t i = 0; i < planes_.size(); ++i) {
        const auto [normal, offset] = planes_[i];
        if (dot(normal, best) >= offset) continue;
        const Vec2 foot = normal * offset;
        const Vec2 along = perpendicular(normal);
        const float rounding = rounding_at(magnitude(offset));
        float min = std::numeric_limits<float>::lowest();
        float max = std::numeric_limits<float>::max();
        for (const HalfPlane& earlier : std::span{planes_}.first(i)) {
            const float lack = earlier.offset - dot(earlier.normal, foot);
            const float rate = dot(earlier.normal, along);
            constexpr float parallel = 1e-5F;
            if (rate > parallel) min = std::max(min, lack / rate);
            if (rate < -parallel) max = std::min(max, lack / rate);
            if (magnitude(rate) <= parallel && lack > rounding) return std::nullopt;
        }
        if (min > max + rounding) return std::nullopt;
        best = foot + along * std::max(min, std::min(0.0F, max));
    }
    return best;
}

}  // namespace thud::detail
