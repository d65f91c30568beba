// Restoring a snapshot. A whole new state is built beside the old one, so a failure changes
// nothing.

#include <algorithm>
#include <utility>

#include "world/snapshot_codec.hpp"
#include "world/snapshot_data.hpp"
#include "world/stepping.hpp"

namespace thud {
namespace {

using detail::SavedBody;
using detail::SnapshotData;
using detail::WorldState;

// Tuning changes results, so a snapshot brings its own backend's. A key that the backend has since
// lost must not keep an old file from opening.
Config config_for(const SnapshotData& data, const WorldState& old) {
    Config config = data.config;
    config.threads = old.config.threads;
    config.parallel_for = old.config.parallel_for;
    config.tuning = old.config.tuning;
    const std::string& name = old.config.backend;
    if (data.config.backend != name) return config;

    config.tuning.erase(name);
    const auto saved = data.config.tuning.find(name);
    if (saved == data.config.tuning.end()) return config;
    for (const TuningKey& key : old.backend.schema.tuning_keys) {
        const auto value = saved->second.find(key.name);
        if (value != saved->second.end()) config.tuning[name].insert(*value);
    }
    return config;
}

void load_bodies(const SnapshotData& data, WorldState& state) {
    state.bodies.lay_out(data.body_slots);
    const auto last_step = static_cast<std::uint32_t>(data.step_count);
    for (const SavedBody& saved : data.bodies) {
        const BodyIndex body = state.bodies.add(saved.def);
        detail::BodyRecord& record = state.bodies[body];
        record.pose.rotation = saved.rotation;
        record.previous = saved.previous;
        record.moved_in_step = saved.moved_in_last_step ? last_step : last_step - 1;
        record.pinned = saved.pinned;
        state.broad_phase.add(body);
        if (saved.ccd_candidate) state.ccd.add_candidate(body);
    }
    state.moves.list_all();
    state.broad_phase.forget_changes();
    auto saved = data.bodies.begin();
    state.bodies.for_each([&](BodyIndex body) {
        if (saved++->changed) state.broad_phase.note_change(body);
    });
}

void load_movers(const SnapshotData& data, WorldState& state) {
    if (data.movers.empty()) return;
    state.movers.memories.resize(data.body_slots.generations.size());
    for (const detail::MoverMemory& memory : data.movers) {
        state.movers.memories[memory.mover.index] = memory;
    }
}

void load_simulation(const SnapshotData& data, WorldState& state) {
    std::span<const std::byte> memory;
    if (data.config.backend == state.config.backend) memory = data.solver_cache;
    if (state.simulation.resume(data.simulation, state.simulated_contacts(), memory)) return;
    // A simulator tells of a parting only if it saw the pair meet.
    state.bodies.for_each([&](BodyIndex body) { state.contacts.mark_dirty(body); });
}

std::unique_ptr<WorldState> state_from(const SnapshotData& data, const WorldState& old) {
    std::unique_ptr<WorldState> state = detail::make_state(config_for(data, old), old.backend);
    state->moves.set_step_count(data.step_count);
    state->clock.load(data.clock);
    load_bodies(data, *state);
    state->joints.lay_out(data.joint_slots);
    for (const detail::JointRecord& joint : data.joints) state->joints.add(joint);
    for (const IdPair pair : data.ignored) state->rules.ignored().add(pair);
    state->rules.one_way().load(data.meetings, data.step_count);
    state->contacts.load(data.contacts);
    state->kinematics.load(data.kinematics);
    state->loads.load(data.loads);
    state->drags.load(data.holds);
    state->waker.load(data.regions_to_wake);
    load_movers(data, *state);
    load_simulation(data, *state);
    return state;
}

// The game may be in the middle of a loop over one of the lists, so their storage is kept.
void take_over(WorldState& state, WorldState& old) {
    state.backend_finder = std::move(old.backend_finder);
    state.handlers = std::move(old.handlers);
    state.listeners = std::move(old.listeners);
    state.journal = old.journal;
    state.events.swap(old.events);
    state.events.clear();
    state.broken_joints.swap(old.broken_joints);
    state.broken_joints.clear();
}

}  // namespace

void World::restore(const Snapshot& snapshot) {
    if (state_->stepping) throw Error("a world cannot be restored from within its own step");
    if (snapshot.config().y_axis != state_->config.y_axis) {
        throw Error("the snapshot's y_axis is not the world's; make the world from its config()");
    }
    std::unique_ptr<WorldState> restored = state_from(snapshot.data(), *state_);
    for (FrameListener* listener : state_->listeners) listener->before_restore();
    if (state_->journal != nullptr) {
        state_->journal->write(detail::Entry::restore);
        detail::write_snapshot(state_->journal->out(), snapshot);
    }
    take_over(*restored, *state_);
    state_ = std::move(restored);
    const detail::SteppingScope scope(*state_);
    detail::tell_listeners(*state_, &FrameListener::after_restore);
}

}  // namespace thud
