#pragma once

#include <optional>
#include <vector>

#include "collision/body_caster.hpp"
#include "collision/free_space.hpp"
#include "dynamics/waker.hpp"
#include "model/body_list.hpp"
#include "model/move_log.hpp"

namespace thud::detail {

/// Frees bodies that a solver cannot part. It pushes only along a contact's normal, so a row of
/// bodies between two walls stays pressed together though there is room beside it, and concave
/// shapes stay hooked through each other. One of such bodies is put at the nearest free place,
/// with no change of velocity. Only a few bodies are looked at in each step.
class JamSolver {
public:
    struct Parts {
        BodyTable& bodies;
        const JointTable& joints;
        MoveLog& moves;
        const PairRules& rules;
        BodyBroadPhase& broad_phase;
        Simulation& simulation;
        const ContactTracker& contacts;
        Waker& waker;
    };

    explicit JamSolver(const Parts& parts) : parts_(parts) {}

    /// Call once the step's poses are in the records.
    void after_step();
    /// The game has put the body somewhere, where it may be inside others.
    void note_placement(BodyIndex body);
    void forget(BodyIndex body) { watched_.remove(body); }
    /// Whether it is deep inside another body, and has a joint, is being crushed or has no free
    /// place beside it.
    [[nodiscard]] bool is_stuck(BodyIndex body);

    /// A body that was found deep inside another.
    struct Watch {
        BodyIndex body = 0;
        /// Until it is looked at again.
        std::int32_t steps_left = 0;
        /// The least that was seen, in pixels.
        float depth = 0;
        /// Whether it has been so ever since it was placed, and so was not pressed in by a load.
        bool placed = false;
        /// Whether the last look found it at all less deep.
        bool easing = false;
    };

    [[nodiscard]] const std::vector<Watch>& save() const { return watched_.items(); }
    void load(const std::vector<Watch>& saved) { watched_.assign(saved); }

private:
    struct Overlap {
        BodyIndex other = 0;
        /// From the body to the other.
        Vec2 normal{};
        float depth = 0;
        bool buried = false;
    };

    [[nodiscard]] int steps_between_looks() const;
    [[nodiscard]] float tolerance() const;
    void look_at_some();
    /// Returns whether to go on watching.
    bool look_again(Watch& watch);
    void put(BodyIndex body, Vec2 position);
    [[nodiscard]] bool can_move(BodyIndex body) const;
    /// None if it is in nothing deeply enough to be seen.
    [[nodiscard]] std::optional<Overlap> deep_overlap(BodyIndex body, float min_depth,
                                                      std::optional<BodyIndex> except = {});
    [[nodiscard]] std::optional<Separation> separation(BodyIndex body, BodyIndex other);
    /// Whether walls hold the pair together from both sides. It leaves what lies between in
    /// `chain_`.
    [[nodiscard]] bool is_wedged(BodyIndex body, const Overlap& overlap);
    [[nodiscard]] bool is_wedged_by_another(BodyIndex body, BodyIndex deepest);
    [[nodiscard]] bool is_hooked(BodyIndex body, const Overlap& overlap);
    /// Whether `chain_` has a kinematic body that is on the move.
    [[nodiscard]] bool is_being_crushed() const;
    [[nodiscard]] bool is_jammed(const Watch& watch, const Overlap& overlap, bool hooked);
    /// Whether a chain of contacts leads from the body to a wall, in about that direction. It adds
    /// the bodies on the way to `chain_`.
    [[nodiscard]] bool is_backed(BodyIndex body, Vec2 direction);
    [[nodiscard]] Hindrance hindrance_to(BodyIndex body, BodyIndex other);
    [[nodiscard]] bool presses(BodyIndex body, BodyIndex other, Vec2 direction);
    [[nodiscard]] std::optional<Vec2> free_place_beside(BodyIndex body, const Overlap& overlap,
                                                        bool hooked);

    Parts parts_;
    BodyList<Watch> watched_;
    int searches_left_ = 0;
    FreeSpace free_space_{parts_.bodies, parts_.broad_phase};
    BodyCaster caster_{parts_.bodies, parts_.rules, parts_.broad_phase};
    PairTester tester_;
    std::vector<BodyIndex> chain_;
};

}  // namespace thud::detail
