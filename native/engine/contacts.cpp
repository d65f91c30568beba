#include "engine/contacts.hpp"

#include <cassert>

#include "engine/lane_setup.hpp"

namespace thud::native {
namespace {

void vacate_lane(State& state, LaneAddress address) {
    const std::uint32_t successor = state.lanes.remove(address);
    if (successor != no_index) state.contacts[successor].lane.position = address.position;
}

bool either_moves(const State& state, std::uint32_t id) {
    const IdPair bodies = state.contacts.nodes(id);
    return state.bodies[bodies.a].moving() || state.bodies[bodies.b].moving();
}

}  // namespace

std::uint32_t enter_contact(State& state, const Contact& contact) {
    const IdPair colliders = contact.colliders;
    const IdPair bodies{state.colliders[colliders.a].body, state.colliders[colliders.b].body};
    const std::uint32_t id = state.contacts.add(bodies, contact);
    state.contact_of_colliders.insert(colliders, id);
    if (!state.bodies[bodies.a].dynamic()) ++state.bodies[bodies.b].wall_count;
    return id;
}

void add_contact(State& state, IdPair colliders) {
    assert(state.bodies[state.colliders[colliders.b].body].dynamic());
    assert(state.contact_of_colliders.find(colliders) == PairMap::absent);
    const std::uint32_t id = enter_contact(state, {.colliders = colliders});
    if (either_moves(state, id)) watch(state, id);
}

void remove_contact(State& state, std::uint32_t id) {
    leave_solver(state, id);
    stop_watching(state, id);
    state.contact_of_colliders.erase(state.contacts[id].colliders);
    const IdPair bodies = state.contacts.nodes(id);
    if (!state.bodies[bodies.a].dynamic()) --state.bodies[bodies.b].wall_count;
    state.contacts.remove(id);
}

void reset_contacts(State& state, BodyIndex body) {
    state.contacts.for_each_edge(body, [&](std::uint32_t id, BodyIndex /*other*/) {
        leave_solver(state, id);
        if (either_moves(state, id)) {
            watch(state, id);
        } else {
            stop_watching(state, id);
        }
    });
}

void watch(State& state, std::uint32_t id) {
    Contact& contact = state.contacts[id];
    if (contact.watch_slot != no_index) return;
    contact.watch_slot = static_cast<std::uint32_t>(state.watched.size());
    const bool apart = !contact.reported && contact.warm_start.count == 0;
    state.watched.push_back({id, contact.colliders, apart});
}

void stop_watching(State& state, std::uint32_t id) {
    Contact& contact = state.contacts[id];
    if (contact.watch_slot == no_index) return;
    const WatchedContact last = state.watched.back();
    state.watched[contact.watch_slot] = last;
    state.contacts[last.contact].watch_slot = contact.watch_slot;
    state.watched.pop_back();
    contact.watch_slot = no_index;
}

LaneKind lane_kind_for(const State& state, std::uint32_t id, const Measurement& measurement) {
    return {static_cast<std::uint8_t>(measurement.count),
            state.bodies[state.contacts.nodes(id).b].level};
}

void enter_solver(State& state, std::uint32_t id, LaneKind kind) {
    assert(!state.contacts[id].lane.valid() && state.contacts[id].watch_slot == no_index);
    const IdPair bodies = state.contacts.nodes(id);
    const Body& a = state.bodies[bodies.a];
    if (a.dynamic() && a.level != kind.level) state.levels.request();
    const std::uint8_t color =
        ContactLanes::claim_color(state.bodies[bodies.a], state.bodies[bodies.b]);
    state.contacts[id].lane = state.lanes.add(color, kind, id, state.contacts[id].colliders);
}

void change_lane(State& state, std::uint32_t id, LaneKind kind) {
    assert(state.contacts[id].lane.valid());
    const LaneAddress old = state.contacts[id].lane;
    if (old.kind == kind) return;
    const LaneAddress fresh = state.lanes.add(old.color, kind, id, state.contacts[id].colliders);
    if (old.kind.point_count == kind.point_count) state.lanes.copy(old, fresh);
    vacate_lane(state, old);
    state.contacts[id].lane = fresh;
}

void leave_solver(State& state, std::uint32_t id) {
    Contact& contact = state.contacts[id];
    if (!contact.lane.valid()) return;
    const IdPair bodies = state.contacts.nodes(id);
    contact.warm_start = read_warm_start(state.lanes[contact.lane], contact.lane.kind.point_count);
    ContactLanes::release_color(contact.lane.color, state.bodies[bodies.a], state.bodies[bodies.b]);
    vacate_lane(state, contact.lane);
    contact.lane = {};
}

}  // namespace thud::native
