#pragma once

#include "engine/state.hpp"

namespace thud::native {

// Lengths, as fractions of the contact margin.
/// A pair that is this near is measured where it stands.
inline constexpr float near_enough = 0.1F;
/// A round contact's axis turns on the way in, so it must be taken closer to the impact.
inline constexpr float near_enough_if_round = 0.001F;
/// Corners that clip each other by less slip past.
inline constexpr float graze_width = 0.25F;

/// Half the tolerance, since the gap may grow by the other half before it is measured again.
inline float parting_gap(const State& state) {
    return 0.5F * state.settings.contact_tolerance();
}

/// Where two colliders touch, or will within the rest of the step. It has no points if they will
/// not.
[[nodiscard]] Measurement measure(const State& state, IdPair colliders);

/// What is left of a measurement once the world has had its say. Ask from one thread only.
[[nodiscard]] Measurement screened(const State& state, IdPair colliders,
                                   const Measurement& measurement);

}  // namespace thud::native
