#pragma once

#include <vector>

#include "dynamics/contact_tracker.hpp"

namespace thud::detail {

/// Wakes the bodies that an edit may concern, which no engine does by itself.
class Waker {
public:
    struct Parts {
        const BodyTable& bodies;
        const JointTable& joints;
        const PairRules& rules;
        BodyBroadPhase& broad_phase;
        Simulation& simulation;
        ContactTracker& contacts;
    };

    explicit Waker(const Parts& parts) : parts_(parts) {}

    /// Wakes the body and whatever it touches or is joined to, and marks its contacts dirty.
    void wake_neighbours(BodyIndex body);
    /// The same, and has `wake_regions` wake the bodies at its new place. Call after an edit.
    void wake_surroundings(BodyIndex body);
    /// Call before a step.
    void wake_regions();

    /// Where an immovable solid has appeared since the last `wake_regions`.
    [[nodiscard]] const std::vector<Bounds>& save() const { return regions_; }
    void load(const std::vector<Bounds>& saved) { regions_ = saved; }

private:
    Parts parts_;
    std::vector<Bounds> regions_;
    std::vector<BodyIndex> found_;
};

}  // namespace thud::detail
