#pragma once

#include <thud/world.hpp>

namespace thud::command {

/// The body at `point`, or else within `reach` of it; null if there is none. Of several, it
/// prefers one that can move, then one that is not a sensor, then the one drawn last.
[[nodiscard]] BodyId pick(const World& world, Vec2 point, float reach);

/// The user's hold on a body. The world hears of it only at a step, so that a click on a paused
/// scene changes nothing.
class Hand {
public:
    /// Returns false, and holds nothing, for a null or static body.
    bool take(const World& world, BodyId body, Vec2 pointer);
    /// The body follows in the next steps, and is stopped by what is in its way.
    void move_to(Vec2 pointer);
    /// The body goes to the pointer at once, through anything.
    void place(World& world);
    void before_step(World& world);
    void let_go(World& world, Release release);

    [[nodiscard]] bool holding(const World& world) const;
    [[nodiscard]] BodyId body() const { return body_; }

private:
    BodyId body_{};
    /// In the body's frame.
    Vec2 grip_{};
    Vec2 pointer_{};
    bool grabbed_ = false;
};

}  // namespace thud::command
