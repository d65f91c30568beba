#pragma once

#include <optional>
#include <vector>

#include "benchmarks/measure.hpp"

namespace thud::benchmark {

struct Options {
    std::vector<Benchmark> benchmarks = all_benchmarks();
    std::vector<Runner> runners = all_runners();
    int rounds = 3;
    Clock clock = Clock::cpu;
};

/// Narrows `options` to what the command line asks for. Returns an exit status if it has printed
/// the help or an error instead.
[[nodiscard]] std::optional<int> read_options(int argc, const char* const* argv, Options& options);

}  // namespace thud::benchmark
