#include "engine/islands.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/contacts.hpp"

namespace thud::native {
namespace {

// Islands matter only for sleep, so they are found now and then rather than kept up to date.
constexpr std::uint64_t steps_between_searches = 4;

std::uint32_t root_of(std::vector<std::uint32_t>& parent, std::uint32_t row) {
    while (parent[row] != row) {
        parent[row] = parent[parent[row]];
        row = parent[row];
    }
    return row;
}

// Returns whether any row is ready to sleep. A moving kinematic body never is.
bool mark_restless_rows(State& state) {
    std::vector<std::uint8_t>& restless = state.scratch.restless;
    restless.assign(state.rows.size(), 1);
    bool any_ready = false;
    for (std::uint32_t row = 1; row < state.rows.size(); ++row) {
        const Body& body = state.bodies[state.rows.body[row]];
        const bool ready =
            body.dynamic() && body.slow_seconds >= SimulationSettings::seconds_to_sleep;
        restless[row] = ready ? 0 : 1;
        any_ready = any_ready || ready;
    }
    return any_ready;
}

// Leaves each island's root restless if any of its rows is.
void join_islands(State& state) {
    std::vector<std::uint32_t>& parent = state.scratch.island_of_row;
    std::vector<std::uint8_t>& restless = state.scratch.restless;
    parent.resize(state.rows.size());
    std::iota(parent.begin(), parent.end(), 0U);
    const auto join = [&](std::uint32_t row_a, std::uint32_t row_b) {
        if (row_a == still_row || row_b == still_row) return;
        const std::uint32_t a = root_of(parent, row_a);
        const std::uint32_t b = root_of(parent, row_b);
        parent[std::max(a, b)] = std::min(a, b);
        restless[std::min(a, b)] |= restless[std::max(a, b)];
    };
    state.lanes.for_each([&](std::uint32_t /*contact*/, std::uint32_t row_a, std::uint32_t row_b) {
        join(row_a, row_b);
    });
    for (const JointIndex index : state.active_joints) {
        const JointSpec& spec = state.joints[index].spec;
        join(state.body_or_ground(spec.a).row, state.bodies[spec.b].row);
    }
}

void point_lanes_at_row(State& state, BodyIndex index) {
    state.contacts.for_each_edge(index, [&](std::uint32_t id, BodyIndex /*other*/) {
        const LaneAddress address = state.contacts[id].lane;
        if (!address.valid()) return;
        const Lane lane = state.lanes[address];
        auto& rows = state.contacts.nodes(id).a == index ? lane.block.row_a : lane.block.row_b;
        rows[lane.index] = state.bodies[index].row;
    });
}

}  // namespace

void start_moving(State& state, BodyIndex index) {
    Body& body = state.bodies[index];
    body.row = state.rows.size();
    body.slow_seconds = 0;
    state.rows.body.push_back(index);
    state.rows.velocity.emplace_back();
    reset_contacts(state, index);
}

void stop_moving(State& state, BodyIndex index) {
    Rows& rows = state.rows;
    const std::uint32_t row = std::exchange(state.bodies[index].row, still_row);
    reset_contacts(state, index);

    const BodyIndex last = rows.body.back();
    rows.body[row] = last;
    rows.velocity[row] = rows.velocity.back();
    rows.body.pop_back();
    rows.velocity.pop_back();
    if (last == index) return;
    state.bodies[last].row = row;
    point_lanes_at_row(state, last);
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
    if (!mark_restless_rows(state)) return;
    join_islands(state);

    // Rows shift as bodies leave, so first note each sleeper with the body at its island's root.
    State::Scratch& scratch = state.scratch;
    scratch.sleepers.clear();
    for (std::uint32_t row = 1; row < state.rows.size(); ++row) {
        const std::uint32_t root = root_of(scratch.island_of_row, row);
        if (scratch.restless[root] == 0) {
            scratch.sleepers.push_back({state.rows.body[row], state.rows.body[root]});
        }
    }
    // A root is its island's lowest row, so it starts the ring before the others join.
    for (const auto [sleeper, root] : scratch.sleepers) {
        stop_moving(state, sleeper);
        state.bodies[sleeper].next_asleep = sleeper;
        std::swap(state.bodies[sleeper].next_asleep, state.bodies[root].next_asleep);
    }
}

}  // namespace thud::native
