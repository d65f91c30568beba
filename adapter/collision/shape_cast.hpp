#pragma once

#include <optional>
#include <vector>

#include <thud/query.hpp>

#include "collision/body_broad_phase.hpp"
#include "shapes/sweep.hpp"

// The backend's broad phase finds what is near; shared code gives the answer, so that it is the
// same on every backend.
namespace thud::detail {

[[nodiscard]] bool passes(const BodyTable& bodies, BodyIndex body, const QueryFilter& filter);

/// Leaves in `found` the bodies near `region` that pass the filter, in no order.
void find_near(const BodyTable& bodies, BodyBroadPhase& broad_phase, const Bounds& region,
               const QueryFilter& filter, std::vector<BodyIndex>& found);

/// Finds the hits of one ray or moving shape. The pieces of a body, and fixed bodies that abut,
/// count as one solid.
class ShapeCast {
public:
    /// What one cast leaves to the next, so that none has to allocate.
    struct Room {
        PairTester tester;
        Sweeper sweeper;
        std::vector<BodyIndex> found;
        /// Sorted between stretches.
        std::vector<BodyIndex> tested;
        /// The fixed bodies that a mover with no area hits or grazes.
        std::vector<BodyIndex> grazed;
        std::vector<BodyIndex> alone;
        std::vector<Convex> pieces;
        std::vector<Hit> hits;
    };

    ShapeCast(const BodyTable& bodies, BodyBroadPhase& broad_phase, Room& room,
              const PlacedShape& mover, Vec2 travel)
        : bodies_(bodies), broad_phase_(broad_phase), room_(room), mover_(mover), travel_(travel) {}

    /// Nearest first, and valid until the room is used again. With `nearest_only`, those after the
    /// first may be incomplete.
    [[nodiscard]] std::span<const Hit> run(const QueryFilter& filter, bool nearest_only);

private:
    void test_new_bodies();
    void test(BodyIndex body);
    /// Keeps only a body's nearest.
    void add(const Hit& hit);
    /// Returns whether it found a join, and then takes its bodies out of `solid`.
    bool add_hit_in_join(std::vector<BodyIndex>& solid);
    [[nodiscard]] std::optional<Hit> first_hit(std::span<const BodyIndex> solid, Vec2 offset,
                                               float from);
    [[nodiscard]] Vec2 outward_normal(const Hit& hit);

    const BodyTable& bodies_;
    BodyBroadPhase& broad_phase_;
    Room& room_;
    PlacedShape mover_;
    Vec2 travel_;
};

}  // namespace thud::detail
