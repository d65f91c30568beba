#include "ccd/impact_search.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace thud::detail {
namespace {

// In pixels. A body that starts too deep may stay so, and sink by no more than this in a step.
constexpr float creep = 0.01F;

// In the radii of the body that may go round it.
constexpr float max_peg_size = 8;

void keep_first(std::optional<MissedImpact>& first, const std::optional<MissedImpact>& other) {
    if (other && (!first || other->hit.time < first->hit.time)) first = other;
}

Shape core_point(const Extent& extent) {
    return ShapeAccess::make(Primitive{.first = extent.core, .kind = Primitive::Kind::circle});
}

}  // namespace

SweptBody& ImpactSearch::enter(BodyIndex body, SweepScope scope) {
    if (!swept_.contains(body)) {
        const BodyPath path = path_of(body);
        swept_[body] = {body, scope, clearances_.extent_of(body), path};
    }
    SweptBody& swept = swept_[body];
    swept.scope = std::max(swept.scope, scope);
    return swept;
}

void ImpactSearch::note_path(const SweptBody& swept) {
    assert(swept.scope == SweepScope::dynamic);
    paths_.place({swept.path.covered_by(parts_.bodies[swept.body].shape), swept.body});
}

BodyPath ImpactSearch::path_of(BodyIndex body) {
    if (const SweptBody* swept = swept_.find(body)) return swept->path;
    const BodyRecord& record = parts_.bodies[body];
    if (!record.dynamic()) return recorded_path(parts_, body);
    const Pose& start = parts_.moves.moved_in_last_step(body) ? record.previous : record.pose;
    return path_between(clearances_.extent_of(body), start, record.pose);
}

void ImpactSearch::clear() {
    swept_.keep_if([&](const SweptBody& swept) {
        if (paths_.find(swept.body) != nullptr) paths_.remove(swept.body);
        return false;
    });
}

std::optional<ImpactSearch::Pairing> ImpactSearch::pairing(const SweptBody& swept,
                                                           BodyIndex obstacle) {
    Pairing with{.obstacle = obstacle, .path = path_of(obstacle)};
    with.from = std::max(swept.path.from, with.path.from);
    with.until = std::min(swept.path.until, with.path.until);
    if (with.from >= with.until) return std::nullopt;
    with.one_way = parts_.rules.one_way().governs(obstacle, swept.body);
    // One-way rules already hold a slow body however deep it is pressed.
    if (with.one_way)
        return swept.scope == SweepScope::dynamic ? std::optional{with} : std::nullopt;

    const PlacedShape placed{solid_against(parts_.bodies[obstacle], parts_.bodies[swept.body]),
                             with.path.at(with.from)};
    const Pose pose = swept.path.at(with.from);
    const Shape& whole = solid_against(parts_.bodies[swept.body], parts_.bodies[with.obstacle]);
    const float gap = sweeper_.least_gap(placed, {whole, pose}, creep);
    with.depth = std::max(-gap, 0.0F);
    // A joint may hold the core at a wall, as a seesaw's does. Driving it off would stretch the
    // joint.
    const float held_within = parts_.joints.of(swept.body).empty() ? 0 : swept.extent.core_gap();
    const float reach = held_within + creep;
    with.buried =
        gap + swept.extent.core_radius < reach &&
        sweeper_.least_gap(placed, {core_point(swept.extent), pose}, reach) <= held_within;
    return with;
}

std::optional<MissedImpact> ImpactSearch::sweep_core(const SweptBody& swept, const Pairing& with,
                                                     float until) {
    if (!swept.extent.has_core) return std::nullopt;
    // The core may lie in a part that passes through the obstacle.
    if (parts_.bodies[swept.body].has_part_filters()) return std::nullopt;
    const ImpactQuery query{.from = with.from,
                            .until = until,
                            .gap = swept.extent.core_gap(),
                            .one_way = with.one_way ? &parts_.rules.one_way() : nullptr,
                            .bodies = {with.obstacle, swept.body}};
    const auto hit = sweeper_.first_hit(
        {solid_against(parts_.bodies[with.obstacle], parts_.bodies[swept.body]), with.path},
        {core_point(swept.extent), swept.path}, query);
    if (!hit) return std::nullopt;
    return MissedImpact{with.obstacle, *hit, swept.extent.core_gap()};
}

std::optional<MissedImpact> ImpactSearch::sweep(const SweptBody& swept, const Pairing& with,
                                                float depth, bool guard_core) {
    const MovingShape obstacle{
        solid_against(parts_.bodies[with.obstacle], parts_.bodies[swept.body]), with.path};
    ImpactQuery query{.from = with.from,
                      .until = with.until,
                      .gap = -depth,
                      .one_way = with.one_way ? &parts_.rules.one_way() : nullptr,
                      .bodies = {with.obstacle, swept.body}};
    std::optional<MissedImpact> first;
    const MovingShape whole{solid_against(parts_.bodies[swept.body], parts_.bodies[with.obstacle]),
                            swept.path};
    if (const auto hit = sweeper_.first_hit(obstacle, whole, query)) {
        // Enough to make up for the creep, and for how far the sweep overshot.
        first = {with.obstacle, *hit, 2 * creep + std::max(0.0F, -depth - hit->gap)};
        query.until = hit->time;
    }
    if (!guard_core || with.buried) return first;
    const std::optional<MissedImpact> of_core = sweep_core(swept, with, query.until);
    return of_core ? of_core : first;
}

bool ImpactSearch::ends_deeper(const SweptBody& swept, const Pairing& with, float depth) {
    if (with.one_way || with.until < 1) return false;
    return sweeper_.least_gap(
               {solid_against(parts_.bodies[with.obstacle], parts_.bodies[swept.body]),
                with.path.at(1)},
               {solid_against(parts_.bodies[swept.body], parts_.bodies[with.obstacle]),
                swept.path.at(1)},
               0) < -depth;
}

std::optional<MissedImpact> ImpactSearch::first_among(const SweptBody& swept,
                                                      std::span<const Pairing> pairings,
                                                      Depths depths, bool guard_core) {
    const auto goes_too_deep = [&](const Pairing& with) {
        if (swept.scope == SweepScope::core) {
            // The path is only a chord of the real one, which may have gone round something small.
            const float size = max_norm(parts_.bodies[with.obstacle].bounds().size());
            const bool is_peg = size < std::min(max_norm(swept.path.rate.linear),
                                                max_peg_size * swept.extent.core_radius);
            return ends_deeper(swept, with, depths.unsafe) ||
                   (!is_peg && sweep_core(swept, with, with.until));
        }
        // A body that is left sunk in one platform would be let through the side of the next.
        const float unsafe = with.one_way ? std::min(depths.unsafe, depths.at_end) : depths.unsafe;
        return sweep(swept, with, unsafe, guard_core) ||
               (depths.at_end < depths.unsafe && ends_deeper(swept, with, depths.at_end));
    };
    if (std::ranges::none_of(pairings, goes_too_deep)) return std::nullopt;
    std::optional<MissedImpact> first;
    for (const Pairing& with : pairings) {
        keep_first(first, sweep(swept, with, depths.touching, guard_core));
    }
    return first;
}

// Walls are taken together. A body that has sunk into one is as deep in the next that it slides
// onto, and does not hit its side.
std::optional<MissedImpact> ImpactSearch::against_walls(const SweptBody& swept) {
    float sunk = 0;
    for (const Pairing& with : walls_) sunk = std::max(sunk, with.depth + creep);
    Depths depths{std::max(swept.extent.safe_depth(), sunk), std::max(sliding_depth, sunk)};
    // A fast body is not left to be seen inside a wall.
    if (swept.scope == SweepScope::dynamic) depths.at_end = depths.touching + sliding_depth;
    return first_among(swept, walls_, depths,
                       swept.scope == SweepScope::core || swept.extent.exposes_core(depths.unsafe));
}

std::optional<MissedImpact> ImpactSearch::against_moving(const SweptBody& swept,
                                                         BodyIndex obstacle) {
    const BodyRecord& record = parts_.bodies[obstacle];
    // Two loose bodies have changed sides only once their middles have passed each other.
    const float others_core = record.dynamic() ? clearances_.extent_of(obstacle).core_radius : 0;
    const float safe = swept.extent.safe_depth() + others_core / 2;
    if (record.dynamic()) {
        const SweptBody* other = swept_.find(obstacle);
        if (record.pinned || (other != nullptr && other->impacts >= max_crowded_impacts)) return {};
        if (relative_rate(swept.path, path_of(obstacle)) < safe / 4) return {};
    }
    const std::optional<Pairing> with = pairing(swept, obstacle);
    if (!with) return std::nullopt;
    const bool exposed =
        swept.extent.exposes_core(std::max(safe, with->depth) - 0.75F * others_core);
    if (exposed && with->buried) return std::nullopt;
    const float sunk = with->depth + creep;
    return first_among(swept, {&*with, 1}, {std::max(safe, sunk), std::max(sliding_depth, sunk)},
                       exposed);
}

void ImpactSearch::gather_dynamic(const SweptBody& swept, const Bounds& region) {
    for (const BodyIndex other :
         caster_.candidates(swept.body, Layer::dynamic, grown(region, slow_reach_))) {
        if (paths_.find(other) == nullptr) moving_.push_back(other);
    }
    crossing_.clear();
    paths_.query(region, crossing_);
    std::ranges::sort(crossing_);
    for (const BodyIndex other : crossing_) {
        if (other != swept.body && parts_.rules.may_collide(swept.body, other)) {
            moving_.push_back(other);
        }
    }
}

std::optional<MissedImpact> ImpactSearch::first_impact(const SweptBody& swept) {
    constexpr std::array layers{Layer::fixed, Layer::kinematic};
    const SweepScope scope = swept.impacts < max_crowded_impacts
                                 ? swept.scope
                                 : std::min(swept.scope, SweepScope::walls);
    const Bounds region =
        grown(swept.path.covered_by(parts_.bodies[swept.body].shape), swept.extent.core_gap());
    walls_.clear();
    moving_.clear();
    for (const BodyIndex other : caster_.candidates(swept.body, layers, region, kinematic_reach_)) {
        if (!is_wall(parts_.bodies[other])) {
            if (scope > SweepScope::walls) moving_.push_back(other);
        } else if (const auto with = pairing(swept, other); with && !with->buried) {
            walls_.push_back(*with);
        }
    }
    if (scope == SweepScope::dynamic) gather_dynamic(swept, region);

    std::optional<MissedImpact> first = against_walls(swept);
    for (const BodyIndex other : moving_) keep_first(first, against_moving(swept, other));
    return first;
}

}  // namespace thud::detail
