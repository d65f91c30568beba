// Hits and contact forces, and the two rules that act on them: bumpers and breakable bodies.

#include <algorithm>
#include <span>
#include <vector>

#include "world/hit_upkeep.hpp"
#include "world/world_state.hpp"

namespace thud {
namespace {

using detail::Blow;
using detail::BodyRecord;
using detail::WorldState;

void require_measuring(const Config& config, std::string_view action) {
    if (!config.measure_contacts)
        throw Error(std::string(action) + " needs a world whose Config::measure_contacts is true");
}

float extra_of(const BodyRecord& record, float BodyDef::*field) {
    return record.extras ? record.extras->def.*field : 0;
}

bool gives_way(const BodyRecord& record) {
    return record.dynamic() && record.enabled && !record.pinned;
}

void send_off(WorldState& state, BodyIndex body, const Velocity& velocity) {
    state.simulation.set_velocity(body, detail::slowed_to_limits(velocity));
    state.ccd.add_candidate(body);
}

/// The change of velocity that a unit impulse along `direction` makes.
Velocity response_of(const BodyRecord& record, Vec2 arm, Vec2 direction) {
    if (!gives_way(record)) return {};
    const MassProperties mass = detail::mass_of(record);
    return {direction / mass.mass, mass.inertia > 0 ? cross(arm, direction) / mass.inertia : 0};
}

void bump(WorldState& state, Blow& blow) {
    ContactHit& hit = blow.hit;
    const BodyRecord& a = state.bodies[hit.a.index];
    const BodyRecord& b = state.bodies[hit.b.index];
    const float speed =
        std::max(extra_of(a, &BodyDef::bumper_speed), extra_of(b, &BodyDef::bumper_speed));
    if (speed == 0) return;
    const Velocity of_a = response_of(a, blow.arm_a, -hit.normal);
    const Velocity of_b = response_of(b, blow.arm_b, hit.normal);
    const float inverse_mass =
        dot(velocity_at(of_b, blow.arm_b) - velocity_at(of_a, blow.arm_a), hit.normal);
    const float lack = speed - state.hit_finder.parting_speed(blow);
    if (lack <= 0 || inverse_mass <= 0) return;

    const float impulse = lack / inverse_mass;
    for (const auto& [body, response] : {std::pair{hit.a.index, of_a}, {hit.b.index, of_b}}) {
        if (response == Velocity{}) continue;
        const Velocity now = state.simulation.velocity(body);
        send_off(
            state, body,
            {now.linear + response.linear * impulse, now.angular + response.angular * impulse});
    }
    hit.impulse += impulse;
}

/// A body that has broken others in this step.
struct Striker {
    BodyIndex body = 0;
    Velocity before{};
    /// What the solver gave it, and how much of that the broken bodies could bear.
    float impulse = 0;
    float borne = 0;
};

void note_strike(std::vector<Striker>& strikers, const Striker& strike) {
    const auto known = std::ranges::find(strikers, strike.body, &Striker::body);
    if (known == strikers.end()) return strikers.push_back(strike);
    known->impulse += strike.impulse;
    known->borne += strike.borne;
}

// The engine has stopped each striker as if nothing could break, so it gets back the share of its
// change of velocity that was more than they could bear.
void break_bodies(WorldState& state, std::span<Blow> blows) {
    const std::size_t first = state.broken_bodies.size();
    std::vector<Striker> strikers;
    for (Blow& blow : blows) {
        ContactHit& hit = blow.hit;
        if (hit.speed == 0 || !state.hit_finder.both_live(blow)) continue;
        const float impulse = hit.impulse;
        // The weaker gives way first, so the other never bears more than that.
        for (const BodyId body : {hit.a, hit.b}) {
            const float limit = extra_of(state.bodies[body.index], &BodyDef::break_impulse);
            if (limit > 0) hit.impulse = std::min(hit.impulse, limit);
        }
        const auto strike = [&](BodyId struck, BodyId by, const Velocity& before) {
            const BodyRecord& record = state.bodies[struck.index];
            const float limit = extra_of(record, &BodyDef::break_impulse);
            if (limit == 0 || impulse <= limit || limit > hit.impulse) return;
            note_strike(strikers, {by.index, before, impulse, limit});
            const std::span broken = std::span{state.broken_bodies}.subspan(first);
            if (std::ranges::count(broken, struck, &BodyBreak::body) == 0)
                state.broken_bodies.push_back({struck, by, hit.point, impulse, record.user});
        };
        strike(hit.a, hit.b, {hit.velocity_b, hit.spin_b.radians()});
        strike(hit.b, hit.a, {hit.velocity_a, hit.spin_a.radians()});
    }
    for (const BodyBreak& broken : std::span{state.broken_bodies}.subspan(first))
        state.set_enabled(broken.body.index, false);
    for (const auto& [body, before, impulse, borne] : strikers) {
        if (!gives_way(state.bodies[body])) continue;
        const Velocity now = state.simulation.velocity(body);
        const float kept = borne / impulse;
        send_off(state, body,
                 {lerp(before.linear, now.linear, kept),
                  before.angular + (now.angular - before.angular) * kept});
    }
}

}  // namespace

bool detail::wants_impulses(const WorldState& state) {
    const auto needs_them = [&](BodyIndex body) {
        return state.bodies[body].extras->needs_impulses();
    };
    return state.config.measure_contacts || std::ranges::any_of(state.bodies.tended(), needs_them);
}

void detail::take_impulses(WorldState& state, const StepReport& report) {
    if (state.config.measure_contacts) state.contacts.take_forces(report);
    const std::span<Blow> blows = state.hit_finder.find(report.impulses);
    break_bodies(state, blows);
    for (Blow& blow : blows) {
        if (state.hit_finder.both_live(blow)) bump(state, blow);
    }
    state.hit_finder.report(state.moves.step_count(), state.hits);
}

std::span<const ContactHit> World::hits() const {
    require_measuring(state_->config, "hits");
    return state_->hits;
}

HandlerId World::on_hit(std::function<void(const ContactHit&)> handler) {
    require_measuring(state_->config, "on_hit");
    return state_->handlers.add_entry({.on_hit = std::move(handler)});
}

float World::contact_force(BodyId a, BodyId b) const {
    require_measuring(state_->config, "contact_force");
    const IdPair pair{state_->bodies.index_of(a), state_->bodies.index_of(b)};
    return a == b ? 0 : state_->contacts.force(pair);
}

std::vector<ContactPoint> World::contact_points(BodyId body) const {
    const BodyRecord& record = state_->bodies.at(body);
    std::vector<BodyIndex> others;
    state_->contacts.for_each_neighbour(body.index, [&](BodyIndex other) {
        if (!state_->bodies[other].sensor) others.push_back(other);
    });
    std::ranges::sort(others);

    std::vector<ContactPoint> all;
    std::vector<Separation> points;
    for (const BodyIndex index : others) {
        const BodyRecord& other = state_->bodies[index];
        points.clear();
        state_->contacts.append_points({index, body.index}, points);
        for (const auto& [gap, normal, point] : points) {
            const Vec2 on_other = to_local(other.pose, point);
            all.push_back(
                {.other = state_->bodies.id_of(index),
                 .point = point,
                 .normal = normal,
                 .depth = std::max(-gap, 0.0F),
                 .part = std::string(
                     detail::part_near(record, to_local(record.pose, point), &other).name),
                 .other_part = std::string(detail::part_near(other, on_other, &record).name),
                 .other_cell =
                     detail::cell_behind(other, on_other, unrotate(other.pose.rotation, normal))});
        }
    }
    return all;
}

std::span<const BodyBreak> World::broken_bodies() const {
    return state_->broken_bodies;
}

}  // namespace thud
