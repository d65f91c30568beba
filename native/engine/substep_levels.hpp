#pragma once

#include <cstdint>
#include <vector>

#include "engine/contact_lanes.hpp"
#include "engine/crushes.hpp"
#include "engine/joint.hpp"
#include "engine/union_find.hpp"

namespace thud::native {

struct State;

/// How far the point is pressed in, as far as its load accounts for that. A bounce leaves a gap
/// that only seems negative.
[[nodiscard]] float compression_of(const State& state, Lane lane, LaneKind kind, Direction point);

/// Chooses how finely each island cuts the solver's substeps. Stiffness grows with the square of
/// the count, so a tall stack, a heavy weight on a light chain and a hard blow on a light body all
/// have the one cure, which keeps momentum and costs the rest of the world nothing.
class SubstepLevels {
public:
    /// Has the next `update` look at the islands.
    void request() { requested_ = true; }

    void forget_requests() { requested_ = false; }
    /// Does so if the blow could be too much for the lightest body in the world.
    void note_blow(const State& state, float contact_blow);
    /// Does so unless that has already been of no use in this step.
    void note_sag() { requested_ = requested_ || !at_limit_; }
    /// Call for each moving body before `note_blow`.
    void note_inverse_mass(float inverse_mass) {
        max_inverse_mass_ = std::max(max_inverse_mass_, inverse_mass);
    }

    /// Call once in each step.
    void begin_step(const State& state);
    /// Gives all the bodies and contacts of an island one level. Returns whether any changed.
    bool update(State& state);

private:
    /// Each slot has one for its body, and a root's then sums its island's.
    struct Island {
        std::uint32_t bodies = 0;
        /// In contacts.
        std::uint32_t cost = 0;
        std::uint8_t level = 0;
        /// How many contacts' worth of stiffness ties the body to something immovable.
        std::uint32_t anchors = 0;
        float weight = 0;
        float anchored_mass = 0;
        float max_inverse_mass = 0;
        float max_blow = 0;
        /// The most that one body's weight could accelerate another that it lies on.
        float max_bearing = 0;
        /// The most that a contact would give if it had whole substeps.
        float max_sag = 0;

        /// Whether a joint is among its anchors.
        bool hangs = false;
        /// Whether a kinematic body drives hard into it.
        bool rammed = false;
        /// Whether a jointed body in it is deep in a wall or in another.
        bool tangled = false;
    };

    bool find_islands(State& state);
    void measure_contacts(State& state);
    void measure_joints(const State& state);
    void measure_bodies(const State& state);
    [[nodiscard]] std::uint8_t level_for(const State& state, const Island& island) const;
    void mark_refinable(State& state);
    bool assign_levels(State& state);

    UnionFind sets_;
    std::vector<Island> islands_;
    std::vector<std::uint32_t> misplaced_;
    Crushes crushes_;
    float max_inverse_mass_ = 0;
    bool requested_ = false;
    bool may_lower_ = false;
    bool at_limit_ = false;
    /// Whether the last update found a kinematic body driving hard into anything.
    bool may_crush_ = false;
};

}  // namespace thud::native
