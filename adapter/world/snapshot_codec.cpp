// A snapshot as files hold it: the model, then the cache as a block that a reader may pass over.

#include "world/snapshot_codec.hpp"

#include "world/snapshot_parts_codec.hpp"

namespace thud {
namespace bytes {

template <class Archive>
void transfer(Archive& archive, detail::SnapshotModel& model) {
    auto& [config, step_count, clock, body_slots, bodies, joint_slots, joints, ignored, meetings,
           tracker, goals, loads, holds, movers, regions_to_wake, simulation, waiting_hits,
           part_touches] = model;
    auto& [contacts, ends] = tracker;
    auto& [started, asleep] = simulation;
    archive(config, step_count, clock, body_slots, bodies, joint_slots, joints, ignored, meetings,
            contacts, ends, goals, loads, holds, movers, regions_to_wake, started, asleep,
            waiting_hits, part_touches);
}

template <class Archive>
void transfer(Archive& archive, detail::ContactTracker::Marks& marks) {
    auto& [watched, dirty] = marks;
    archive(watched, dirty);
}

template <class Archive>
void transfer(Archive& archive, detail::ColliderStream::SavedGrid& grid) {
    auto& [body, loaded, edited, loaded_after_sweep, changed_cells] = grid;
    archive(body, loaded, edited, loaded_after_sweep, changed_cells);
}

template <class Archive>
void transfer(Archive& archive, detail::JamSolver::Watch& watch) {
    auto& [body, steps_left, depth, placed, easing] = watch;
    archive(body, steps_left, depth, placed, easing);
}

template <class Archive>
void transfer(Archive& archive, detail::SnapshotCache& cache) {
    auto& [changed, ccd_candidates, contact_marks, longest_stride, simulation, solver, seams,
           jams] = cache;
    auto& [has_looked, newly_placed, marked] = seams;
    auto& [held, moved, stream] = simulation;
    auto& [grids, noted, placed, note_all, place_all] = stream;
    archive(changed, ccd_candidates, contact_marks, longest_stride, held, moved, grids, noted,
            placed, note_all, place_all, has_looked, newly_placed, marked, jams);
    if constexpr (Archive::reads) {
        const std::span<const std::byte> block = archive.block();
        solver.assign(block.begin(), block.end());
    } else {
        archive.block(solver);
    }
}

}  // namespace bytes

void detail::write_snapshot(Writer& out, const Snapshot& snapshot) {
    const SnapshotData data = whole(snapshot.data());
    Writer cache;
    if (data.cache) cache(cache_version, *data.cache);
    out(data.model);
    out.block(cache.written());
}

Snapshot detail::read_snapshot(Reader& in) {
    auto data = std::make_shared<SnapshotData>();
    if (in.context.version == 1) {
        *data = read_version_1(in);
    } else {
        in(data->model);
        Reader cache{in.block()};
        if (!cache.finished() && cache.next<std::uint32_t>() == cache_version) {
            data->cache = cache.next<SnapshotCache>();
            bytes::require(cache.finished(), "more follows the end of its cache");
        }
    }
    check_snapshot(*data);
    return Snapshot{std::move(data)};
}

}  // namespace thud
