#include "benchmarks/report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

namespace thud::benchmark {
namespace {

constexpr auto legend =
    R"(overhead   time through Thud divided by that of the engine with the same settings
bytes      peak resident memory for each body or sprite
new        calls of operator new in the second half of the run
sink       of the stacks' tops over the last second, in cm, which is % of a box
drift      the largest sideways move of any body, in cm
overlap    the mean depth of the overlaps after the last step, in cm
gap        the widest in any hinge after the last step, in cm
lost       bodies that have left the scene
hits       rays of the last step that hit something
missed     pairs of the last step that an exact test has and the runner lacks
)";

std::string figure(double value) {
    if (std::isnan(value)) return "-";
    const bool whole = value == std::floor(value) || std::abs(value) >= 1000;
    return fmt::format("{:.{}f}", value, whole ? 0 : std::abs(value) < 1 ? 3 : 2);
}

void print_row(const std::string& name, const std::vector<std::string>& cells) {
    fmt::print("{:<17}", name);
    for (const std::string& cell : cells) fmt::print(" {:>9}", cell);
    fmt::print("\n");
}

std::string overhead_of(const Result& result, std::span<const Result> results) {
    for (const Result& other : results) {
        if (other.runner.name == "matched-" + result.runner.name) {
            return figure(result.ratio_to(other));
        }
    }
    return "-";
}

}  // namespace

void print_setup(const Options& options) {
    fmt::print("Thud built with {}\n", THUD_BUILD);
    fmt::print("{} time; the median of {} interleaved round(s), each run in its own process\n\n",
               options.clock == Clock::cpu ? "CPU" : "Wall-clock", options.rounds);
    constexpr auto row = "{:<18}{:<16}{:<12}{}\n";
    fmt::print(row, "runner", "version", "assertions", "settings");
    for (const Runner& runner : options.runners) {
        fmt::print(row, runner.name, runner.version, runner.assertions ? "on" : "off",
                   runner.settings);
    }
    fmt::print("\n{}\n", legend);
    std::fflush(stdout);
}

void print_results(const Benchmark& benchmark, std::span<const Result> results) {
    if (results.empty()) return;
    const Kind& kind = benchmark.kind;
    const auto size = static_cast<double>(results.front().runs.front().size);
    fmt::print("{}: {} steps after {} to warm up; {} count {}\n", benchmark.name, benchmark.steps,
               benchmark.warm_up_steps, kind.item, figure(size));
    std::vector<std::string> cells{"ms/step", "p99 ms",   "worst ms", "ns/" + kind.item,
                                   "ratio",   "overhead", "bytes",    "new"};
    cells.insert(cells.end(), kind.quality.begin(), kind.quality.end());
    print_row("runner", cells);
    for (const Result& result : results) {
        const double mean_step = result.median(&Run::mean_step);
        cells = {figure(mean_step),
                 figure(result.median(&Run::p99_step)),
                 figure(result.median(&Run::max_step)),
                 figure(mean_step * 1e6 / size),
                 figure(result.ratio_to(results.front())),
                 overhead_of(result, results),
                 figure(std::round(result.median(&Run::bytes) / size)),
                 figure(result.median(&Run::allocations))};
        for (std::size_t i = 0; i < kind.quality.size(); ++i) {
            cells.push_back(figure(result.runs.back().quality[i]));
        }
        print_row(result.runner.name, cells);
    }
    fmt::print("\n");
    std::fflush(stdout);
}

}  // namespace thud::benchmark
