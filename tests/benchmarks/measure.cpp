#include "benchmarks/measure.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>

namespace thud::benchmark {
namespace {

Result run_once(const Scene& scene, const Runner& runner) {
    const std::unique_ptr<Simulation> simulation = runner.build(scene);
    std::vector<double> times(scene.steps);
    for (double& milliseconds : times) {
        const std::clock_t start = std::clock();
        simulation->step();
        milliseconds = 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::ranges::sort(times);
    return {.runner = runner.name,
            .mean_step = std::accumulate(times.begin(), times.end(), 0.0) / scene.steps,
            .p99_step = times[(times.size() * 99 + 99) / 100 - 1],
            .quality = quality_of(scene, *simulation)};
}

double median(std::vector<Result> rounds, double Result::*figure) {
    std::ranges::sort(rounds, {}, figure);
    return (rounds[(rounds.size() - 1) / 2].*figure + rounds[rounds.size() / 2].*figure) / 2;
}

}  // namespace

std::vector<Result> measure(const Scene& scene, std::span<const Runner> runners, int rounds) {
    std::vector<std::vector<Result>> by_runner(runners.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t runner = 0; runner < runners.size(); ++runner) {
            Result& run = by_runner[runner].emplace_back(run_once(scene, runners[runner]));
            run.ratio = run.mean_step / by_runner.front().back().mean_step;
        }
    }
    std::vector<Result> results;
    for (const std::vector<Result>& runs : by_runner) {
        Result& result = results.emplace_back(runs.back());
        for (const auto figure : {&Result::mean_step, &Result::p99_step, &Result::ratio}) {
            result.*figure = median(runs, figure);
        }
    }
    return results;
}

}  // namespace thud::benchmark
