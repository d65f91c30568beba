#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "drag/drags.hpp"
#include "dynamics/hit_finder.hpp"
#include "dynamics/jam_solver.hpp"
#include "dynamics/loads.hpp"
#include "dynamics/seam_finder.hpp"
#include "mover/mover_memory.hpp"

namespace thud::detail {

struct SavedBody {
    /// Its angle is zero: `rotation` is exact, and an angle is not.
    BodyDef def{};
    Rotation rotation{};
    /// Where it was before its last move.
    Pose previous{};
    bool moved_in_last_step = false;
    bool pinned = false;
};

/// A world between two steps, as plain data that no backend shaped. Every later release reads it.
struct SnapshotModel {
    Config config{};
    std::uint64_t step_count = 0;
    StepClock::Saved clock{};
    /// Each list has an entry for each living slot, in order.
    Slots body_slots{};
    std::vector<SavedBody> bodies{};
    Slots joint_slots{};
    std::vector<JointRecord> joints{};
    std::vector<IdPair> ignored{};
    std::vector<OneWayRules::Meeting> meetings{};
    ContactTracker::Saved contacts{};
    std::vector<Kinematics::Goal> goals{};
    std::vector<Loads::Load> loads{};
    std::vector<Drags::Hold> holds{};
    std::vector<MoverMemory> movers{};
    std::vector<Bounds> regions_to_wake{};
    Simulation::Saved simulation{};
    std::vector<Blow> waiting_hits{};
    std::vector<PartEvent> part_touches{};
};

/// What a world keeps only to save work. With it, a restored world goes on to the same bits;
/// without it, the world is the same and works all this out again.
struct SnapshotCache {
    /// The bodies whose pairs are to be tested again.
    std::vector<BodyIndex> changed{};
    std::vector<BodyIndex> ccd_candidates{};
    /// One for each of the model's contacts.
    std::vector<ContactTracker::Marks> contact_marks{};
    float longest_stride = 0;
    Simulation::Cache simulation{};
    /// Only the backend that the model's config names can read it.
    std::vector<std::byte> solver{};
    SeamFinder::Saved seams{};
    std::vector<JamSolver::Watch> jams{};
};

/// The fixed bodies that a series of snapshots shares.
struct Scenery {
    struct Prop {
        BodyId id{};
        SavedBody body{};
        bool abuts = false;
    };

    /// By index.
    std::vector<Prop> props;
};

/// What a `Snapshot` holds.
struct SnapshotData {
    SnapshotModel model{};
    /// None if it came from a release that kept another kind.
    std::optional<SnapshotCache> cache{};

    /// If this is set, the bodies and their slots above are only those of `actors`. Any other slot
    /// holds its prop.
    std::shared_ptr<const Scenery> scenery{};
    std::vector<BodyIndex> actors{};
    std::size_t slot_count = 0;
};

struct WorldState;

[[nodiscard]] SavedBody saved_body(const WorldState& state, BodyIndex body);

/// With the props at `extra`, which is in order, among its actors.
[[nodiscard]] SnapshotData with_props(const SnapshotData& data, std::span<const BodyIndex> extra);
/// With every body in its model, and no scenery.
[[nodiscard]] SnapshotData whole(const SnapshotData& data);

}  // namespace thud::detail
