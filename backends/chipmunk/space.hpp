#pragma once

#include <span>
#include <vector>

#include <thud/geometry/simulation.hpp>

#include "backends/chipmunk/engine.hpp"

namespace thud::chipmunk {

/// A `cpSpace` that steps in the same order as the other engines and removes things in bulk.
/// It must be destroyed before the bodies and shapes that are still in it.
class Space {
public:
    Space(const SimulationSettings& settings, int iterations);
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space();

    [[nodiscard]] cpSpace* get() const { return space_.get(); }

    /// What to add to each shape's radius so that true outlines rest flush, in pixels.
    [[nodiscard]] cpFloat skin() const { return space_->collisionSlop / 2; }

    void add(cpBody* body);
    /// Leaves a sleeping body asleep.
    void add(cpShape* shape);

    /// Wakes what the shapes hold up. They are all on one body, and are taken from the caller.
    void remove(std::span<Owned<cpShape>> shapes);
    /// Its shapes have been removed.
    void remove(Owned<cpBody> body);

    /// Collides, solves and then moves.
    void step(cpFloat seconds);
    /// The kinematic and awake dynamic bodies that the last step moved, as `cpBody` pointers.
    [[nodiscard]] std::span<void* const> moving_bodies() const;

private:
    [[nodiscard]] cpSpatialIndex* index_for(cpBody* body) const;
    void forget_removed();

    // Chipmunk's own removal searches every contact for each shape. These are out of its trees,
    // and are kept until one pass has dropped whatever points at them.
    std::vector<Owned<cpBody>> removed_bodies_;
    std::vector<Owned<cpShape>> removed_shapes_;
    Owned<cpSpace> space_;
};

}  // namespace thud::chipmunk
