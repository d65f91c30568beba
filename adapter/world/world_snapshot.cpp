// Taking a snapshot.

#include <thud/snapshot.hpp>

#include "world/snapshot_data.hpp"

namespace thud {
namespace {

using detail::SnapshotData;
using detail::WorldState;

void save_bodies(const World& world, WorldState& state, SnapshotData& data) {
    data.body_slots = state.bodies.slots();
    data.bodies.reserve(state.bodies.size());
    state.bodies.for_each([&](BodyIndex body) {
        const detail::BodyRecord& record = state.bodies[body];
        data.bodies.push_back({.def = world.definition(state.bodies.id_of(body)),
                               .rotation = record.pose.rotation,
                               .previous = record.previous,
                               .moved_in_last_step = state.moves.moved_in_last_step(body),
                               .pinned = record.pinned,
                               .changed = state.broad_phase.changed(body),
                               .ccd_candidate = state.ccd.is_candidate(body)});
        data.bodies.back().def.angle = {};
        state.rules.ignored().for_each_partner(body, [&](BodyIndex other) {
            if (body < other) data.ignored.push_back({body, other});
        });
    });
}

}  // namespace

const Config& Snapshot::config() const {
    return data_->config;
}

std::uint64_t Snapshot::step_count() const {
    return data_->step_count;
}

Snapshot World::snapshot() const {
    WorldState& state = *state_;
    auto data = std::make_shared<SnapshotData>(
        SnapshotData{.config = state.config,
                     .step_count = state.moves.step_count(),
                     .clock = state.clock.save(),
                     .joint_slots = state.joints.slots(),
                     .meetings = state.rules.one_way().save(),
                     .contacts = state.contacts.save(),
                     .kinematics = state.kinematics.save(),
                     .loads = state.loads.save(),
                     .holds = state.drags.save(),
                     .regions_to_wake = state.waker.save(),
                     .simulation = state.simulation.save(),
                     .solver_cache = state.simulation.save_memory()});
    save_bodies(*this, state, *data);
    state.joints.for_each([&](JointIndex joint) { data->joints.push_back(state.joints[joint]); });
    for (const detail::MoverMemory& memory : state.movers.memories) {
        if (contains(memory.mover)) data->movers.push_back(memory);
    }
    return Snapshot{std::move(data)};
}

}  // namespace thud
