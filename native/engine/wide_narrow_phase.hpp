#pragma once

#include "engine/state.hpp"

// The narrow phase a vector of contacts at a time. It gives what `measure` and `write_lane` give.
namespace thud::native {

/// Measures the first `count` pairs.
void measure_pairs(const State& state, const std::array<IdPair, block_lanes>& pairs,
                   std::size_t count, std::array<Measurement, block_lanes>& measurements);

/// Measures a block's outdated contacts, and rewrites their lanes. One that needs more than that
/// goes to the scratch's findings, and one that has to be measured singly to its ids.
void refresh_lanes(const State& state, ContactBlock& block, std::uint32_t point_count,
                   WorkerScratch& scratch);

}  // namespace thud::native
