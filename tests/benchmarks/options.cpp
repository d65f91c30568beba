#include "benchmarks/options.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include <CLI/CLI.hpp>

namespace thud::benchmark {
namespace {

using Names = std::vector<std::string>;

template <class Item>
Names names_of(const std::vector<Item>& items) {
    Names names(items.size());
    std::ranges::transform(items, names.begin(), &Item::name);
    return names;
}

Names names_and_groups(const std::vector<Benchmark>& benchmarks) {
    Names names;
    for (const Benchmark& benchmark : benchmarks) {
        if (std::ranges::count(names, benchmark.group) == 0) names.push_back(benchmark.group);
        names.push_back(benchmark.name);
    }
    return names;
}

std::vector<Benchmark> pick(const std::vector<Benchmark>& all, const Names& names) {
    std::vector<Benchmark> picked;
    for (const std::string& name : names) {
        for (const Benchmark& each : all) {
            if (each.name == name || each.group == name) picked.push_back(each);
        }
    }
    return picked;
}

/// Each of `names` belongs to one of `all`. A runner comes once for each of the `thread_counts`
/// that it can use, and on one thread if there is none.
std::vector<Runner> pick(const std::vector<Runner>& all, const Names& names,
                         const std::vector<int>& thread_counts) {
    std::vector<Runner> picked;
    for (const std::string& name : names) {
        const Runner& runner = *std::ranges::find(all, name, &Runner::name);
        if (runner.max_threads < std::ranges::min(thread_counts)) picked.push_back(runner);
        for (const int threads : thread_counts) {
            if (threads > runner.max_threads) continue;
            Runner& variant = picked.emplace_back(runner);
            if (threads == 1) continue;
            variant.threads = threads;
            variant.name += "/" + std::to_string(threads);
            variant.settings += ", " + std::to_string(threads) + " threads";
            variant.find_pairs = nullptr;
        }
    }
    const int most = std::ranges::max(thread_counts);
    if (std::ranges::count(picked, most, &Runner::threads) == 0) {
        throw std::runtime_error("none of the runners can use " + std::to_string(most) +
                                 " threads");
    }
    return picked;
}

}  // namespace

std::optional<int> read_options(int argc, const char* const* argv, Options& options) {
    Names scenes = names_of(options.benchmarks);
    Names runners = names_of(options.runners);
    std::vector<int> thread_counts{1};
    int steps = -1;
    int warm_up_steps = -1;
    int pause_ms = 0;

    CLI::App app{"Times Thud's backends against the engines called directly."};
    app.add_option("--scenes", scenes, "The scenes, or groups of them, to run; all by default")
        ->delimiter(',')
        ->check(CLI::IsMember(names_and_groups(options.benchmarks)));
    app.add_option("--runners", runners, "What to run them on; ratios are to the first")
        ->delimiter(',')
        ->check(CLI::IsMember(runners));
    app.add_option("--threads", thread_counts,
                   "Thread counts to compare, such as 1,2. Any above 1 times by the wall clock")
        ->delimiter(',')
        ->check(CLI::Range(1, 256));
    app.add_option("--rounds", options.rounds, "How often to run each")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option("--steps", steps, "Timed steps in a run, in place of each scene's own number")
        ->check(CLI::Range(1, 1'000'000));
    app.add_option("--warm-up", warm_up_steps, "The same for the steps before those")
        ->check(CLI::Range(0, 1'000'000));
    app.add_option("--pause", pause_ms, "Milliseconds to sleep, untimed, before each step")
        ->check(CLI::Range(0, 1000));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error);
    }

    options.benchmarks = pick(options.benchmarks, scenes);
    options.runners = pick(options.runners, runners, thread_counts);
    if (std::ranges::max(thread_counts) > 1) options.clock = Clock::wall;
    for (Benchmark& benchmark : options.benchmarks) {
        benchmark.pause_ms = pause_ms;
        if (steps >= 0) benchmark.steps = steps;
        if (warm_up_steps >= 0) benchmark.warm_up_steps = warm_up_steps;
    }
    return std::nullopt;
}

}  // namespace thud::benchmark
