#pragma once

#include <algorithm>
#include <span>
#include <tuple>

#include "engine/state.hpp"

namespace thud::native {

/// Orders the contacts of one pair of bodies.
inline auto piece_order(const State& state, IdPair colliders) {
    const Collider& a = state.colliders[colliders.a];
    const Collider& b = state.colliders[colliders.b];
    return std::tuple{a.batch, a.ordinal, b.batch, b.ordinal};
}

/// The order of contacts reaches the solver, so it must not depend on the threads, or on a history
/// that a snapshot does not keep. `colliders_at(place)` gives an item's colliders.
template <class CollidersAt>
void sort_by_scene(const State& state, std::span<Ranked> items, const CollidersAt& colliders_at) {
    std::ranges::sort(items, [&](const Ranked& first, const Ranked& second) {
        if (first.body_pair != second.body_pair) return first.body_pair < second.body_pair;
        return piece_order(state, colliders_at(first.place)) <
               piece_order(state, colliders_at(second.place));
    });
}

}  // namespace thud::native
