#pragma once

#include <span>

#include "benchmarks/measure.hpp"

namespace thud::benchmark {

/// Prints the build, the method and each runner's version and settings.
void print_setup(std::span<const Runner> runners, int rounds);

/// Prints one scene's table. Ratios are to the first result.
void print_results(const Scene& scene, std::span<const Result> results);

}  // namespace thud::benchmark
