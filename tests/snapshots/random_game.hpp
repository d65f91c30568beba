#pragma once

#include <cstdint>
#include <string>

#include <thud/world.hpp>

// A game that does everything that a world allows. What it does follows from the seed, the frame's
// number and the world alone, so it can be taken up again in a restored world.
namespace thud::test {

/// Tiles, a ledge, a crowded tray, and a body of every kind of shape.
void build_level(World& world, std::uint32_t seed);
/// Handlers that edit the world within its steps. The world must stay where it is.
void add_game_handlers(World& world);

/// Makes a frame's edits.
void edit_at_random(World& world, std::uint32_t seed, int frame);
/// Advances by a frame of uneven length.
void advance_at_random(World& world, std::uint32_t seed, int frame);

/// The hash, the drawn poses and the last call's events, in order and to the last bit.
[[nodiscard]] std::string outcome_of(const World& world);

}  // namespace thud::test
