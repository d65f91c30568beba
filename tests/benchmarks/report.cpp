#include "benchmarks/report.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

namespace thud::benchmark {
namespace {

std::string centimetres(std::optional<float> metres) {
    return metres ? fmt::format("{:.2f}", *metres * 100) : "-";
}

}  // namespace

void print_setup(std::span<const Runner> runners, int rounds) {
    fmt::print("Thud built with {}\n", THUD_BUILD);
    fmt::print("CPU time on one thread; the median of {} interleaved round(s)\n", rounds);
    fmt::print("Sink, drift and overlap are in cm, after the last step\n\n");
    constexpr auto row = "{:<14}{:<16}{:<12}{}\n";
    fmt::print(row, "runner", "version", "assertions", "settings");
    for (const Runner& runner : runners) {
        fmt::print(row, runner.name, runner.version, runner.assertions ? "on" : "off",
                   runner.settings);
    }
    fmt::print("\n");
    std::fflush(stdout);
}

void print_results(const Scene& scene, std::span<const Result> results) {
    fmt::print("{}: {} dynamic bodies, {} steps, sleep {}\n", scene.name,
               std::ranges::count(scene.bodies, Motion::dynamic, &SceneBody::motion), scene.steps,
               scene.sleep ? "on" : "off");
    constexpr auto row = "{:<14}{:>9}{:>9}{:>16}{:>9}{:>9}{:>14}{:>13}{:>6}\n";
    fmt::print(row, "runner", "ms/step", "p99 ms", "x " + results.front().runner, "sink", "drift",
               "mean overlap", "max overlap", "lost");
    for (const Result& result : results) {
        const auto figure = [](double value) { return fmt::format("{:.2f}", value); };
        const Quality& quality = result.quality;
        fmt::print(row, result.runner, figure(result.mean_step), figure(result.p99_step),
                   figure(result.ratio), centimetres(quality.sink), centimetres(quality.drift),
                   centimetres(quality.mean_penetration), centimetres(quality.max_penetration),
                   quality.lost_bodies);
    }
    fmt::print("\n");
    std::fflush(stdout);
}

}  // namespace thud::benchmark
