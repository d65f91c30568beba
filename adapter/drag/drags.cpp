#include "drag/drags.hpp"

#include <algorithm>

#include "snapshots/journal.hpp"
#include "support/checks.hpp"
#include "world/world_state.hpp"

namespace thud {
namespace detail {
namespace {

constexpr float fastest_throw_in_meters = 60;
constexpr float fastest_pull_in_meters = 12;
constexpr float strongest_pull_in_meters = 300;
constexpr std::size_t most_riders = 64;

Vec2 at_most(Vec2 v, float limit) {
    return v * (limit / std::max(length(v), limit));
}

}  // namespace

void Drags::grab(BodyIndex body, Vec2 pointer, DragMode mode) {
    holds_[body] = {body, mode, to_local(state_.bodies[body].pose, pointer), pointer};
}

void Drags::set_pinned(BodyIndex body, bool pinned) {
    if (std::exchange(state_.bodies[body].pinned, pinned) != pinned)
        state_.simulation.update_properties(body);
}

Velocity Drags::velocity_of(const Hold& hold) const {
    const SimulationSettings& settings = state_.simulation.settings();
    Vec2 sum{};
    for (const Vec2 move : hold.moves) sum += move;
    const Vec2 velocity = sum / (static_cast<float>(hold.moves.size()) * settings.step_seconds);
    return {at_most(velocity, fastest_throw_in_meters * settings.pixels_per_meter)};
}

void Drags::release(BodyIndex body, Release release) {
    if (!holds_.contains(body)) return;
    const BodyRecord& record = state_.bodies[body];
    if (record.pinned || release == Release::dropped) {
        const bool thrown = release == Release::thrown && record.dynamic();
        set_pinned(body, false);
        state_.simulation.set_velocity(body, thrown ? velocity_of(holds_[body]) : Velocity{});
    }
    state_.fast_bodies.suspect(body);
    holds_.remove(body);
}

// Lists what is stacked on the body, lowest first.
void Drags::find_riders(BodyIndex body, Vec2 up) {
    riders_.assign(1, body);
    for (std::size_t i = 0; i < riders_.size() && riders_.size() < most_riders; ++i) {
        const BodyIndex below = riders_[i];
        const auto first_new = static_cast<std::ptrdiff_t>(riders_.size());
        state_.contacts.for_each_neighbour(below, [&](BodyIndex other) {
            const BodyRecord& record = state_.bodies[other];
            if (!record.dynamic() || record.pinned || !state_.rules.simulated(below, other)) return;
            if (std::ranges::find(riders_, other) != riders_.end()) return;
            const Vec2 normal = state_.contacts.measure({below, other}).normal;
            if (dot(below < other ? normal : -normal, up) > 0.7F) riders_.push_back(other);
        });
        std::sort(riders_.begin() + first_new, riders_.end());
    }
}

void Drags::follow(Hold& hold) {
    const BodyRecord& record = state_.bodies[hold.body];
    const Vec2 up = normalized(-state_.simulation.settings().gravity, {});
    shover_.free_from_walls(hold.body);
    find_riders(hold.body, up);
    const Vec2 move =
        shover_.move(hold.body, hold.pointer - to_world(record.pose, hold.grip), hold.mode);

    // A stack rides along, unless the body is whipped out from under it.
    const Vec2 sideways = move - up * dot(move, up);
    if (length(sideways) <= 0.5F * max_norm(record.bounds().size())) {
        for (const BodyIndex rider : std::span{riders_}.subspan(1))
            shover_.move(rider, sideways, hold.mode);
    }
    std::shift_right(hold.moves.begin(), hold.moves.end(), 1);
    hold.moves[0] = move;
    hold.pose = record.pose;
}

void Drags::pull(const Hold& hold) {
    const SimulationSettings& settings = state_.simulation.settings();
    const Vec2 point = to_world(state_.bodies[hold.body].pose, hold.grip);
    const Vec2 wanted = at_most((hold.pointer - point) * (0.25F / settings.step_seconds),
                                fastest_pull_in_meters * settings.pixels_per_meter);
    const float most_change =
        strongest_pull_in_meters * settings.pixels_per_meter * settings.step_seconds;
    nudge(state_, hold.body, point,
          at_most(wanted - velocity_of_point(state_, hold.body, point), most_change));
}

void Drags::before_step() {
    for (Hold& hold : holds_) {
        const bool jointed =
            state_.bodies[hold.body].dynamic() && !state_.joints.of(hold.body).empty();
        set_pinned(hold.body, !jointed);
        if (jointed) {
            pull(hold);
            continue;
        }
        state_.kinematics.forget(hold.body);
        state_.simulation.set_velocity(hold.body, {});
        follow(hold);
    }
    for (const Shover::Shoved& shoved : shover_.shoved()) {
        state_.simulation.update_pose(shoved.body);
        state_.disturb(shoved.body);
    }
}

void Drags::after_step() {
    for (const Hold& hold : holds_) {
        BodyRecord& record = state_.bodies[hold.body];
        if (!record.pinned) continue;
        if (std::exchange(record.pose, hold.pose) != hold.pose)
            state_.simulation.update_pose(hold.body);
        if (record.dynamic()) state_.simulation.set_velocity(hold.body, velocity_of(hold));
    }
    for (const Shover::Shoved& shoved : shover_.shoved())
        state_.note_move(shoved.body, shoved.start);
    for (const ContactChange& bump : shover_.bumps()) state_.contacts.note_brush(bump);
    shover_.clear();
}

}  // namespace detail

void World::grab(BodyId body, Vec2 pointer, DragMode mode) {
    const detail::BodyRecord& record = state_->bodies.at(body);
    detail::check_point("pointer", pointer);
    if (record.motion == Motion::fixed) throw Error("a fixed (static) body cannot be grabbed");
    if (!record.enabled) throw Error("a disabled body cannot be grabbed");
    state_->drags.grab(body.index, pointer, mode);
    record_edit(*state_, detail::Entry::grab, body, pointer, mode);
}

void World::drag(BodyId body, Vec2 pointer) {
    if (!held(body)) throw Error("drag needs a body that is held; call grab first");
    detail::check_point("pointer", pointer);
    state_->drags.set_pointer(body.index, pointer);
    record_edit(*state_, detail::Entry::drag, body, pointer);
}

void World::release(BodyId body, Release release) {
    if (contains(body)) state_->drags.release(body.index, release);
    record_edit(*state_, detail::Entry::release, body, release);
}

bool World::held(BodyId body) const {
    return state_->drags.holds(state_->bodies.index_of(body));
}

}  // namespace thud
