#pragma once

#include <span>
#include <vector>

#include "ccd/first_impacts.hpp"
#include "ccd/landings.hpp"
#include "ccd/missed_impacts.hpp"

namespace thud::detail {

/// Keeps bodies from passing through each other, whatever the engine does. Before a step, fast
/// bodies are advanced to their first impacts, for the engine to solve. After it, every path that
/// may have gone through something is swept, and the impacts that the engine missed are solved.
class ContinuousCollision {
public:
    ContinuousCollision(const CcdParts& parts, const Backend& backend) : parts_(parts) {
        set_backend(backend);
    }
    ContinuousCollision(const ContinuousCollision&) = delete;
    ContinuousCollision& operator=(const ContinuousCollision&) = delete;
    ~ContinuousCollision() = default;

    /// The body's speed has been set from outside the simulator.
    void add_candidate(BodyIndex body) { candidates_[body].body = body; }
    void forget(BodyIndex body) { candidates_.remove(body); }
    [[nodiscard]] bool is_candidate(BodyIndex body) const { return candidates_.contains(body); }
    void set_backend(const Backend& backend) {
        sweeps_dynamic_pairs_ = backend.sweeps_dynamic_pairs;
        sweeps_solids_ = backend.sweeps_solids;
        lifts_landings_ = backend.collides_once;
    }

    void before_step(std::span<const MovedBody> kinematic_moves);
    /// Call once the records have their new poses.
    void after_step(const StepReport& report);
    void report_kinematic_passages(std::span<const MovedBody> kinematic_moves) {
        passages_.report_kinematic(kinematic_moves);
    }
    /// Call once the step's contacts are up to date.
    void after_contacts() { passages_.after_contacts(); }

private:
    struct Candidate {
        BodyIndex body = 0;
    };

    /// A solid kinematic body that moves in this step.
    struct Pusher {
        BodyIndex body = 0;
        bool fast = false;
    };

    void note_kinematic(const MovedBody& move);
    void enter_pushed_by(const Pusher& pusher);
    void enter_fast(BodyIndex body);
    void report_passages(BodyIndex body);

    /// Returns how far it moved if it is slow, and otherwise zero.
    float sort_out(BodyIndex body, const MoveNote& note);

    CcdParts parts_;
    BodyCaster caster_{parts_.bodies, parts_.rules, parts_.broad_phase};
    Clearances clearances_{parts_};
    Landings landings_{parts_};
    Passages passages_{parts_};
    FirstImpacts first_impacts_{parts_, clearances_};
    ImpactSearch search_{parts_, clearances_};
    MissedImpacts missed_impacts_{parts_, search_, passages_};

    /// What the engine does by itself.
    bool sweeps_dynamic_pairs_ = false;
    bool sweeps_solids_ = false;
    bool lifts_landings_ = false;
    /// The bodies that may be fast in the next step.
    BodyList<Candidate> candidates_;
    /// The farthest that any point of a kinematic body moves in this step.
    float kinematic_reach_ = 0;
    std::vector<Pusher> pushers_;
    std::vector<BodyIndex> fast_;
};

}  // namespace thud::detail
