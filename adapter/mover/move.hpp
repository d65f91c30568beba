#pragma once

#include <thud/mover.hpp>

#include "mover/pusher.hpp"
#include "mover/stance.hpp"
#include "mover/surroundings.hpp"

namespace thud::detail {

/// What a world keeps for `move_and_slide`: its memory, and room to work in.
struct Movers {
    explicit Movers(const MoverParts& given)
        : parts(given), around(given, memories), pusher(given, memories) {}

    MoverParts parts;
    MoverMemories memories;
    Surroundings around;
    Pusher pusher;
};

/// One call of `move_and_slide`. It changes nothing but the movers' room to work in.
class Move {
public:
    /// `options` is valid, and `body` is kinematic.
    Move(Movers& movers, BodyIndex body, const MoveOptions& options);

    [[nodiscard]] MoveResult run(Vec2 travel);
    /// Call after `run`.
    void remember(MoverMemory& memory) const;

private:
    // What happens to the body before its own move, and sliding: move.cpp
    void follow_surroundings();
    void recall_ground();
    [[nodiscard]] Vec2 carried_by(const Neighbour& ground) const;
    [[nodiscard]] Vec2 carried_by_belt(const Neighbour& ground) const;
    [[nodiscard]] bool is_forcing(const Neighbour& other) const;
    [[nodiscard]] Vec2 lift_out_of(BodyIndex crate) const;
    [[nodiscard]] Vec2 next_shove(const Neighbour& other) const;
    /// Returns whether anything was in the way.
    bool slide(Vec2 travel, const Skip& skip = {});
    /// Returns whether it is worth sweeping again.
    bool push(const Touch& touch, Vec2 direction);
    void note(const Touch& touch, bool pushed = false);
    void note_obstacle(const Touch& touch);

    // Walking: walk.cpp
    void walk(Vec2 travel);
    std::optional<Touch> go_until_touch(Vec2 heading, float& left);
    void go_sideways(Vec2 travel);
    /// Returns the share of `travel` that it made, if it found a step.
    std::optional<float> step_up(Vec2 travel, float height);
    void go_vertically(float rise);
    bool keep_to_ground(float reach);
    void drop_through();
    [[nodiscard]] bool is_footing(const Touch& touch, Vec2 at) const;
    /// How near the ground has to be for the body to stand on it.
    [[nodiscard]] float ground_reach() const { return 0.05F + 3 * around_.rounding(); }

    const MoverParts& parts_;
    Surroundings& around_;
    Pusher& pusher_;
    BodyIndex body_;
    const MoveOptions& options_;
    Stance stance_;

    /// From where the body started.
    Vec2 at_{};
    std::optional<Touch> ground_;
    MoveResult result_;
};

}  // namespace thud::detail
