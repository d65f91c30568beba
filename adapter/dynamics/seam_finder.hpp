#pragma once

#include <vector>

#include "dynamics/contact_tracker.hpp"

namespace thud::detail {

/// Marks the fixed bodies that lie next to others, so that their contacts go through the pre-solve
/// filter. One that stands alone is spared that. A mark stays, since it costs only time.
class SeamFinder {
public:
    SeamFinder(BodyTable& bodies, BodyBroadPhase& broad_phase, Simulation& simulation,
               ContactTracker& contacts)
        : bodies_(bodies),
          broad_phase_(broad_phase),
          simulation_(simulation),
          contacts_(contacts) {}

    /// Call when a body has appeared, or has a new place or shape.
    void note_placement(BodyIndex body);
    /// Call before a step.
    void mark_placed_bodies();

    struct Saved {
        /// Until the first step that has a simulator, every body counts as placed.
        bool has_looked = false;
        std::vector<BodyIndex> placed{};
        std::vector<BodyIndex> marked{};
    };

    [[nodiscard]] Saved save() const;
    /// Call before the simulator is filled.
    void load(const Saved& saved);

private:
    void look_around(BodyIndex body);
    void mark(BodyIndex body);

    BodyTable& bodies_;
    BodyBroadPhase& broad_phase_;
    Simulation& simulation_;
    ContactTracker& contacts_;
    bool has_looked_ = false;
    /// May repeat bodies, and hold some that have gone.
    std::vector<BodyIndex> placed_;
    std::vector<BodyIndex> found_;
};

}  // namespace thud::detail
