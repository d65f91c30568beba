#pragma once

#include <memory>
#include <vector>

#include <thud/world.hpp>

#include "ccd/continuous_collision.hpp"
#include "codec/journal.hpp"
#include "collision/shape_cast.hpp"
#include "drag/drags.hpp"
#include "dynamics/contact_tracker.hpp"
#include "dynamics/force_fields.hpp"
#include "dynamics/hit_finder.hpp"
#include "dynamics/jam_solver.hpp"
#include "dynamics/kinematics.hpp"
#include "dynamics/loads.hpp"
#include "dynamics/part_tracker.hpp"
#include "dynamics/seam_finder.hpp"
#include "dynamics/waker.hpp"
#include "model/move_log.hpp"
#include "model/step_clock.hpp"
#include "mover/move.hpp"
#include "world/handlers.hpp"
#include "world/stocktaker.hpp"

namespace thud::detail {

/// Owns the parts of a world, each after those that it refers to. No part refers back to this.
struct WorldState {
    /// `config` is valid.
    WorldState(Config given, const Backend& engine, const SimulationSettings& settings,
               Tuning tuning);

    /// Hands a body's record to the other parts, or takes it back before the record changes.
    /// Contacts outlast both, and are marked dirty.
    void attach(BodyIndex body);
    void detach(BodyIndex body);
    /// The body has appeared, or the game has given it a new place or shape.
    void note_placement(BodyIndex body);
    void set_enabled(BodyIndex body, bool enabled);
    /// Gives the body the shape and the extras of `def`, or throws `Error` and changes nothing.
    void redefine(BodyIndex body, const BodyDef& def);
    /// Does nothing if the body is not held.
    void release_drag(BodyIndex body, Release release);

    /// The step just taken has brought the body from `previous` to the pose in its record.
    void note_move(BodyIndex body, const Pose& previous) {
        moves.record_move(body, previous);
        broad_phase.note_change(body);
    }
    /// Of every kind.
    void clear_events();

    /// The solid pairs in contact that have a dynamic body.
    [[nodiscard]] std::vector<IdPair> simulated_contacts() const;

    Config config;
    Backend backend;
    BackendFinder backend_finder;

    BodyTable bodies;
    JointTable joints;
    MoveLog moves{bodies};
    StepClock clock{config.steps_per_second};

    PairRules rules{bodies, joints, config};
    std::unique_ptr<Detector> detector;
    PairTester tester{*detector};
    BodyBroadPhase broad_phase{bodies, *detector};

    Simulation simulation;
    Kinematics kinematics{bodies, simulation};
    Loads loads{bodies, simulation};
    ContactTracker contacts{bodies, rules, simulation, broad_phase, tester};
    Waker waker{{bodies, joints, rules, broad_phase, simulation, contacts}};
    HitFinder hit_finder{bodies, simulation};
    PartTracker part_tracker{{bodies, moves, rules, broad_phase, simulation, contacts}};
    ForceFields fields{{bodies, rules, broad_phase, simulation, contacts, loads}};
    SeamFinder seams{bodies, broad_phase, simulation, contacts};
    JamSolver jams{{bodies, joints, moves, rules, broad_phase, simulation, contacts, waker}};

    ContinuousCollision ccd{
        {bodies, joints, moves, rules, broad_phase, simulation, kinematics, contacts}, backend};
    Drags drags{
        {bodies, joints, moves, rules, broad_phase, simulation, kinematics, contacts, waker}};
    Movers movers{{config, bodies, moves, rules, broad_phase, simulation, kinematics, contacts}};

    Handlers handlers;
    Stocktaker stock;
    /// Null for one that was removed during a step.
    std::vector<FrameListener*> listeners;
    /// Null unless the world is being recorded.
    Journal* journal = nullptr;

    bool stepping = false;
    /// While handlers run, forces and targets are for one step rather than for a whole call.
    Lasting lasting = Lasting::one_call;
    std::vector<ContactEvent> events;
    std::vector<PartEvent> part_events;
    std::vector<ContactHit> hits;
    std::vector<JointBreak> broken_joints;
    std::vector<BodyBreak> broken_bodies;
    ShapeCast::Room cast_room;
    /// Scratch space for broad-phase queries.
    std::vector<BodyIndex> found_bodies;
};

/// Writes an entry to the world's journal, if it has one.
template <class... Arguments>
void record_entry(WorldState& state, Entry entry, const Arguments&... arguments) {
    if (state.journal != nullptr) [[unlikely]] {
        state.journal->write(entry, arguments...);
    }
}

inline void note_edited(WorldState& state, BodyId body) {
    state.bodies.note_edit(body.index);
}
inline void note_edited(WorldState& /*state*/, const auto& /*other_argument*/) {}

/// Call once an edit can no longer be refused.
template <Entry entry, class... Given>
void record_edit(WorldState& state, const Given&... arguments) {
    static_assert(std::is_same_v<std::tuple<Given...>, typename Edit<entry>::Arguments>,
                  "the arguments must be those of the edit's row in codec/edits.hpp");
    (note_edited(state, arguments), ...);
    record_entry(state, entry, arguments...);
}

/// Both throw `Error` if the backend cannot run `config`.
[[nodiscard]] std::unique_ptr<WorldState> make_state(Config config, const Backend& backend);
[[nodiscard]] Tuning checked_tuning(const Config& config, const Backend& backend);
[[nodiscard]] std::unique_ptr<Detector> make_detector(const Backend& backend,
                                                      const SimulationSettings& settings);

}  // namespace thud::detail
