#pragma once

#include <memory>
#include <vector>

#include <thud/world.hpp>

#include "drag/drags.hpp"
#include "fast/fast_bodies.hpp"
#include "world/contact_tracker.hpp"
#include "world/handlers.hpp"
#include "world/kinematics.hpp"
#include "world/loads.hpp"
#include "world/step_clock.hpp"

namespace thud::detail {

class Journal;
struct Movers;

/// The parts of a world, and the edits that touch several of them.
struct WorldState {
    /// `config` is valid.
    WorldState(Config given, const Backend& engine, const SimulationSettings& settings,
               Tuning tuning);

    /// Hands a body's record to the other parts, or takes it back before the record changes.
    /// Contacts outlast both, and are measured again.
    void attach(BodyIndex body);
    void detach(BodyIndex body);

    /// Wakes the body and whatever it touches or is joined to, and has its contacts measured again.
    void disturb(BodyIndex body);
    /// The same, and also wakes the bodies at its new place. Call after an edit.
    void disturb_surroundings(BodyIndex body);
    void set_enabled(BodyIndex body, bool enabled);

    /// The step just taken has brought the body from `previous` to the pose in its record.
    void note_move(BodyIndex body, const Pose& previous) {
        record_move(body, previous, step_count);
        proximity.note_change(body);
    }

    void record_move(BodyIndex body, const Pose& previous, std::uint64_t step) {
        BodyRecord& record = bodies[body];
        record.previous = previous;
        const auto stamp = static_cast<std::uint32_t>(step);
        if (std::exchange(record.moved_in_step, stamp) != stamp) ++still_moving;
        list_as_moved(body);
    }

    void list_as_moved(BodyIndex body) {
        if (!std::exchange(bodies[body].listed_as_moved, true)) moved.push_back(bodies.id_of(body));
    }

    [[nodiscard]] bool moved_in_last_step(BodyIndex body) const {
        return bodies[body].moved_in_step == static_cast<std::uint32_t>(step_count);
    }

    [[nodiscard]] Pose drawn_pose(BodyIndex body) const {
        const BodyRecord& record = bodies[body];
        if (!moved_in_last_step(body)) return record.pose;
        if (clock.fraction() == 0) return record.previous;
        return interpolate(record.previous, record.pose, clock.fraction());
    }

    /// The solid pairs in contact that have a dynamic body.
    [[nodiscard]] std::vector<IdPair> simulated_contacts() const;

    Config config;
    Backend backend;
    BackendFinder backend_finder;
    BodyTable bodies;
    JointTable joints;
    PairRules rules{bodies, joints, config};
    std::unique_ptr<Detector> detector;
    PairTester tester{*detector};
    Proximity proximity{bodies, *detector};
    Simulation simulation;
    Kinematics kinematics{bodies, simulation};
    Loads loads{bodies, simulation};
    ContactTracker contacts{bodies, rules, simulation, proximity, tester};

    FastBodies fast_bodies;
    Drags drags{*this};
    Handlers handlers;
    /// Null until the first `move_and_slide`.
    std::shared_ptr<Movers> movers;

    StepClock clock{config.steps_per_second};
    std::uint64_t step_count = 0;
    bool stepping = false;
    /// While handlers run, forces and targets are for one step rather than for a whole call.
    Lasting lasting = Lasting::one_call;
    std::vector<ContactEvent> events;
    std::vector<JointBreak> broken_joints;
    std::vector<BodyId> moved;
    /// At least this many of those are alive and moved in the last step.
    std::size_t still_moving = 0;
    std::vector<BodyId> teleported;
    /// Where an immovable solid has appeared since the last step. No engine wakes bodies for that.
    std::vector<Bounds> disturbed_regions;
    /// Null for one that was removed during a step.
    std::vector<FrameListener*> listeners;
    std::vector<BodyIndex> found_bodies;
    std::vector<BodyIndex> neighbours;
    /// Null unless the world is being recorded.
    Journal* journal = nullptr;
};

/// Both throw `Error` if the backend cannot run `config`.
[[nodiscard]] std::unique_ptr<WorldState> make_state(Config config, const Backend& backend);
[[nodiscard]] Tuning checked_tuning(const Config& config, const Backend& backend);
[[nodiscard]] std::unique_ptr<Detector> make_detector(const Backend& backend,
                                                      const SimulationSettings& settings);

}  // namespace thud::detail
