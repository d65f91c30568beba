// Taking a snapshot.

#include <thud/snapshot.hpp>

#include "world/snapshot_data.hpp"
#include "world/world_state.hpp"

namespace thud {
namespace {

using detail::SnapshotCache;
using detail::SnapshotModel;
using detail::WorldState;

void save_bodies(WorldState& state, SnapshotModel& model, SnapshotCache& cache) {
    model.body_slots = state.bodies.slots();
    model.bodies.reserve(model.body_slots.generations.size());
    state.bodies.for_each_actor([&](BodyIndex body) {
        model.bodies.push_back(saved_body(state, body));
        state.rules.ignored().for_each_partner(body, [&](BodyIndex other) {
            if (body < other) model.ignored.push_back({body, other});
        });
        if (body < state.movers.memories.size() &&
            state.bodies.contains(state.movers.memories[body].mover)) {
            model.movers.push_back(state.movers.memories[body]);
        }
        if (state.ccd.is_candidate(body)) cache.ccd_candidates.push_back(body);
    });
}

}  // namespace

detail::SavedBody detail::saved_body(const WorldState& state, BodyIndex body) {
    const BodyRecord& record = state.bodies[body];
    SavedBody saved{.def = definition_of(record, state.simulation.velocity(body)),
                    .rotation = record.pose.rotation,
                    .previous = record.previous,
                    .moved_in_last_step = state.moves.moved_in_last_step(body),
                    .pinned = record.pinned};
    saved.def.angle = {};
    return saved;
}

const Config& Snapshot::config() const {
    return data_->model.config;
}

std::uint64_t Snapshot::step_count() const {
    return data_->model.step_count;
}

Snapshot World::snapshot() const {
    WorldState& state = *state_;
    state.stock.review(state);
    SnapshotCache cache{.changed = state.broad_phase.changed_bodies(),
                        .longest_stride = state.kinematics.longest_stride(),
                        .simulation = state.simulation.save_cache(),
                        .solver = state.simulation.save_solver_cache(),
                        .seams = state.seams.save(),
                        .jams = state.jams.save()};
    SnapshotModel model{.config = state.config,
                        .step_count = state.moves.step_count(),
                        .clock = state.clock.save(),
                        .joint_slots = state.joints.slots(),
                        .meetings = state.rules.one_way().save(),
                        .contacts = state.contacts.save(cache.contact_marks),
                        .goals = state.kinematics.goals(),
                        .loads = state.loads.save(),
                        .holds = state.drags.save(),
                        .regions_to_wake = state.waker.save(),
                        .simulation = state.simulation.save(),
                        .waiting_hits = state.hit_finder.save(),
                        .part_touches = state.part_tracker.touches()};
    save_bodies(state, model, cache);
    state.joints.for_each([&](JointIndex joint) { model.joints.push_back(state.joints[joint]); });
    auto data = std::make_shared<detail::SnapshotData>(
        detail::SnapshotData{std::move(model), std::move(cache), state.stock.scenery()});
    if (data->scenery) {
        state.bodies.actors().for_each([&](BodyIndex body) { data->actors.push_back(body); });
        data->slot_count = state.bodies.slot_count();
    }
    return Snapshot{std::move(data)};
}

}  // namespace thud
