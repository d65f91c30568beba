#pragma once

#include <span>
#include <string>
#include <vector>

#include "benchmarks/quality.hpp"
#include "benchmarks/runners.hpp"

namespace thud::benchmark {

/// One runner on one scene. Times are the process's CPU time in milliseconds, and each figure is
/// the median of the rounds.
struct Result {
    std::string runner;
    double mean_step = 0;
    double p99_step = 0;
    /// The mean step divided by the first runner's in the same round.
    double ratio = 0;
    /// After the last step.
    Quality quality{};
};

/// Each round builds and runs the scene afresh on every runner in turn, so that a change in the
/// machine's speed falls on all of them alike.
[[nodiscard]] std::vector<Result> measure(const Scene& scene, std::span<const Runner> runners,
                                          int rounds);

}  // namespace thud::benchmark
