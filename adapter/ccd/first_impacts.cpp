#include "ccd/first_impacts.hpp"

#include <algorithm>
#include <cassert>

#include "support/checks.hpp"

namespace thud::detail {

void FirstImpacts::find_impact(BodyIndex body, Layer layer, float margin,
                               std::optional<BodyHit>& first) {
    const BodyRecord& record = parts_.bodies[body];
    const Vec2 travel = coming_travel(body);
    const Extent extent = clearances_.extent_of(body);
    const auto coming_path = [&](BodyIndex other) -> std::optional<LinearPath> {
        const Vec2 others_travel = coming_travel(other);
        if (!extent.is_fast(sum_norm(travel - others_travel))) return std::nullopt;
        return LinearPath{parts_.bodies[other].pose, others_travel};
    };
    // A point on a line is never deep in it.
    const float depth = std::clamp(extent.core_radius, sweep_depth, sliding_depth);
    caster_.keep_first_hit({body, record.placed_solid(), travel, StartInside::may_leave, depth},
                           caster_.candidates(body, layer, swept(record.bounds(), travel), margin),
                           coming_path, first);
}

bool FirstImpacts::is_worth_advancing(BodyIndex body, const BodyHit& first) {
    if (first.hit.start_depth > 0 || advances_.contains(first.body)) return false;
    const Extent& extent = clearances_.extent_of(body);
    // An engine follows a glancing blow as it is, and round a curve it does so better.
    const float approach = dot(first.travel - coming_travel(body), first.hit.normal);
    if (approach <= extent.core_radius) return false;
    // An obstacle that has turned away by then is not met where a straight sweep says.
    const BodyRecord& obstacle = parts_.bodies[first.body];
    const float spin = magnitude(parts_.simulation.velocity(first.body).angular);
    if (spin == 0) return true;
    const float lever =
        std::min(rough_extent(obstacle).arm, length(first.hit.point - center_of_mass(obstacle)));
    return spin * parts_.step_seconds() * first.hit.fraction * lever <= extent.safe_depth();
}

void FirstImpacts::advance(BodyIndex body, float kinematic_reach, bool engine_sweeps) {
    BodyRecord& record = parts_.bodies[body];
    assert(record.dynamic() && !record.sensor && !has_impact(body));
    std::optional<BodyHit> first;
    find_impact(body, Layer::fixed, 0, first);
    find_impact(body, Layer::kinematic, kinematic_reach, first);
    if (first || !engine_sweeps) find_impact(body, Layer::dynamic, 0, first);
    if (!first || (engine_sweeps && parts_.bodies[first->body].dynamic())) return;
    if (!is_worth_advancing(body, *first)) return;

    const Vec2 start = record.pose.position;
    const float time = first->hit.fraction;
    const float sink = std::min(bite, clearances_.extent_of(body).core_radius - bite / 2);
    const Vec2 impact = start + coming_travel(body) * time - first->hit.normal * sink;
    const Vec2 placed = impact - first->travel * time;
    Velocity velocity = parts_.simulation.velocity(body);
    velocity.linear += parts_.fall_of(body) * (time * parts_.step_seconds());
    if (!within(placed, limits::coordinate) || !within(velocity.linear, limits::speed)) return;

    advances_[body] = {
        body, time, placed, impact, first->hit.normal, first->travel / parts_.step_seconds()};
    record.pose.position = placed;
    parts_.simulation.correct_pose(body);
    parts_.simulation.set_velocity(body, velocity);
    record.pose.position = start;
}

void FirstImpacts::foresee(BodyIndex body, float kinematic_reach) {
    const BodyRecord& record = parts_.bodies[body];
    const Bounds region = swept(record.bounds(), coming_travel(body));
    if (caster_.candidates(body, Layer::sensor, region, kinematic_reach).empty()) return;
    std::optional<BodyHit> first;
    for (const Layer layer : {Layer::fixed, Layer::kinematic, Layer::dynamic}) {
        find_impact(body, layer, kinematic_reach, first);
    }
    if (!first || first->hit.start_depth > 0) return;
    const float time = first->hit.fraction;
    advances_[body] = {
        .body = body, .time = time, .impact = record.pose.position + coming_travel(body) * time};
}

// The engine has let the body fall for the `excess` share of a step too long. An obstacle that the
// body has not left bore its part of that.
void FirstImpacts::take_back_fall(const Advance& advance, float excess) {
    Vec2 gained = parts_.fall_of(advance.body) * (excess * parts_.step_seconds());
    if (gained == Vec2{}) return;
    Velocity velocity = parts_.simulation.velocity(advance.body);
    const float parting = dot(velocity.linear - advance.obstacle_velocity, advance.normal);
    if (parting < length(gained)) gained -= advance.normal * dot(gained, advance.normal);
    velocity.linear -= gained;
    if (within(velocity.linear, limits::speed))
        parts_.simulation.set_velocity(advance.body, velocity);
}

void FirstImpacts::take_back(BodyIndex body) {
    assert(has_impact(body));
    BodyRecord& record = parts_.bodies[body];
    const Advance advance = advances_[body];
    BodyPath path = path_between(clearances_.extent_of(body),
                                 {advance.placed, record.previous.rotation}, record.pose);
    const Velocity velocity = parts_.simulation.velocity(body);
    add_whole_turns(path, velocity.angular * parts_.step_seconds());
    // A body that something has since stopped is not taken back from it.
    const Vec2 flight = path.rate.linear;
    const float kept = dot(coming_travel(body), flight) / std::max(length_squared(flight), 1e-12F);
    const float excess = advance.time * std::clamp(kept, 0.0F, 1.0F);
    take_back_fall(advance, excess);

    // What was carried along by the obstacle has had the first part of that ride already.
    const Vec2 ridden = advance.impact - advance.placed;
    const Pose flown = path.at(1 - excess);
    const float share = excess > 0 ? excess / advance.time : 0;
    record.pose = {flown.position + ridden * share, flown.rotation};
}

std::array<BodyPath, 2> FirstImpacts::paths_of(BodyIndex body) {
    assert(has_impact(body));
    const BodyRecord& record = parts_.bodies[body];
    const Advance& advance = advances_[body];
    const Extent& extent = clearances_.extent_of(body);
    const Pose at_impact{advance.impact, record.previous.rotation};
    BodyPath path = path_between(extent, at_impact, record.pose, advance.time);
    add_whole_turns(path, parts_.simulation.velocity(body).angular * parts_.step_seconds());
    return {path_between(extent, record.previous, at_impact, 0, advance.time), path};
}

}  // namespace thud::detail
