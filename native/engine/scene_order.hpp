#pragma once

#include <functional>
#include <tuple>

#include "engine/state.hpp"

namespace thud::native {

/// Orders the contacts of one pair of bodies.
inline auto piece_order(const State& state, IdPair colliders) {
    const Collider& a = state.colliders[colliders.a];
    const Collider& b = state.colliders[colliders.b];
    return std::tuple{a.batch, a.ordinal, b.batch, b.ordinal};
}

/// Gives the colliders of the item with this `Ranked::place`.
using CollidersAt = std::function<IdPair(std::uint32_t place)>;

/// Sorts `Scratch::ranked`. The order of contacts reaches the solver, so it must not depend on the
/// threads, or on a history that a snapshot does not keep.
void sort_by_scene(State& state, const CollidersAt& colliders_at);

}  // namespace thud::native
