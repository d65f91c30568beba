#include "ccd/body_path.hpp"

#include <cassert>
#include <cmath>
#include <numbers>

namespace thud::detail {

Pose BodyPath::at(float time) const {
    const float turn = rate.angular * (time - from);
    const Rotation rotation =
        turn == 0 ? start.rotation : radians(turn).rotation() * start.rotation;
    return {pivot_at(time) - rotate(rotation, pivot), rotation};
}

void BodyPath::restart_at(float time) {
    assert(time >= from);
    const Rotation rotation = at(time).rotation;
    // Rounding would otherwise add up over many restarts.
    const Vec2 direction = normalized({rotation.cos, rotation.sin});
    start = {pivot_at(time), rate.angular == 0 ? rotation : Rotation{direction.x, direction.y}};
    from = time;
    until = 1;
}

Bounds BodyPath::covered_by(const Shape& shape) const {
    const float chord = std::min(magnitude(rate.angular) * (until - from), 2.0F);
    return grown(swept(shape.bounds(at(from)), rate.linear * (until - from)), chord * arm);
}

BodyPath path_between(const Extent& extent, const Pose& start, const Pose& end, float from,
                      float until) {
    BodyPath path{
        extent.pivot, extent.arm, from, until, {to_world(start, extent.pivot), start.rotation}};
    if (until <= from) return path;
    path.rate.linear = (to_world(end, extent.pivot) - path.start.position) / (until - from);
    if (start.rotation != end.rotation) {
        const float turn = angle_of(inverse(start.rotation) * end.rotation).radians();
        path.rate.angular = turn / (until - from);
    }
    return path;
}

void add_whole_turns(BodyPath& path, float expected) {
    constexpr float full_turn = 2 * std::numbers::pi_v<float>;
    // In radians. If the spin is further off than this, it has changed during the step.
    constexpr float agreement = 0.5F;
    // More of them would cover nothing new, and take longer to sweep.
    constexpr float max_turns = 2;
    const float span = path.until - path.from;
    const float missing = (expected - path.rate.angular) * span;
    const float turns = std::round(missing / full_turn);
    if (turns == 0 || magnitude(missing - turns * full_turn) > agreement) return;
    path.rate.angular += std::clamp(turns, -max_turns, max_turns) * full_turn / span;
}

BodyPath recorded_path(const CcdParts& parts, BodyIndex body) {
    const BodyRecord& record = parts.bodies[body];
    if (!record.dynamic() && !parts.moves.moved_in_last_step(body)) return {.start = record.pose};
    const Pose& start = parts.moves.moved_in_last_step(body) ? record.previous : record.pose;
    BodyPath path = path_between(rough_extent(record), start, record.pose);
    add_whole_turns(path, parts.simulation.velocity(body).angular * parts.step_seconds());
    return path;
}

}  // namespace thud::detail
