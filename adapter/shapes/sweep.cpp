#include "shapes/sweep.hpp"

#include <cassert>

#include "shapes/geometry.hpp"

#include <thud/limits.hpp>

namespace thud::detail {
namespace {

constexpr float any_distance = 1e8F;
constexpr int max_advances = 32;

// In pixels. A long sweep gathers pieces a stretch at a time, so that its cost follows the distance
// to the hit and not the area of a large shape.
constexpr float stretch_length = 128;

bool has_area(const ConvexView& shape) {
    return shape.vertices.size() > 2 || shape.radius > 0;
}

void keep_earlier(std::optional<SweepHit>& first, const std::optional<SweepHit>& hit) {
    if (!hit) return;
    const bool earlier =
        !first || hit->fraction < first->fraction ||
        (hit->fraction == first->fraction && hit->start_depth > first->start_depth);
    if (earlier) first = hit;
}

Vec2 normal_met(const ConvexView& obstacle, const ConvexView& mover, const Pose& start, Vec2 travel,
                const SweepHit& hit) {
    const Pose at_touch{start.position + travel * hit.fraction, start.rotation};
    const std::optional<Separation> met =
        native_separation(obstacle, mover, at_touch, any_distance);
    return met && -dot(met->normal, travel) > 1e-5F * length(travel) ? met->normal : hit.normal;
}

}  // namespace

// The signed distance of two convex shapes is convex along any line, so Newton's method comes at
// the first root from before it and never oversteps.
std::optional<SweepHit> sweep(const ConvexView& obstacle, const ConvexView& mover,
                              const Pose& start, Vec2 travel, StartInside inside, float depth) {
    assert(!obstacle.vertices.empty() && !mover.vertices.empty() && depth > 0);
    // Two shapes without area never overlap, however squarely they cross.
    ConvexView padded = obstacle;
    if (!has_area(obstacle) && !has_area(mover)) padded.radius = 1.5F * depth;

    const float min_closing = 1e-5F * length(travel);
    Pose pose = start;
    double fraction = 0;
    // The shapes cannot touch before every line that parted them has closed.
    double earliest = 0;
    for (int advance = 0; advance < max_advances; ++advance) {
        const std::optional<Separation> now = native_separation(padded, mover, pose, any_distance);
        if (!now) return std::nullopt;
        const float closing = -dot(now->normal, travel);
        if (advance == 0 && now->gap < -depth) {
            const bool leads_deeper = closing > std::max(min_closing, depth);
            if (inside == StartInside::may_leave && !leads_deeper) return std::nullopt;
            return SweepHit{0, now->point, now->normal, -now->gap};
        }
        if (closing <= min_closing) return std::nullopt;
        const double closes = fraction + (now->gap + padded.radius - obstacle.radius) / closing;
        if (now->gap < 0.25F * sweep_depth - depth) {
            SweepHit hit{static_cast<float>(std::clamp(std::max(closes, earliest), 0.0, 1.0)),
                         now->point - now->normal * (0.5F * now->gap), now->normal};
            // Just past a corner, the shallowest side is not the one that was met.
            if ((earliest - closes) * closing > 0.01F * sweep_depth) {
                hit.normal = normal_met(padded, mover, start, travel, hit);
            }
            return hit;
        }
        earliest = std::max(earliest, closes);
        const float step = (now->gap + depth) / closing;
        fraction += step;
        if (fraction > 1) return std::nullopt;
        const Vec2 before = pose.position;
        pose.position += travel * step;
        // Far from the obstacle's origin, rounding can swallow the last small advance.
        if (dot(pose.position - before, now->normal) > -0.25F * (now->gap + depth)) {
            return SweepHit{static_cast<float>(std::max(0.0, fraction - depth / closing)),
                            now->point, now->normal};
        }
    }
    return std::nullopt;
}

std::optional<SweepHit> Sweeper::sweep_piece(const Shape& obstacle, const Convex& piece,
                                             const Pose& start, Vec2 travel, StartInside inside,
                                             float depth) {
    const Bounds at_start = grown(bounds_of(piece.view(), start), 2 * depth);
    const bool in_pieces = ShapeAccess::geometry(obstacle) != nullptr;
    // An engine that has diverged can give a body any speed.
    const float distance = std::min(2 * limits::coordinate, max_norm(travel));
    const int stretches = in_pieces ? 1 + static_cast<int>(distance / stretch_length) : 1;
    const float share = 1 / static_cast<float>(stretches);

    std::optional<SweepHit> first;
    for (int stretch = 0; stretch < stretches; ++stretch) {
        const float from = static_cast<float>(stretch) * share;
        if (first && first->fraction < from) break;
        obstacle_pieces_.clear();
        append_pieces(obstacle, swept(shifted(at_start, travel * from), travel * share),
                      obstacle_pieces_);
        for (const Convex& other : obstacle_pieces_) {
            keep_earlier(first,
                         detail::sweep(other.view(), piece.view(), start, travel, inside, depth));
        }
    }
    return first;
}

std::optional<SweepHit> Sweeper::sweep(const PlacedShape& obstacle, const PlacedShape& mover,
                                       Vec2 travel, StartInside inside, float depth) {
    const Pose start = to_local(obstacle.pose, mover.pose);
    const Bounds in_the_way = swept(obstacle.shape.bounds(to_local(mover.pose, obstacle.pose)),
                                    -unrotate(mover.pose.rotation, travel));
    mover_pieces_.clear();
    append_pieces(mover.shape, grown(in_the_way, 2 * depth), mover_pieces_);

    const Vec2 local_travel = unrotate(obstacle.pose.rotation, travel);
    std::optional<SweepHit> first;
    for (const Convex& piece : mover_pieces_) {
        keep_earlier(first, sweep_piece(obstacle.shape, piece, start, local_travel, inside, depth));
    }
    if (first) {
        first->point = to_world(obstacle.pose, first->point);
        first->normal = rotate(obstacle.pose.rotation, first->normal);
    }
    return first;
}

}  // namespace thud::detail
