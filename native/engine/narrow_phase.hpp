#pragma once

#include "engine/state.hpp"

namespace thud::native {

/// Where two colliders touch, or will within the coming step. It has no points if they will not.
[[nodiscard]] Measurement measure(const State& state, IdPair colliders);

/// The world's answer for a screened measurement. Ask from one thread only.
[[nodiscard]] bool accepted(const State& state, IdPair colliders, const Measurement& measurement);

}  // namespace thud::native
