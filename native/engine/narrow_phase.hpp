#pragma once

#include "engine/state.hpp"

namespace thud::native {

/// Where two colliders touch, or will within the rest of the step. It has no points if they will
/// not.
[[nodiscard]] Measurement measure(const State& state, IdPair colliders);

/// What is left of a measurement once the world has had its say. Ask from one thread only.
[[nodiscard]] Measurement screened(const State& state, IdPair colliders,
                                   const Measurement& measurement);

}  // namespace thud::native
