#pragma once

#include "laws/kit/figures.hpp"

// What the generators build their scenes from.
namespace thud::laws {

/// An empty scene of any size, step rate and gravity. A quarter of them are weightless.
[[nodiscard]] Trial blank_trial(Dice& dice, const std::string& family, float seconds);

/// Closes in the rectangle from `-half` to `half` with boxes, a chain, tiles, a polygon or a mask.
void add_room(Trial& trial, Dice& dice, Vec2 half, const BodyDef& material = {});
/// A round room of short sides, as a chain or a polygon.
void add_bowl(Trial& trial, Dice& dice, float radius);

/// A dynamic body of any material, at any angle.
[[nodiscard]] BodyDef any_material(Dice& dice, Vec2 position);
/// From a crawl to `max_stride` pixels in each step.
[[nodiscard]] float any_speed(const Trial& trial, Dice& dice, float max_stride);
/// Up to 80° in each step, either way.
[[nodiscard]] Angle any_spin(const Trial& trial, Dice& dice);
/// Different points within `half` of the origin, with room at each for a body of the trial's size.
[[nodiscard]] std::vector<Vec2> free_spots(const Trial& trial, Dice& dice, Vec2 half, int count);
/// A joint of any kind between two actors.
void add_any_joint(Trial& trial, Dice& dice, std::size_t body, std::size_t base);

/// How far the point lies outside the trial's room; negative inside.
[[nodiscard]] float beyond_room(const Trial& trial, Vec2 point);
/// Fails if the centre of a dynamic body has left the room.
[[nodiscard]] Verdict check_room(const Trial& trial, const Stage& stage, int step);

}  // namespace thud::laws
