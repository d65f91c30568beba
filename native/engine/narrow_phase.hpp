#pragma once

#include "engine/state.hpp"

namespace thud::native {

/// Where two colliders touch, or will within the coming step. It has no points if they will not.
[[nodiscard]] Measurement measure(const State& state, IdPair colliders);

/// Fills in a lane, and starts it from the impulses of the contact as it was before.
void write_lane(const State& state, const Contact& contact, const Measurement& measurement,
                const WarmStart& before, Lane lane);

[[nodiscard]] WarmStart read_warm_start(Lane lane, std::uint32_t point_count);

}  // namespace thud::native
