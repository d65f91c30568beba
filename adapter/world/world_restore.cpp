// Restoring a snapshot. One that shares the world's scenery replaces only the actors, and can be
// refused for nothing. For any other a whole new state is built beside the old one, so a failure
// changes nothing.

#include <algorithm>
#include <utility>

#include "model/capabilities.hpp"
#include "world/snapshot_codec.hpp"
#include "world/snapshot_data.hpp"
#include "world/stepping.hpp"

namespace thud {
namespace {

using detail::check_supported;
using detail::SavedBody;
using detail::SnapshotCache;
using detail::SnapshotModel;
using detail::WorldState;

// Tuning changes results, so a snapshot brings its own backend's. A key that the backend has since
// lost must not keep an old file from opening.
Config config_for(const SnapshotModel& model, const WorldState& old) {
    Config config = model.config;
    config.threads = old.config.threads;
    config.parallel_for = old.config.parallel_for;
    // The game's handlers stay, and may count on it.
    config.measure_contacts = config.measure_contacts || old.config.measure_contacts;
    config.tuning = old.config.tuning;
    const std::string& name = old.config.backend;
    if (model.config.backend != name) return config;

    config.tuning.erase(name);
    const auto saved = model.config.tuning.find(name);
    if (saved == model.config.tuning.end()) return config;
    for (const TuningKey& key : old.backend.schema.tuning_keys) {
        const auto value = saved->second.find(key.name);
        if (value != saved->second.end()) config.tuning[name].insert(*value);
    }
    return config;
}

// In steps: so many that no earlier snapshot takes it for its own last one.
constexpr std::uint32_t long_ago = 1U << 31U;

void load_bodies(const SnapshotModel& model, WorldState& state) {
    const auto last_step = static_cast<std::uint32_t>(model.step_count);
    for (const SavedBody& saved : model.bodies) {
        check_supported(state.backend, saved.def);
        const BodyIndex body = state.bodies.add(saved.def);
        detail::BodyRecord& record = state.bodies[body];
        record.pose.rotation = saved.rotation;
        record.previous = saved.previous;
        record.moved_in_step = saved.moved_in_last_step ? last_step : last_step - long_ago;
        record.pinned = saved.pinned;
        state.broad_phase.add(body);
    }
    state.moves.list_actors();
}

void load_joints(const SnapshotModel& model, WorldState& state) {
    state.joints.lay_out(model.joint_slots);
    for (const detail::JointRecord& joint : model.joints) {
        check_supported(state.backend, joint.def);
        state.joints.add(joint);
    }
}

void load_movers(const SnapshotModel& model, WorldState& state) {
    if (model.movers.empty()) return;
    state.movers.memories.resize(std::max(state.movers.memories.size(), state.bodies.slot_count()));
    for (const detail::MoverMemory& memory : model.movers) {
        state.movers.memories[memory.mover.index] = memory;
    }
}

void load_with_cache(const SnapshotModel& model, const SnapshotCache& cache, WorldState& state) {
    state.broad_phase.forget_changes();
    for (const BodyIndex body : cache.changed) state.broad_phase.note_change(body);
    for (const BodyIndex body : cache.ccd_candidates) state.ccd.add_candidate(body);
    state.contacts.load(model.contacts, cache.contact_marks);
    state.kinematics.load(model.goals, cache.longest_stride);
    state.seams.load(cache.seams);
    state.jams.load(cache.jams);

    std::span<const std::byte> solver_cache;
    if (model.config.backend == state.config.backend) solver_cache = cache.solver;
    if (!state.simulation.resume(model.simulation, &cache.simulation, state.simulated_contacts(),
                                 solver_cache)) {
        // A simulator tells of a parting only if it saw the pair meet.
        state.bodies.for_each([&](BodyIndex body) { state.contacts.mark_dirty(body); });
    }
}

// Every body counts as changed and as possibly fast, and every contact as dirty.
void load_without_cache(const SnapshotModel& model, WorldState& state) {
    state.bodies.for_each([&](BodyIndex body) {
        if (state.bodies[body].dynamic()) state.ccd.add_candidate(body);
    });
    state.contacts.load(model.contacts, {});
    state.kinematics.load(model.goals, std::nullopt);
    state.simulation.resume(model.simulation, nullptr, state.simulated_contacts());
}

// For a state whose slots are laid out.
void load(const detail::SnapshotData& data, WorldState& state) {
    const SnapshotModel& model = data.model;
    state.moves.set_step_count(model.step_count);
    state.clock.load(model.clock);
    load_bodies(model, state);
    load_joints(model, state);
    for (const IdPair pair : model.ignored) state.rules.ignored().add(pair);
    state.rules.one_way().load(model.meetings, model.step_count);
    state.loads.load(model.loads);
    state.drags.load(model.holds);
    state.waker.load(model.regions_to_wake);
    state.hit_finder.load(model.waiting_hits);
    state.part_tracker.load(model.part_touches);
    load_movers(model, state);
    if (data.cache) {
        load_with_cache(model, *data.cache, state);
    } else {
        load_without_cache(model, state);
    }
}

std::unique_ptr<WorldState> state_from(const detail::SnapshotData& data, const WorldState& old) {
    if (!data.scenery) {
        std::unique_ptr<WorldState> state =
            detail::make_state(config_for(data.model, old), old.backend);
        state->bodies.lay_out(data.model.body_slots);
        load(data, *state);
        return state;
    }
    std::unique_ptr<WorldState> state = state_from(whole(data), old);
    if (!old.backend.restores_in_place || data.model.config.backend != old.config.backend)
        return state;
    for (const detail::Scenery::Prop& prop : data.scenery->props) {
        if (!std::ranges::binary_search(data.actors, prop.id.index))
            state->bodies.make_scenery(prop.id.index);
    }
    state->stock.adopt(data.scenery);
    return state;
}

bool shares_scenery(const detail::SnapshotData& data, const WorldState& state) {
    return data.scenery && data.scenery == state.stock.scenery() &&
           data.model.simulation.started == state.simulation.started();
}

void remove_actors(WorldState& state) {
    state.joints.for_each([&](JointIndex joint) { state.simulation.remove_joint(joint); });
    state.joints.clear();
    state.bodies.for_each_actor([&](BodyIndex body) {
        state.ccd.forget(body);
        state.kinematics.forget(body);
        state.rules.ignored().forget(body);
        state.simulation.remove(body);
        state.broad_phase.remove(body);
        state.bodies.remove(body);
        if (body < state.movers.memories.size()) state.movers.memories[body] = {};
    });
}

void replace_actors(const detail::SnapshotData& data, WorldState& state) {
    std::vector<BodyIndex> edited_since;
    state.bodies.actors().for_each([&](BodyIndex body) {
        if (body < data.slot_count && !std::ranges::binary_search(data.actors, body))
            edited_since.push_back(body);
    });
    if (!edited_since.empty()) return replace_actors(with_props(data, edited_since), state);

    for (const BodyIndex body : data.actors) state.bodies.note_edit(body);
    remove_actors(state);
    const Config& config = data.model.config;
    state.config.measure_contacts = state.config.measure_contacts || config.measure_contacts;
    state.config.gravity = config.gravity;
    state.simulation.set_gravity(gravity_of(config));
    state.bodies.lay_out(data.model.body_slots, data.actors, data.slot_count);
    load(data, state);
}

// The game may be in the middle of a loop over one of the lists, so their storage is kept.
void take_over(WorldState& state, WorldState& old) {
    state.backend_finder = std::move(old.backend_finder);
    state.handlers = std::move(old.handlers);
    state.listeners = std::move(old.listeners);
    state.journal = old.journal;
    state.events.swap(old.events);
    state.broken_joints.swap(old.broken_joints);
    state.part_events.swap(old.part_events);
    state.hits.swap(old.hits);
    state.broken_bodies.swap(old.broken_bodies);
}

}  // namespace

void World::restore(const Snapshot& snapshot) {
    if (state_->stepping) throw Error("a world cannot be restored from within its own step");
    if (snapshot.config().y_axis != state_->config.y_axis) {
        throw Error("the snapshot's y_axis is not the world's; make the world from its config()");
    }
    std::unique_ptr<WorldState> restored;
    if (!shares_scenery(snapshot.data(), *state_)) restored = state_from(snapshot.data(), *state_);
    for (FrameListener* listener : state_->listeners) listener->before_restore();
    if (state_->journal != nullptr) {
        state_->journal->write(detail::Entry::restore);
        detail::write_snapshot(state_->journal->out(), snapshot);
    }
    if (restored) {
        take_over(*restored, *state_);
        state_ = std::move(restored);
    } else {
        replace_actors(snapshot.data(), *state_);
    }
    state_->clear_events();
    const detail::SteppingScope scope(*state_);
    detail::tell_listeners(*state_, &FrameListener::after_restore);
}

}  // namespace thud
