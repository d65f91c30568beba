#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/contact_lanes.hpp"
#include "engine/solver_bodies.hpp"
#include "engine/union_find.hpp"

namespace thud::native {

struct State;

/// Whether the contact has more overlap than the contact margin, and neither body is free to give
/// way.
[[nodiscard]] bool is_tangled(const State& state, Lane lane, LaneKind kind);

/// Joints may hold a body in overlap for good, as a hinge on a ceiling does the end of a rope.
/// Pushing at it would stretch the joints a little more in each step, and shake or drive what they
/// join. So where neither body is free to give way, a contact is opened only if a trial has shown
/// that the joints allow it. Otherwise its overlap is withheld from the passes.
class JointedOverlaps {
public:
    /// Call these before and after contacts are measured again, which takes all depth that a
    /// contact has lost for gone. What a stretched joint has pulled out must be let back in.
    void note_depths(State& state);
    void renew_depths(State& state);

    /// Returns whether a trial is needed.
    bool find(State& state);
    /// While the bodies' travel holds the moves of the trial.
    void judge(State& state, float max_push);
    /// Once the step's moves are committed.
    void restore();

    /// By slot, with an angle of 1 for a dynamic body that has a joint. Null if there is none.
    [[nodiscard]] const Spatial* marks() const { return marks_.empty() ? nullptr : marks_.data(); }

private:
    struct Point {
        Lane lane;
        Direction direction{};
        bool on_trial = false;
        float withheld = 0;
    };

    struct Depths {
        std::uint32_t contact = 0;
        IdPair colliders{};
        std::uint32_t point_count = 0;
        std::array<float, 2> overlaps{};
    };

    void mark_bodies(const State& state);
    void measure_strains(State& state);
    static void withhold(Point& point, float allowed);

    std::vector<Spatial> marks_;
    std::vector<Point> points_;
    std::vector<Depths> depths_;
    /// The sets of slots that joints connect, and by root the most that the trial stretched one, if
    /// the set has a point on trial.
    UnionFind machines_;
    std::vector<std::optional<float>> strains_;
};

}  // namespace thud::native
