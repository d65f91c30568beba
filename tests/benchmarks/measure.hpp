#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "benchmarks/trial.hpp"

namespace thud::benchmark {

/// A process's CPU time leaves out other programs, but cannot show what threads gain.
enum class Clock : std::uint8_t { cpu, wall };

/// One runner on one scene. Times are in milliseconds.
struct Run {
    double mean_step = 0;
    double p99_step = 0;
    double max_step = 0;
    /// The most that the process held beyond the scene's own data; NaN where that is not known.
    double bytes = 0;
    /// Calls of `operator new` in the second half of the timed steps.
    double allocations = 0;
    std::size_t size = 0;
    std::array<double, 5> quality{};
};

/// A runner's runs, one for each round.
struct Result {
    Runner runner;
    std::vector<Run> runs{};

    [[nodiscard]] double median(double Run::*figure) const;
    /// The median of this runner's mean step divided by the other's in the same round.
    [[nodiscard]] double ratio_to(const Result& other) const;
};

/// Each round runs the scene on every runner that suits it in turn, so that a change in the
/// machine's speed falls on all of them alike. Each run has a process of its own.
[[nodiscard]] std::vector<Result> measure(const Benchmark& benchmark,
                                          std::span<const Runner> runners, int rounds, Clock clock);

}  // namespace thud::benchmark
