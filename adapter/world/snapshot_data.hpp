#pragma once

#include <cstddef>
#include <vector>

#include "mover/mover_memory.hpp"
#include "world/world_state.hpp"

namespace thud::detail {

struct SavedBody {
    /// Its angle is zero: `rotation` is exact, and an angle is not.
    BodyDef def{};
    Rotation rotation{};
    /// Where it was before its last move.
    Pose previous{};
    bool moved_in_last_step = false;
    bool pinned = false;
    /// Its pairs are to be tested again.
    bool changed = false;
    bool ccd_candidate = false;
};

/// What a `Snapshot` holds: a world between two steps, as plain data that no backend shaped.
struct SnapshotData {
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
    Kinematics::Saved kinematics{};
    std::vector<Loads::Load> loads{};
    std::vector<Drags::Hold> holds{};
    std::vector<MoverMemory> movers{};
    std::vector<Bounds> regions_to_wake{};
    Simulation::Saved simulation{};

    /// Only the backend that `config` names can read it.
    std::vector<std::byte> solver_cache{};
};

}  // namespace thud::detail
