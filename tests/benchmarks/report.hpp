#pragma once

#include <span>

#include "benchmarks/options.hpp"

namespace thud::benchmark {

/// Prints the build, the method and each runner's version and settings.
void print_setup(const Options& options);

/// Prints one scene's table. Ratios are to the first result.
void print_results(const Benchmark& benchmark, std::span<const Result> results);

}  // namespace thud::benchmark
