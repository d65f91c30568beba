// Format version 1, which held the cache in among the model.

#include "world/snapshot_codec.hpp"
#include "world/snapshot_parts_codec.hpp"

namespace thud::detail {
namespace {

void read_version_1_bodies(Reader& in, SnapshotModel& model, SnapshotCache& cache) {
    in(model.body_slots);
    BodyIndex body = 0;
    for (std::uint32_t left = in.count(); left > 0; --left, ++body) {
        while (body < model.body_slots.generations.size() && !model.body_slots.lives(body)) ++body;
        in(model.bodies.emplace_back());
        if (in.next<bool>()) cache.changed.push_back(body);
        if (in.next<bool>()) cache.ccd_candidates.push_back(body);
    }
}

void read_version_1_contacts(Reader& in, SnapshotModel& model, SnapshotCache& cache) {
    for (std::uint32_t left = in.count(); left > 0; --left) {
        ContactTracker::Marks& marks = cache.contact_marks.emplace_back();
        in(model.contacts.contacts.emplace_back(), marks.watched, marks.dirty);
    }
    in(model.contacts.ends);
}

void read_version_1_simulation(Reader& in, SnapshotModel& model, SnapshotCache& cache) {
    in(model.simulation.started, cache.simulation.held, model.simulation.asleep,
       cache.simulation.moved);
    ColliderStream::Saved& stream = cache.simulation.stream;
    for (std::uint32_t left = in.count(); left > 0; --left) {
        ColliderStream::SavedGrid& grid = stream.grids.emplace_back();
        in(grid.body, grid.loaded, grid.edited, grid.loaded_after_sweep);
    }
    in(stream.noted, stream.placed, stream.note_all, stream.place_all);
    const std::span<const std::byte> solver = in.block();
    cache.solver.assign(solver.begin(), solver.end());
}

}  // namespace

SnapshotData read_version_1(Reader& in) {
    SnapshotModel model;
    SnapshotCache cache;
    in(model.config, model.step_count, model.clock);
    read_version_1_bodies(in, model, cache);
    in(model.joint_slots, model.joints, model.ignored, model.meetings);
    read_version_1_contacts(in, model, cache);
    in(model.goals, cache.longest_stride, model.loads, model.holds, model.movers,
       model.regions_to_wake);
    read_version_1_simulation(in, model, cache);
    return {std::move(model), std::move(cache)};
}

}  // namespace thud::detail
