#include "ccd/passages.hpp"

#include <algorithm>

namespace thud::detail {
namespace {

bool swings(const BodyPath& path) {
    return path.rate.angular * path.arm != 0;
}

}  // namespace

std::optional<TimeOfImpact> Passages::meeting(BodyIndex body, const BodyPath& path, BodyIndex other,
                                              const BodyPath& others) {
    const BodyRecord& record = parts_.bodies[body];
    const float span = path.until - path.from;
    if (!swings(path) && !swings(others)) {
        const std::optional<BodyHit> found = caster_.hit(
            {body, {record.shape, path.at(path.from)}, path.rate.linear * span, StartInside::hits},
            other, {others.at(path.from), others.rate.linear * span});
        if (!found || found->hit.start_depth > 0) return std::nullopt;
        const Vec2 point = found->hit.point + found->travel * found->hit.fraction;
        return TimeOfImpact{
            path.from + span * found->hit.fraction, 0, found->hit.normal, {point, point}};
    }
    const BodyRecord& obstacle = parts_.bodies[other];
    // Two shapes without area may cross and never overlap.
    const bool thin = has_thin_pieces(record.shape) && has_thin_pieces(obstacle.shape);
    const ImpactQuery query{path.from, path.until, thin ? sweep_depth : -sweep_depth};
    const auto hit = sweeper_.first_hit({obstacle.shape, others}, {record.shape, path}, query);
    const bool met = hit && hit->found && hit->time > path.from &&
                     !parts_.rules.one_way().lets_through(other, body, hit->normal);
    return met ? hit : std::nullopt;
}

void Passages::report_pair(BodyIndex body, const BodyPath& path, BodyIndex other) {
    const BodyPath others = recorded_path(parts_, other);
    const std::optional<TimeOfImpact> hit = meeting(body, path, other, others);
    if (!hit) return;
    const Vec2 point = lerp(hit->points[0], hit->points[1], 0.5F);
    const Vec2 rate = path.rate_at(point, hit->time) - others.rate_at(point, hit->time);
    parts_.contacts.note_passing_contact({.a = other,
                                          .b = body,
                                          .point = point,
                                          .axis = hit->normal,
                                          .relative_velocity = rate / parts_.step_seconds()});
    passers_.push_back(body);
}

void Passages::report(BodyIndex body, const BodyPath& path, bool sensors_only) {
    if (path.until <= path.from) return;
    const BodyRecord& record = parts_.bodies[body];
    const Bounds region = path.covered_by(record.shape);
    for (const Layer layer : all_layers) {
        const bool simulated = layer != Layer::sensor && !record.sensor &&
                               (record.dynamic() || layer == Layer::dynamic);
        if (simulated || (sensors_only && layer != Layer::sensor)) continue;
        for (const BodyIndex other : caster_.candidates(body, layer, region, kinematic_reach_)) {
            report_pair(body, path, other);
        }
    }
}

void Passages::report_kinematic(std::span<const MovedBody> moves) {
    using Path = Kinematics::Path;
    fast_.clear();
    for (const MovedBody& move : moves) {
        const BodyRecord& record = parts_.bodies[move.body];
        if (!record.enabled || record.shape.is_empty()) continue;
        const Path path = parts_.kinematics.path_of(move.body);
        const bool travels = record.outruns_itself(record.pose.position - record.previous.position);
        if (travels && path != Path::unknown) fast_.push_back(move.body);
        if (travels || record.velocity.angular == 0) continue;
        // A sprite that is turned by more than a right angle at once has flipped, not swung.
        const bool flips = (inverse(record.previous.rotation) * record.pose.rotation).cos < 0;
        if (flips && path == Path::unknown) continue;
        const Extent extent = rough_extent(record);
        if (extent.is_fast(magnitude(record.velocity.angular) * parts_.step_seconds() *
                           extent.arm)) {
            fast_.push_back(move.body);
        }
    }
    std::ranges::sort(fast_);
    for (const BodyIndex body : fast_) {
        report(body, recorded_path(parts_, body), parts_.kinematics.path_of(body) == Path::sliding);
    }
}

void Passages::after_contacts() {
    for (const BodyIndex body : passers_) parts_.broad_phase.note_change(body);
    passers_.clear();
}

}  // namespace thud::detail
