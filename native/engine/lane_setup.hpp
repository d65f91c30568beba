#pragma once

#include "engine/state.hpp"

// From a measured contact to the numbers that the solver works on.
namespace thud::native {

/// Fills in the contact's arms and lane, and starts it from `warm_start`.
void write_lane(const State& state, Contact& contact, const Measurement& measurement, Lane lane);

[[nodiscard]] WarmStart read_warm_start(Lane lane, std::uint32_t point_count);

}  // namespace thud::native
