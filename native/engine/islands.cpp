#include "engine/islands.hpp"

#include <algorithm>
#include <cassert>

#include <utility>

#include "engine/contacts.hpp"

namespace thud::native {
namespace {

// Islands matter only for sleep, so they are found now and then rather than kept up to date.
constexpr std::uint64_t steps_between_searches = 4;

// Returns whether any slot is ready to sleep. A moving kinematic body never is.
bool mark_restless_bodies(State& state) {
    std::vector<std::uint8_t>& restless = state.scratch.restless;
    restless.assign(state.solver_bodies.size(), 1);
    bool any_ready = false;
    for (std::uint32_t slot = 1; slot < state.solver_bodies.size(); ++slot) {
        const Body& body = state.bodies[state.solver_bodies.body[slot]];
        const bool ready =
            body.dynamic() && body.slow_seconds >= SimulationSettings::seconds_to_sleep;
        restless[slot] = ready ? 0 : 1;
        any_ready = any_ready || ready;
    }
    return any_ready;
}

// Leaves each island's root restless if any of its slots is.
void join_islands(State& state) {
    UnionFind& islands = state.scratch.islands;
    islands.reset(state.solver_bodies.size());
    const auto join = [&](std::uint32_t slot_a, std::uint32_t slot_b) {
        if (slot_a != still_slot && slot_b != still_slot) islands.join(slot_a, slot_b);
    };
    state.lanes.for_each([&](Lane lane, LaneKind /*kind*/) { join(lane.slot_a(), lane.slot_b()); });
    for (const JointIndex index : state.active_joints) {
        const JointSpec& spec = state.joints[index].spec;
        join(state.body_or_ground(spec.a).slot, state.bodies[spec.b].slot);
    }
    std::vector<std::uint8_t>& restless = state.scratch.restless;
    for (std::uint32_t slot = 1; slot < state.solver_bodies.size(); ++slot) {
        restless[islands.root_of(slot)] |= restless[slot];
    }
}

void point_lanes_at_slot(State& state, BodyIndex index) {
    state.contacts.for_each_edge(index, [&](std::uint32_t id, BodyIndex /*other*/) {
        const LaneAddress address = state.contacts[id].lane;
        if (!address.valid()) return;
        const Lane lane = state.lanes[address];
        auto& solver_bodies =
            state.contacts.nodes(id).a == index ? lane.block.slot_a : lane.block.slot_b;
        solver_bodies[lane.index] = state.bodies[index].slot;
    });
}

}  // namespace

void start_moving(State& state, BodyIndex index) {
    assert(!state.bodies[index].moving() && state.bodies[index].motion != Motion::fixed);
    Body& body = state.bodies[index];
    body.slot = state.solver_bodies.size();
    state.has_woken = state.has_woken || body.joint_count > 0;
    body.slow_seconds = 0;
    body.rebounding = false;
    body.next_push = {};
    state.solver_bodies.body.push_back(index);
    state.solver_bodies.velocity.emplace_back();
    state.solver_bodies.free_travel.resize(state.solver_bodies.size());
    state.solver_bodies.free_travel.back() = state.free_travel(body);
    reset_contacts(state, index);
}

void stop_moving(State& state, BodyIndex index) {
    assert(state.bodies[index].moving());
    SolverBodies& solver_bodies = state.solver_bodies;
    const std::uint32_t slot = std::exchange(state.bodies[index].slot, still_slot);
    reset_contacts(state, index);

    const BodyIndex last = solver_bodies.body.back();
    solver_bodies.body[slot] = last;
    solver_bodies.velocity[slot] = solver_bodies.velocity.back();
    solver_bodies.body.pop_back();
    solver_bodies.velocity.pop_back();
    if (last == index) return;
    state.bodies[last].slot = slot;
    point_lanes_at_slot(state, last);
}

void wake_island(State& state, BodyIndex index) {
    while (state.bodies[index].next_asleep != no_index) {
        const BodyIndex next = std::exchange(state.bodies[index].next_asleep, no_index);
        start_moving(state, index);
        index = next;
    }
}

void put_islands_to_sleep(State& state) {
    if (!state.settings.sleep || state.step_count % steps_between_searches != 0) return;
    if (!mark_restless_bodies(state)) return;
    join_islands(state);

    // Rows shift as bodies leave, so first note each sleeper with the body at its island's root.
    State::Scratch& scratch = state.scratch;
    scratch.sleepers.clear();
    for (std::uint32_t slot = 1; slot < state.solver_bodies.size(); ++slot) {
        const std::uint32_t root = scratch.islands.root_of(slot);
        if (scratch.restless[root] == 0) {
            scratch.sleepers.push_back(
                {state.solver_bodies.body[slot], state.solver_bodies.body[root]});
        }
    }
    // A root is its island's lowest slot, so it starts the ring before the others join.
    for (const auto [sleeper, root] : scratch.sleepers) {
        stop_moving(state, sleeper);
        state.bodies[sleeper].next_asleep = sleeper;
        std::swap(state.bodies[sleeper].next_asleep, state.bodies[root].next_asleep);
    }
}

}  // namespace thud::native
