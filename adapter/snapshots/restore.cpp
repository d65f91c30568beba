// Restoring a snapshot. A whole new state is built beside the old one, so a failure changes
// nothing.

#include <algorithm>
#include <utility>

#include "mover/move.hpp"
#include "snapshots/journal.hpp"
#include "snapshots/world_image.hpp"
#include "world/stepping.hpp"

namespace thud {
namespace {

using detail::BodyImage;
using detail::WorldImage;
using detail::WorldState;

// Tuning changes results, so a snapshot brings its own backend's. A key that the backend has since
// lost must not keep an old file from opening.
Config config_for(const WorldImage& image, const WorldState& old) {
    Config config = image.config;
    config.threads = old.config.threads;
    config.parallel_for = old.config.parallel_for;
    config.tuning = old.config.tuning;
    const std::string& name = old.config.backend;
    if (image.config.backend != name) return config;

    config.tuning.erase(name);
    const auto saved = image.config.tuning.find(name);
    if (saved == image.config.tuning.end()) return config;
    for (const TuningKey& key : old.backend.schema.tuning_keys) {
        const auto value = saved->second.find(key.name);
        if (value != saved->second.end()) config.tuning[name].insert(*value);
    }
    return config;
}

void load_bodies(const WorldImage& image, WorldState& state) {
    state.bodies.lay_out(image.body_slots);
    const auto last_step = static_cast<std::uint32_t>(image.step_count);
    for (const BodyImage& saved : image.bodies) {
        const BodyIndex body = state.bodies.add(saved.def);
        detail::BodyRecord& record = state.bodies[body];
        record.pose.rotation = saved.rotation;
        record.previous = saved.previous;
        record.moved_in_step = saved.moved_in_last_step ? last_step : last_step - 1;
        record.pinned = saved.pinned;
        state.proximity.add(body);
        if (saved.may_be_fast) state.fast_bodies.suspect(body);
        state.list_as_moved(body);
    }
    state.teleported = state.moved;
    state.proximity.forget_changes();
    auto saved = image.bodies.begin();
    state.bodies.for_each([&](BodyIndex body) {
        if (saved++->changed) state.proximity.note_change(body);
    });
}

void load_movers(const WorldImage& image, WorldState& state) {
    if (image.movers.empty()) return;
    state.movers = std::make_shared<detail::Movers>(state);
    state.movers->memories.resize(image.body_slots.generations.size());
    for (const detail::MoverMemory& memory : image.movers) {
        state.movers->memories[memory.mover.index] = memory;
    }
}

void load_simulation(const WorldImage& image, WorldState& state) {
    std::span<const std::byte> memory;
    if (image.config.backend == state.config.backend) memory = image.simulator_memory;
    if (state.simulation.resume(image.simulation, state.simulated_contacts(), memory)) return;
    // A simulator tells of a parting only if it saw the pair meet.
    state.bodies.for_each([&](BodyIndex body) { state.contacts.doubt_contacts(body); });
}

std::unique_ptr<WorldState> state_from(const WorldImage& image, const WorldState& old) {
    std::unique_ptr<WorldState> state = detail::make_state(config_for(image, old), old.backend);
    state->step_count = image.step_count;
    state->clock.load(image.clock);
    load_bodies(image, *state);
    state->joints.lay_out(image.joint_slots);
    for (const detail::JointRecord& joint : image.joints) state->joints.add(joint);
    for (const IdPair pair : image.ignored) state->rules.ignored().add(pair);
    state->rules.one_way().load(image.meetings, image.step_count);
    state->contacts.load(image.contacts);
    state->kinematics.load(image.kinematics);
    state->loads.load(image.loads);
    state->drags.load(image.holds);
    state->disturbed_regions = image.disturbed_regions;
    load_movers(image, *state);
    load_simulation(image, *state);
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
    std::unique_ptr<WorldState> restored = state_from(snapshot.image(), *state_);
    for (FrameListener* listener : state_->listeners) listener->before_restore();
    if (state_->journal != nullptr) state_->journal->write_restore(snapshot);
    take_over(*restored, *state_);
    state_ = std::move(restored);
    const detail::SteppingScope scope(*state_);
    detail::tell_listeners(*state_, &FrameListener::after_restore);
}

}  // namespace thud
