#pragma once

#include <vector>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {

/// The other ways in which a game may hand a swarm to the native backend.
[[nodiscard]] std::vector<Runner> sync_runners(bool assertions);

}  // namespace thud::benchmark
