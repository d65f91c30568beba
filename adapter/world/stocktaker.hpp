#pragma once

#include <cstddef>
#include <memory>

namespace thud::detail {

struct Scenery;
struct WorldState;

/// Keeps the scenery that a world's snapshots share, so that taking and restoring one costs what
/// its actors do.
class Stocktaker {
public:
    /// Null while every body is an actor.
    [[nodiscard]] const std::shared_ptr<const Scenery>& scenery() const { return scenery_; }

    /// Call before a snapshot. Takes stock again once saving fixed actors has cost as much as that
    /// would.
    void review(WorldState& state);
    /// For a world in which `scenery`'s bodies are as it has them, apart from its actors.
    void adopt(std::shared_ptr<const Scenery> scenery);
    /// Makes every body an actor.
    void drop(WorldState& state);

private:
    std::shared_ptr<const Scenery> scenery_;
    /// How many bodies have been saved that could have been scenery.
    std::size_t debt_ = 0;
};

}  // namespace thud::detail
