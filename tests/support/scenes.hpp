#pragma once

#include <vector>

#include <thud/world.hpp>

// Small scenes for a world with the default settings: y points down, and a step is 1/60 s.
namespace thud::test {

inline constexpr float default_gravity = 980;
inline constexpr float floor_top = 400;
inline constexpr float crate_size = 32;
/// The centre of a crate that lies on the floor.
inline constexpr float resting_y = floor_top - crate_size / 2;

/// A fixed slab from x = -2000 to 2000, 100 px thick, whose top is at `floor_top`.
[[nodiscard]] BodyDef floor_def();
/// A dynamic box of `crate_size`.
[[nodiscard]] BodyDef crate_at(Vec2 center);
/// A dynamic circle.
[[nodiscard]] BodyDef ball_at(Vec2 center, float radius = 8);

BodyId add_floor(World& world);
/// Crates on top of `base`, lowest first, each `gap` above what is below it.
std::vector<BodyId> add_tower(World& world, int crates, Vec2 base = {0, floor_top}, float gap = 0);

/// Both return the events of all their steps.
std::vector<ContactEvent> run_steps(World& world, int steps);
std::vector<ContactEvent> run_seconds(World& world, double seconds);

[[nodiscard]] int count_begins(std::span<const ContactEvent> events);
[[nodiscard]] int count_ends(std::span<const ContactEvent> events);
[[nodiscard]] bool all_asleep(const World& world, std::span<const BodyId> bodies);

}  // namespace thud::test
