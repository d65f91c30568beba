#include "ccd/time_of_impact.hpp"

#include <cassert>

#include <thud/geometry/collide.hpp>
#include <thud/limits.hpp>

namespace thud::detail {
namespace {

constexpr float unlimited_reach = 1e8F;
constexpr int max_tries = 256;
// In pixels. A long sweep gathers pieces a stretch at a time, so that its cost follows the distance
// to the hit and not the area of a large shape.
constexpr float max_stretch = 128;
// In pixels. Two ends of a face land together if one is no further behind than this.
constexpr float level_ends = 0.1F;
// In pixels. What starts deeper than this in a one-way body is on its way through.
constexpr float one_way_depth = 0.5F;

struct MovingPiece {
    ConvexView piece;
    const BodyPath& path;

    /// How fast its turning can move its outline.
    [[nodiscard]] float swing() const {
        if (path.rate.angular == 0) return 0;
        return magnitude(path.rate.angular) * arm_of(piece, path.pivot);
    }
};

/// In the frame of the body on `frame`: all that `local`, a box on the body on `path`, covers.
Bounds covered_in(const BodyPath& frame, const BodyPath& path, const Bounds& local, float from,
                  float until) {
    const float span = until - from;
    const auto chord = [&](const BodyPath& turning) {
        return std::min(magnitude(turning.rate.angular) * span, 2.0F);
    };
    const Pose origin = frame.at(from);
    const Vec2 travel = unrotate(origin.rotation, path.rate.linear - frame.rate.linear) * span;
    Bounds covered = swept(to_world(to_local(origin, path.at(from)), local), travel);
    if (path.rate.angular != 0) {
        covered = grown(covered, chord(path) * std::min(path.arm, arm_of(local, path.pivot)));
    }
    if (frame.rate.angular == 0) return covered;
    return grown(covered, chord(frame) * arm_of(covered, frame.pivot));
}

std::array<Vec2, 2> touching_ends(const ConvexView& obstacle, const ConvexView& mover,
                                  const Pose& relative, const Separation& met) {
    const Manifold manifold = collide(obstacle, mover, relative, unlimited_reach);
    if (manifold.count < 2) return {met.point, met.point};
    const auto& [first, second] = manifold.points;
    const float touching = std::max(0.0F, std::min(first.gap, second.gap) + level_ends);
    return {first.gap <= touching ? first.position : second.position,
            second.gap <= touching ? second.position : first.position};
}

// How far past the query's gap an advance aims, in pixels. Two pieces that turn while they stay in
// touch advance by this much at each try, so it grows with the turn, as far as their size allows.
float overshoot_for(float gap, float swing) {
    assert(gap != 0);
    const float wanted = std::max(sweep_depth, swing * 4 / max_tries);
    return std::min(wanted, magnitude(gap) / 4);
}

/// How two pieces stand to each other at one moment.
struct Sample {
    float time = 0;
    Pose frame{};
    Pose relative{};
    /// In the obstacle's frame.
    Separation local{};

    [[nodiscard]] Vec2 normal() const { return rotate(frame.rotation, local.normal); }
};

Sample sample_at(const MovingPiece& obstacle, const MovingPiece& mover, float time) {
    const Pose frame = obstacle.path.at(time);
    const Pose relative = to_local(frame, mover.path.at(time));
    const auto found = native_separation(obstacle.piece, mover.piece, relative, unlimited_reach);
    return {time, frame, relative, found.value_or(Separation{.gap = unlimited_reach})};
}

TimeOfImpact impact_at(const MovingPiece& obstacle, const MovingPiece& mover,
                       const Sample& sample) {
    const auto ends = touching_ends(obstacle.piece, mover.piece, sample.relative, sample.local);
    return {sample.time,
            sample.local.gap,
            sample.normal(),
            {to_world(sample.frame, ends[0]), to_world(sample.frame, ends[1])}};
}

bool is_closing(const BodyPath& obstacle, const BodyPath& mover, const Sample& sample) {
    const Vec2 point = to_world(sample.frame, sample.local.point);
    return dot(obstacle.rate_at(point, sample.time) - mover.rate_at(point, sample.time),
               sample.normal()) > 0;
}

// Conservative advancement (Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems",
// 1996), on the signed gap. Along the present normal that gap falls no faster than the travel and
// the swing allow, so no advance passes a hit.
std::optional<TimeOfImpact> piece_impact(const MovingPiece& obstacle, const MovingPiece& mover,
                                         const ImpactQuery& query) {
    Sample now = sample_at(obstacle, mover, query.from);
    if (query.one_way != nullptr && now.local.gap < -one_way_depth) return std::nullopt;
    float gap = query.gap;
    // Pieces that start nearer than the gap, but apart, are free to draw away.
    if (now.local.gap > 0 && now.local.gap < gap && !is_closing(obstacle.path, mover.path, now)) {
        gap = now.local.gap / 2;
    }
    const float swing = obstacle.swing() + mover.swing();
    const float aim = gap - overshoot_for(gap, swing);
    const Vec2 travel = mover.path.rate.linear - obstacle.path.rate.linear;
    for (int tries = 0; tries < max_tries; ++tries) {
        if (now.local.gap < gap) return impact_at(obstacle, mover, now);
        const float closing = swing - dot(now.normal(), travel);
        const bool in_reach = closing * (query.until - now.time) > now.local.gap - gap;
        if (!in_reach) return std::nullopt;
        const float next = std::min(now.time + (now.local.gap - aim) / closing, query.until);
        // On a very long path, rounding can swallow the last small advance.
        if (next <= now.time) return impact_at(obstacle, mover, now);
        now = sample_at(obstacle, mover, next);
    }
    TimeOfImpact unfinished = impact_at(obstacle, mover, now);
    unfinished.found = false;
    return unfinished;
}

/// Calls `visit` for at least the pieces that meet `region`. A convex shape is taken whole, since a
/// slice of it is never deep in a thin wall.
template <class Visit>
void for_each_piece(const Shape& shape, const Bounds& region, std::vector<Convex>& scratch,
                    Visit&& visit) {
    const Geometry* geometry = ShapeAccess::geometry(shape);
    if (const auto whole = geometry != nullptr ? geometry->convex() : std::nullopt)
        return visit(*whole);
    scratch.clear();
    append_pieces(shape, region, scratch);
    for (const Convex& piece : scratch) visit(piece.view());
}

bool counts(const TimeOfImpact& hit, const ImpactQuery& query) {
    return query.one_way == nullptr ||
           !query.one_way->lets_through(query.bodies.a, query.bodies.b, hit.normal);
}

}  // namespace

void TurningSweeper::sweep_piece(const MovingShape& obstacle, const ConvexView& piece,
                                 const BodyPath& path, ImpactQuery& query,
                                 std::optional<TimeOfImpact>& first) {
    const Bounds local = grown(bounds_of(piece), std::max(query.gap, 0.0F));
    const float span = query.until - query.from;
    // An engine that has diverged can give a body any speed.
    const float distance = std::min(2 * limits::coordinate,
                                    max_norm(path.rate.linear - obstacle.path.rate.linear) * span);
    const bool in_pieces = ShapeAccess::geometry(obstacle.shape) != nullptr;
    const int stretches = in_pieces ? 1 + static_cast<int>(distance / max_stretch) : 1;
    const float share = span / static_cast<float>(stretches);

    for (int stretch = 0; stretch < stretches; ++stretch) {
        const float from = query.from + static_cast<float>(stretch) * share;
        if (from > query.until) break;
        const Bounds region =
            in_pieces ? covered_in(obstacle.path, path, local, from, from + share) : everywhere;
        for_each_piece(obstacle.shape, region, obstacle_pieces_, [&](const ConvexView& other) {
            const auto hit = piece_impact({other, obstacle.path}, {piece, path}, query);
            if (hit && counts(*hit, query) && keep_earlier(first, hit)) query.until = hit->time;
        });
    }
}

std::optional<TimeOfImpact> TurningSweeper::first_hit(const MovingShape& obstacle,
                                                      const MovingShape& mover, ImpactQuery query) {
    assert(query.from >= obstacle.path.from && query.from >= mover.path.from);
    if (query.from >= query.until) return std::nullopt;
    Bounds in_the_way = everywhere;
    if (ShapeAccess::geometry(mover.shape) != nullptr) {
        const Bounds local = grown(obstacle.shape.bounds(), std::max(query.gap, 0.0F));
        in_the_way = covered_in(mover.path, obstacle.path, local, query.from, query.until);
    }
    std::optional<TimeOfImpact> first;
    for_each_piece(mover.shape, in_the_way, mover_pieces_, [&](const ConvexView& piece) {
        sweep_piece(obstacle, piece, mover.path, query, first);
    });
    return first;
}

float TurningSweeper::least_gap(const PlacedShape& obstacle, const PlacedShape& mover,
                                float reach) {
    const Pose relative = to_local(obstacle.pose, mover.pose);
    float least = reach;
    const Bounds near = ShapeAccess::geometry(mover.shape) == nullptr
                            ? everywhere
                            : grown(to_world(inverse(relative), obstacle.shape.bounds()), reach);
    for_each_piece(mover.shape, near, mover_pieces_, [&](const ConvexView& piece) {
        const Bounds region = grown(bounds_of(piece, relative), std::max(least, 0.0F));
        for_each_piece(obstacle.shape, region, obstacle_pieces_, [&](const ConvexView& other) {
            const auto found = native_separation(other, piece, relative, std::max(least, 0.0F));
            if (found) least = std::min(least, found->gap);
        });
    });
    return least;
}

}  // namespace thud::detail
