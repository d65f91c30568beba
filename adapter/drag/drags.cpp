#include "drag/drags.hpp"

#include <algorithm>
#include <cassert>

#include "support/checks.hpp"

namespace thud::detail {
namespace {

constexpr float fastest_throw_in_meters = 60;
constexpr float fastest_pull_in_meters = 12;
constexpr float strongest_pull_in_meters = 300;
constexpr std::size_t max_riders = 64;

Vec2 at_most(Vec2 v, float limit) {
    return v * (limit / std::max(length(v), limit));
}

}  // namespace

void Drags::grab(BodyIndex body, Vec2 pointer, DragMode mode) {
    assert(parts_.bodies[body].enabled && parts_.bodies[body].motion != Motion::fixed);
    holds_[body] = {body, mode, to_local(parts_.bodies[body].pose, pointer), pointer};
}

void Drags::set_pinned(BodyIndex body, bool pinned) {
    if (std::exchange(parts_.bodies[body].pinned, pinned) != pinned)
        parts_.simulation.update_properties(body);
}

Velocity Drags::velocity_of(const Hold& hold) const {
    const SimulationSettings& settings = parts_.simulation.settings();
    Vec2 sum{};
    for (const Vec2 move : hold.moves) sum += move;
    const Vec2 velocity = sum / (static_cast<float>(hold.moves.size()) * settings.step_seconds);
    return {at_most(velocity, fastest_throw_in_meters * settings.pixels_per_meter)};
}

bool Drags::release(BodyIndex body, Release release) {
    if (!holds_.contains(body)) return false;
    const BodyRecord& record = parts_.bodies[body];
    if (record.pinned || release == Release::dropped) {
        const bool thrown = release == Release::thrown && record.dynamic();
        set_pinned(body, false);
        parts_.simulation.set_velocity(body, thrown ? velocity_of(holds_[body]) : Velocity{});
    }
    holds_.remove(body);
    return true;
}

// Lists what is stacked on the body, lowest first.
void Drags::find_riders(BodyIndex body, Vec2 up) {
    riders_.assign(1, body);
    for (std::size_t i = 0; i < riders_.size() && riders_.size() < max_riders; ++i) {
        const BodyIndex below = riders_[i];
        const auto first_new = static_cast<std::ptrdiff_t>(riders_.size());
        parts_.contacts.for_each_neighbour(below, [&](BodyIndex other) {
            const BodyRecord& record = parts_.bodies[other];
            if (!record.dynamic() || record.pinned || !parts_.rules.simulated(below, other)) return;
            if (std::ranges::find(riders_, other) != riders_.end()) return;
            const Vec2 normal = parts_.contacts.measure({below, other}).normal;
            if (dot(below < other ? normal : -normal, up) > 0.7F) riders_.push_back(other);
        });
        std::sort(riders_.begin() + first_new, riders_.end());
    }
}

void Drags::follow(Hold& hold) {
    const BodyRecord& record = parts_.bodies[hold.body];
    const Vec2 up = normalized(-parts_.simulation.settings().gravity, {});
    solver_.free_from_walls(hold.body);
    find_riders(hold.body, up);
    const Vec2 move =
        solver_.move(hold.body, hold.pointer - to_world(record.pose, hold.grip), hold.mode);

    // A stack rides along, unless the body is whipped out from under it.
    const Vec2 sideways = move - up * dot(move, up);
    if (length(sideways) <= 0.5F * max_norm(record.bounds().size())) {
        for (const BodyIndex rider : std::span{riders_}.subspan(1))
            solver_.move(rider, sideways, hold.mode);
    }
    std::shift_right(hold.moves.begin(), hold.moves.end(), 1);
    hold.moves[0] = move;
    hold.pose = record.pose;
}

void Drags::pull(const Hold& hold) {
    const SimulationSettings& settings = parts_.simulation.settings();
    const Vec2 point = to_world(parts_.bodies[hold.body].pose, hold.grip);
    const Vec2 wanted = at_most((hold.pointer - point) * (0.25F / settings.step_seconds),
                                fastest_pull_in_meters * settings.pixels_per_meter);
    const float max_change =
        strongest_pull_in_meters * settings.pixels_per_meter * settings.step_seconds;
    nudge(parts_, hold.body, point,
          at_most(wanted - velocity_of_point(parts_, hold.body, point), max_change));
}

void Drags::before_step() {
    for (Hold& hold : holds_) {
        const bool jointed =
            parts_.bodies[hold.body].dynamic() && !parts_.joints.of(hold.body).empty();
        set_pinned(hold.body, !jointed);
        if (jointed) {
            pull(hold);
            continue;
        }
        parts_.kinematics.forget(hold.body);
        parts_.simulation.set_velocity(hold.body, {});
        follow(hold);
    }
    for (const DragSolver::Shoved& shoved : solver_.shoved()) {
        parts_.simulation.update_pose(shoved.body);
        parts_.waker.wake_neighbours(shoved.body);
    }
}

void Drags::after_step() {
    for (const Hold& hold : holds_) {
        BodyRecord& record = parts_.bodies[hold.body];
        if (!record.pinned) continue;
        if (std::exchange(record.pose, hold.pose) != hold.pose) {
            parts_.simulation.update_pose(hold.body);
            parts_.broad_phase.note_change(hold.body);
        }
        if (record.dynamic()) parts_.simulation.set_velocity(hold.body, velocity_of(hold));
    }
    for (const DragSolver::Shoved& shoved : solver_.shoved()) {
        parts_.moves.record_move(shoved.body, shoved.start);
        parts_.broad_phase.note_change(shoved.body);
    }
    for (const ContactChange& bump : solver_.bumps()) parts_.contacts.note_passing_contact(bump);
    solver_.clear();
}

}  // namespace thud::detail
