#include "drag/shover.hpp"

#include <algorithm>

#include "world/world_state.hpp"

namespace thud::detail {
namespace {

// In pixels. Bodies at rest are a little inside each other, and must still slide past.
constexpr float allowed_depth = 0.25F;
// A shove goes this far at a time, so that it ends when the pusher slips off or is stopped.
constexpr float shove_length = 4;
constexpr float negligible = 1e-3F;

// Bounds one step's work. What is left of the move waits for the next step.
constexpr int most_sweeps = 2000;
constexpr std::size_t longest_chain = 128;

}  // namespace

void nudge(WorldState& state, BodyIndex body, Vec2 point, Vec2 change) {
    const MassProperties mass = mass_of(state.bodies[body]);
    const Vec2 arm = point - center_of_mass(state.bodies[body]);
    const float turnability = mass.inertia > 0 ? mass.mass / mass.inertia : 0;
    const Vec2 share = change / (1 + turnability * length_squared(arm));
    const Velocity before = state.simulation.velocity(body);
    state.simulation.set_velocity(
        body, {before.linear + share, before.angular + turnability * cross(arm, share)});
}

Vec2 velocity_of_point(const WorldState& state, BodyIndex body, Vec2 point) {
    return velocity_at(state.simulation.velocity(body), point - center_of_mass(state.bodies[body]));
}

void Shover::clear() {
    shoved_.keep_if([](const Shoved& /*done*/) { return false; });
    bumps_.clear();
}

void Shover::shift(BodyIndex body, Vec2 offset) {
    if (offset == Vec2{}) return;
    BodyRecord& record = state_.bodies[body];
    if (!shoved_.contains(body)) shoved_[body].start = record.pose;
    record.pose.position += offset;
    state_.proximity.note_change(body);
}

void Shover::find_solids(BodyIndex body, const Bounds& region) {
    near_.clear();
    if (state_.bodies[body].sensor || state_.bodies[body].shape.is_empty()) return;
    for (const Layer layer : {Layer::fixed, Layer::kinematic, Layer::dynamic}) {
        state_.proximity.query(layer, region, near_);
    }
    std::erase_if(near_, [&](BodyIndex other) {
        return other == body || !state_.rules.may_collide(body, other);
    });
    std::ranges::sort(near_);
}

std::optional<Shover::Blocker> Shover::first_blocker(BodyIndex body, Vec2 travel) {
    const BodyRecord& record = state_.bodies[body];
    find_solids(body, swept(record.bounds(), travel));
    std::optional<Blocker> first;
    for (const BodyIndex other : near_) {
        const std::optional<SweepHit> hit =
            sweeper_.sweep(state_.bodies[other].placed_solid(), record.placed_solid(), travel,
                           StartInside::may_leave, allowed_depth);
        if (!hit || state_.rules.one_way().lets_through(other, body, hit->normal)) continue;
        if (!first || hit->fraction < first->hit.fraction) first = {other, *hit};
    }
    return first;
}

void Shover::note_bump(BodyIndex body, const Blocker& blocker, Vec2 travel) {
    const bool known = std::ranges::any_of(bumps_, [&](const ContactChange& bump) {
        return bump.a == blocker.body && bump.b == body;
    });
    if (known || !state_.rules.simulated(body, blocker.body)) return;
    bumps_.push_back({.a = blocker.body,
                      .b = body,
                      .point = blocker.hit.point,
                      .axis = blocker.hit.normal,
                      .relative_velocity = travel / state_.simulation.settings().step_seconds});
}

bool Shover::shove(BodyIndex pusher, const Blocker& blocker, Vec2 travel) {
    const BodyRecord& record = state_.bodies[blocker.body];
    const bool loose = record.dynamic() && !record.pinned && chain_.size() < longest_chain &&
                       std::ranges::find(chain_, blocker.body) == chain_.end();
    if (!loose) return false;

    const Vec2 away = -blocker.hit.normal;
    if (!state_.joints.of(blocker.body).empty()) {
        // Only the solver knows which way its joints let it go.
        const float speed =
            std::min(dot(travel, away), shove_length) / state_.simulation.settings().step_seconds;
        const float lacking =
            speed - dot(velocity_of_point(state_, blocker.body, blocker.hit.point), away);
        if (lacking > 0) nudge(state_, blocker.body, blocker.hit.point, away * lacking);
        return false;
    }
    const float wanted = std::min(dot(travel, away), shove_length) + blocker.hit.start_depth;
    chain_.push_back(pusher);
    const float given = dot(slide(blocker.body, away * wanted, DragMode::push), away);
    chain_.pop_back();
    return given > 0.02F * wanted + negligible;
}

Vec2 Shover::slide(BodyIndex body, Vec2 travel, DragMode mode) {
    const Vec2 start = state_.bodies[body].pose.position;
    Vec2 rest = travel;
    Vec2 last_wall{};
    while (max_norm(rest) > negligible && sweeps_left_-- > 0) {
        const std::optional<Blocker> blocker = first_blocker(body, rest);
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
    return state_.bodies[body].pose.position - start;
}

Vec2 Shover::move(BodyIndex body, Vec2 travel, DragMode mode) {
    sweeps_left_ = most_sweeps;
    return slide(body, travel, mode);
}

void Shover::free_from_walls(BodyIndex body) {
    const BodyRecord& record = state_.bodies[body];
    find_solids(body, record.bounds());
    for (const BodyIndex other : near_) {
        const BodyRecord& wall = state_.bodies[other];
        if (wall.dynamic() || wall.one_way || record.one_way) continue;
        const std::optional<Separation> found =
            state_.tester.separation(wall.placed_solid(), record.placed_solid(), 0);
        if (found && found->gap < -1.2F * allowed_depth) shift(body, found->normal * -found->gap);
    }
}

}  // namespace thud::detail
