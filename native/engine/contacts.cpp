#include "engine/contacts.hpp"

#include <algorithm>
#include <tuple>

#include "engine/islands.hpp"
#include "engine/narrow_phase.hpp"

namespace thud::native {
namespace {

void watch(State& state, std::uint32_t id) {
    Contact& contact = state.contacts[id];
    if (contact.watch_slot != no_index) return;
    contact.watch_slot = static_cast<std::uint32_t>(state.watched.size());
    state.watched.push_back({id, contact.colliders});
}

void stop_watching(State& state, Contact& contact) {
    if (contact.watch_slot == no_index) return;
    const WatchedContact last = state.watched.back();
    state.watched[contact.watch_slot] = last;
    state.contacts[last.contact].watch_slot = contact.watch_slot;
    state.watched.pop_back();
    contact.watch_slot = no_index;
}

void vacate_lane(State& state, LaneAddress address) {
    const std::uint32_t successor = state.lanes.remove(address);
    if (successor != no_index) state.contacts[successor].lane.position = address.position;
}

void leave_solver(State& state, std::uint32_t id) {
    Contact& contact = state.contacts[id];
    if (!contact.lane.valid()) return;
    const IdPair bodies = state.contacts.nodes(id);
    contact.warm_start = read_warm_start(state.lanes[contact.lane], contact.lane.point_count);
    ContactLanes::release_color(contact.lane.color, state.bodies[bodies.a], state.bodies[bodies.b]);
    vacate_lane(state, contact.lane);
    contact.lane = {};
}

bool either_moves(const State& state, std::uint32_t id) {
    const IdPair bodies = state.contacts.nodes(id);
    return state.bodies[bodies.a].moving() || state.bodies[bodies.b].moving();
}

void report_parting(State& state, std::uint32_t id, StepReport& report) {
    Contact& contact = state.contacts[id];
    if (!contact.reported) return;
    contact.reported = false;
    const IdPair bodies = state.contacts.nodes(id);
    report.changes.push_back({.a = bodies.a, .b = bodies.b, .touching = false});
}

// Returns whether the colliders touch, or soon will.
bool take_measurement(State& state, std::uint32_t id, const Measurement& measurement,
                      StepReport& report) {
    Contact& contact = state.contacts[id];
    if (measurement.count == 0) {
        report_parting(state, id, report);
        return false;
    }
    // Half the tolerance, since the gap may grow by the other half before it is measured again.
    if (measurement.least_gap() > 0.5F * state.settings.contact_tolerance()) {
        report_parting(state, id, report);
    }
    contact.arm_a = (measurement.points[0].arm_a + measurement.last().arm_a) * 0.5F;
    contact.arm_b = (measurement.points[0].arm_b + measurement.last().arm_b) * 0.5F;
    return true;
}

void update_watched(State& state, StepReport& report) {
    // Waking a body adds its contacts to the end of the list, so an island joins in at once.
    std::size_t slot = 0;
    while (slot < state.watched.size()) {
        const auto [id, colliders] = state.watched[slot];
        const ColliderBounds& a = state.bounds[colliders.a];
        const ColliderBounds& b = state.bounds[colliders.b];
        if (!meet(a.padded, b.padded)) {
            report_parting(state, id, report);
            remove_contact(state, id);
            continue;
        }
        const Measurement measurement =
            meet(a.swept, b.swept) ? measure(state, colliders) : Measurement{};
        if (!take_measurement(state, id, measurement, report)) {
            state.contacts[id].warm_start.count = 0;
            ++slot;
            continue;
        }
        const IdPair bodies = state.contacts.nodes(id);
        wake_island(state, bodies.a);
        wake_island(state, bodies.b);
        stop_watching(state, state.contacts[id]);
        state.scratch.arrivals.push_back({id, key_of(bodies), measurement});
    }
}

void update_outdated(State& state, StepReport& report) {
    for (const std::uint32_t id : state.outdated) {
        Contact& contact = state.contacts[id];
        if (!contact.lane.valid()) continue;
        const Measurement measurement = measure(state, contact.colliders);
        if (!take_measurement(state, id, measurement, report)) {
            leave_solver(state, id);
            contact.warm_start.count = 0;
            watch(state, id);
            continue;
        }
        const WarmStart before =
            read_warm_start(state.lanes[contact.lane], contact.lane.point_count);
        if (measurement.count != contact.lane.point_count) {
            const LaneAddress old = contact.lane;
            vacate_lane(state, old);
            contact.lane =
                state.lanes.add(old.color, static_cast<std::uint8_t>(measurement.count), id);
        }
        write_lane(state, contact, measurement, before, state.lanes[contact.lane]);
    }
    state.outdated.clear();
}

// Colours decide the order of solving. Sorting makes them depend on the scene alone, and not on
// the order in which the broad phase found its pairs.
void admit_arrivals(State& state) {
    const auto piece_order = [&](const Arrival& arrival) {
        const IdPair colliders = state.contacts[arrival.contact].colliders;
        const Collider& a = state.colliders[colliders.a];
        const Collider& b = state.colliders[colliders.b];
        return std::tuple{a.batch, a.ordinal, b.batch, b.ordinal};
    };
    std::ranges::sort(state.scratch.arrivals, [&](const Arrival& first, const Arrival& second) {
        if (first.body_pair != second.body_pair) return first.body_pair < second.body_pair;
        return piece_order(first) < piece_order(second);
    });

    for (const Arrival& arrival : state.scratch.arrivals) {
        Contact& contact = state.contacts[arrival.contact];
        const IdPair bodies = state.contacts.nodes(arrival.contact);
        const std::uint8_t color =
            ContactLanes::claim_color(state.bodies[bodies.a], state.bodies[bodies.b]);
        const auto point_count = static_cast<std::uint8_t>(arrival.measurement.count);
        contact.lane = state.lanes.add(color, point_count, arrival.contact);
        write_lane(state, contact, arrival.measurement, contact.warm_start,
                   state.lanes[contact.lane]);
    }
    state.scratch.arrivals.clear();
}

}  // namespace

void add_contact(State& state, IdPair colliders) {
    const IdPair bodies{state.colliders[colliders.a].body, state.colliders[colliders.b].body};
    const std::uint32_t id = state.contacts.add(bodies, {.colliders = colliders});
    state.contact_of_colliders.insert(colliders, id);
    if (either_moves(state, id)) watch(state, id);
}

void remove_contact(State& state, std::uint32_t id) {
    leave_solver(state, id);
    stop_watching(state, state.contacts[id]);
    state.contact_of_colliders.erase(state.contacts[id].colliders);
    state.contacts.remove(id);
}

void reset_contacts(State& state, BodyIndex body) {
    state.contacts.for_each_edge(body, [&](std::uint32_t id, BodyIndex /*other*/) {
        leave_solver(state, id);
        if (either_moves(state, id)) {
            watch(state, id);
        } else {
            stop_watching(state, state.contacts[id]);
        }
    });
}

void update_contacts(State& state, StepReport& report) {
    update_watched(state, report);
    update_outdated(state, report);
    admit_arrivals(state);
}

void report_touches(State& state, std::span<const std::uint32_t> ids, StepReport& report) {
    for (const std::uint32_t id : ids) {
        Contact& contact = state.contacts[id];
        const Lane lane = state.lanes[contact.lane];
        contact.reported = true;
        lane[reported] = 1;

        const IdPair bodies = state.contacts.nodes(id);
        const Body& a = state.bodies[bodies.a];
        const Body& b = state.bodies[bodies.b];
        const Vec2 velocity_a = velocity_at(velocity_of(state.rows.initial[a.row]), contact.arm_a);
        const Vec2 velocity_b = velocity_at(velocity_of(state.rows.initial[b.row]), contact.arm_b);
        report.changes.push_back({.a = bodies.a,
                                  .b = bodies.b,
                                  .touching = true,
                                  .point = rounded(a.center + contact.arm_a),
                                  .axis = {lane[axis_x], lane[axis_y]},
                                  .relative_velocity = velocity_b - velocity_a});
    }
}

}  // namespace thud::native
