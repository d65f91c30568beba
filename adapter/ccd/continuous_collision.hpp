#pragma once

#include <optional>
#include <span>
#include <vector>

#include "collision/body_caster.hpp"
#include "dynamics/contact_tracker.hpp"
#include "dynamics/kinematics.hpp"
#include "model/move_log.hpp"

namespace thud::detail {

/// Keeps a body that covers more than its own thickness in one step from skipping what is in its
/// way. The engine still solves every collision: before the step, such a body is put where it will
/// first hit; after it, the body is wound back by the time that this saved, and stopped at any wall
/// that it crossed on the rebound. A slow body costs one comparison.
class ContinuousCollision {
public:
    struct Parts {
        BodyTable& bodies;
        const JointTable& joints;
        const MoveLog& moves;
        const PairRules& rules;
        BodyBroadPhase& broad_phase;
        Simulation& simulation;
        Kinematics& kinematics;
        ContactTracker& contacts;
    };

    ContinuousCollision(const Parts& parts, bool engine_sweeps)
        : parts_(parts), engine_sweeps_(engine_sweeps) {}

    /// The body's speed has been set from outside the simulator.
    void add_candidate(BodyIndex body) { candidates_[body].body = body; }
    void forget(BodyIndex body) { candidates_.remove(body); }
    [[nodiscard]] bool is_candidate(BodyIndex body) const { return candidates_.contains(body); }
    void set_engine_sweeps(bool sweeps) { engine_sweeps_ = sweeps; }

    void before_step(std::span<const MovedBody> kinematic_moves);
    /// Call once the records have their new poses.
    void after_step(std::span<const MovedBody> dynamic_moves);
    void report_kinematic_passages(std::span<const MovedBody> kinematic_moves);
    /// Call once the step's contacts are up to date.
    void after_contacts();

private:
    struct Candidate {
        BodyIndex body = 0;
    };

    /// A straight part of a body's path, between two fractions of the step.
    struct Leg {
        Pose start{};
        Vec2 end{};
        float from = 0;
        float until = 1;
    };

    struct Advance {
        BodyIndex body = 0;
        /// Of the step.
        float fraction = 0;
        /// Where the simulator began the step: against the obstacle before that had moved.
        Vec2 placed{};
        /// Where the body really is at `fraction`.
        Vec2 impact{};
    };

    [[nodiscard]] Vec2 coming_travel(BodyIndex body) const;
    void note_kinematic(const MovedBody& move);
    void find_impact(BodyIndex body, Layer layer, std::optional<BodyHit>& first);
    void advance_to_impact(BodyIndex body);

    [[nodiscard]] Leg finish_advance(BodyIndex body);
    void stop_at_walls(BodyIndex body, Leg& leg);
    void report_passages(BodyIndex body, const Leg& leg, bool sensors_only = false);
    /// The other body is taken to have moved in a straight line through the step.
    [[nodiscard]] LinearPath path_during(const Leg& leg, BodyIndex other) const;

    Parts parts_;
    bool engine_sweeps_;
    BodyList<Candidate> candidates_;
    BodyList<Advance> advances_;
    /// The farthest that a kinematic body moves in this step.
    float kinematic_reach_ = 0;
    /// Bodies whose contacts began in passing, and must be tested again even if they stop.
    std::vector<BodyIndex> passers_;
    std::vector<BodyIndex> fast_;
    BodyCaster caster_{parts_.bodies, parts_.rules, parts_.broad_phase};
};

}  // namespace thud::detail
