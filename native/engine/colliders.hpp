#pragma once

#include <optional>
#include <span>

#include "engine/state.hpp"

// A body's pieces, and the broad phase over them.
namespace thud::native {

/// A body may stray from its plan by this fraction of its thinnest piece, within these multiples of
/// the contact margin. What it may then have missed is a shallow overlap, and never a far side.
inline constexpr float leeway_by_thickness = 0.15F;
inline constexpr float min_leeway = 0.5F;
inline constexpr float max_leeway = 4;

void add_colliders(State& state, BodyIndex index, std::uint32_t batch,
                   std::span<const Piece> pieces);

/// Removes those of one batch, or all, and their contacts.
void remove_colliders(State& state, BodyIndex index, std::optional<std::uint32_t> batch);

/// How far the piece may stray from where its contacts expect it.
[[nodiscard]] float leeway_of(const State& state, const Collider& collider);

/// Call for a new body, and when the centre of mass has moved within the body.
void update_reach(State& state, BodyIndex index);

/// Fits the bounds of the body's colliders around the rest of the step.
void fit_bounds(State& state, const Body& body);
void fit_moving_bodies(State& state, Workers& workers);

/// Adds a contact for each new pair of colliders whose padded bounds meet.
void find_new_contacts(State& state);

}  // namespace thud::native
