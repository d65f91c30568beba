#include "drag/drag_solver.hpp"

#include <algorithm>
#include <cassert>

namespace thud::detail {
namespace {

// In pixels. Bodies at rest are a little inside each other, and must still slide past. A body that
// is wedged may be this deep on both sides, and an engine may then put it all on one.
constexpr float allowed_depth = 0.2F;
// A shove goes this far at a time, so that it ends when the pusher slips off or is stopped.
constexpr float shove_length = 4;
constexpr float negligible = 1e-3F;

// Bounds one step's work. What is left of the move waits for the next step.
constexpr int max_sweeps = 2000;
constexpr std::size_t longest_chain = 128;

}  // namespace

void nudge(const DragParts& parts, BodyIndex body, Vec2 point, Vec2 change) {
    assert(parts.bodies[body].dynamic());
    const MassProperties mass = mass_of(parts.bodies[body]);
    const Vec2 arm = point - center_of_mass(parts.bodies[body]);
    const float turnability = mass.inertia > 0 ? mass.mass / mass.inertia : 0;
    const Vec2 share = change / (1 + turnability * length_squared(arm));
    const Velocity before = parts.simulation.velocity(body);
    parts.simulation.set_velocity(
        body, {before.linear + share, before.angular + turnability * cross(arm, share)});
}

Vec2 velocity_of_point(const DragParts& parts, BodyIndex body, Vec2 point) {
    return velocity_at(parts.simulation.velocity(body), point - center_of_mass(parts.bodies[body]));
}

void DragSolver::clear() {
    shoved_.keep_if([](const Shoved& /*done*/) { return false; });
    bumps_.clear();
}

void DragSolver::shift(BodyIndex body, Vec2 offset) {
    if (offset == Vec2{}) return;
    BodyRecord& record = parts_.bodies[body];
    if (!shoved_.contains(body)) shoved_[body].start = record.pose;
    record.pose.position += offset;
    parts_.broad_phase.note_change(body);
}

std::span<const BodyIndex> DragSolver::solids_near(BodyIndex body, const Bounds& region) {
    if (parts_.bodies[body].sensor || parts_.bodies[body].shape.is_empty()) return {};
    return caster_.candidates(body, solid_layers, region);
}

std::optional<BodyHit> DragSolver::first_blocker(BodyIndex body, Vec2 travel) {
    const BodyRecord& record = parts_.bodies[body];
    std::optional<BodyHit> first;
    caster_.keep_first_hit(
        {body, record.placed_solid(), travel, StartInside::may_leave, allowed_depth},
        solids_near(body, swept(record.bounds(), travel)),
        [&](BodyIndex other) { return LinearPath{parts_.bodies[other].pose}; }, first);
    return first;
}

void DragSolver::note_bump(BodyIndex body, const BodyHit& blocker, Vec2 travel) {
    const bool known = std::ranges::any_of(bumps_, [&](const ContactChange& bump) {
        return bump.a == blocker.body && bump.b == body;
    });
    if (known || !parts_.rules.simulated(body, blocker.body)) return;
    bumps_.push_back({.a = blocker.body,
                      .b = body,
                      .point = blocker.hit.point,
                      .axis = blocker.hit.normal,
                      .relative_velocity = travel / parts_.simulation.settings().step_seconds});
}

bool DragSolver::shove(BodyIndex pusher, const BodyHit& blocker, Vec2 travel) {
    const BodyRecord& record = parts_.bodies[blocker.body];
    const bool loose = record.dynamic() && !record.pinned && chain_.size() < longest_chain &&
                       std::ranges::find(chain_, blocker.body) == chain_.end();
    if (!loose) return false;

    const Vec2 away = -blocker.hit.normal;
    if (!parts_.joints.of(blocker.body).empty()) {
        // Only the solver knows which way its joints let it go.
        const float speed =
            std::min(dot(travel, away), shove_length) / parts_.simulation.settings().step_seconds;
        const float lacking =
            speed - dot(velocity_of_point(parts_, blocker.body, blocker.hit.point), away);
        if (lacking > 0) nudge(parts_, blocker.body, blocker.hit.point, away * lacking);
        return false;
    }
    const float wanted = std::min(dot(travel, away), shove_length) + blocker.hit.start_depth;
    chain_.push_back(pusher);
    const float given = dot(slide(blocker.body, away * wanted, DragMode::push), away);
    chain_.pop_back();
    return given > 0.02F * wanted + negligible;
}

Vec2 DragSolver::slide(BodyIndex body, Vec2 travel, DragMode mode) {
    const Vec2 start = parts_.bodies[body].pose.position;
    Vec2 rest = travel;
    Vec2 last_wall{};
    while (max_norm(rest) > negligible && sweeps_left_-- > 0) {
        const std::optional<BodyHit> blocker = first_blocker(body, rest);
        shift(body, rest * (blocker ? blocker->hit.fraction : 1));
        if (!blocker) break;
        note_bump(body, *blocker, travel);
        rest *= 1 - blocker->hit.fraction;
        if (mode == DragMode::push && shove(body, *blocker, rest)) continue;

        const Vec2 wall = blocker->hit.normal;
        rest -= wall * std::min(dot(rest, wall), 0.0F);
        const bool cornered = dot(rest, last_wall) < -negligible && blocker->hit.fraction < 1e-4F;
        if (cornered || wall == last_wall || dot(rest, travel) <= 0) break;
        last_wall = wall;
    }
    return parts_.bodies[body].pose.position - start;
}

Vec2 DragSolver::move(BodyIndex body, Vec2 travel, DragMode mode) {
    assert(chain_.empty());
    sweeps_left_ = max_sweeps;
    return slide(body, travel, mode);
}

void DragSolver::free_from_walls(BodyIndex body) {
    const BodyRecord& record = parts_.bodies[body];
    if (record.sensor || record.one_way) return;
    const auto walls_only = [&](BodyIndex other) {
        const BodyRecord& wall = parts_.bodies[other];
        const bool meets = other != body && !wall.sensor && parts_.rules.may_collide(body, other);
        return meets && !wall.dynamic() ? hindrance_of(wall) : Hindrance::none;
    };
    // A little deeper than a sweep lets it go.
    FreePlaceQuery query{.shape = record.placed(),
                         .slop = 1.2F * allowed_depth,
                         .hindrance = std::ref(walls_only),
                         .overrun = true};
    std::optional<Vec2> free = free_space_.nearest(query);
    // It may have been picked up deep in a wall of many bodies.
    query.overrun = false;
    if (!free) free = free_space_.nearest(query);
    if (free) shift(body, *free - record.pose.position);
}

}  // namespace thud::detail
