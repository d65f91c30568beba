#include "benchmarks/measure.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "conformance/allocation_count.hpp"

namespace thud::benchmark {
namespace {

double milliseconds(Clock clock) {
    timespec now{};
    clock_gettime(clock == Clock::cpu ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// One of Linux's memory figures for this process; NaN elsewhere.
double bytes_of(const std::string& key) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(key)) return 1024 * std::stod(line.substr(key.size()));
    }
    return std::numeric_limits<double>::quiet_NaN();
}

Run run_trial(const Benchmark& benchmark, Trial& trial, const Runner& runner, Clock clock) {
    std::vector<double> times(benchmark.steps);
#ifdef __GLIBC__
    // Memory that is free but still resident would be used without being counted.
    malloc_trim(0);
#endif
    const double bytes_before = bytes_of("RssAnon:");
    trial.start(runner);
    for (int step = 0; step < benchmark.warm_up_steps; ++step) {
        trial.prepare();
        trial.warm_up();
    }
    std::size_t allocations_before = 0;
    for (int step = 0; step < benchmark.steps; ++step) {
        if (step == benchmark.steps / 2) allocations_before = test::allocation_count();
        trial.prepare();
        std::this_thread::sleep_for(std::chrono::milliseconds{benchmark.pause_ms});
        const double start = milliseconds(clock);
        trial.step();
        times[step] = milliseconds(clock) - start;
        if (benchmark.steps - step <= 60) trial.observe();
    }
    const std::size_t allocations = test::allocation_count() - allocations_before;

    std::ranges::sort(times);
    Run run{.mean_step = std::accumulate(times.begin(), times.end(), 0.0) / benchmark.steps,
            .p99_step = times[(times.size() * 99 + 99) / 100 - 1],
            .max_step = times.back(),
            .bytes = bytes_of("VmHWM:") - bytes_of("RssFile:") - bytes_before,
            .allocations = static_cast<double>(allocations),
            .size = trial.size()};
    std::ranges::copy(trial.quality(), run.quality.begin());
    return run;
}

/// It ends the process without taking the scene apart, which is slow on some engines.
[[noreturn]] void run_as_child(const Benchmark& benchmark, const Runner& runner, Clock clock,
                               int pipe_end) {
    try {
        // Chipmunk prints a banner. NOLINTNEXTLINE(*-vararg)
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        const std::unique_ptr<Trial> trial = benchmark.make_trial();
        const Run run = run_trial(benchmark, *trial, runner, clock);
        _exit(write(pipe_end, &run, sizeof run) == sizeof run ? 0 : 1);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        _exit(1);
    }
}

Run run_apart(const Benchmark& benchmark, const Runner& runner, Clock clock) {
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw std::runtime_error("could not start a process");
    if (child == 0) run_as_child(benchmark, runner, clock, ends[1]);

    close(ends[1]);
    Run run;
    const bool complete = read(ends[0], &run, sizeof run) == sizeof run;
    close(ends[0]);
    waitpid(child, nullptr, 0);
    if (!complete) throw std::runtime_error(runner.name + " failed on " + benchmark.name);
    return run;
}

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

double Result::median(double Run::*figure) const {
    std::vector<double> values(runs.size());
    std::ranges::transform(runs, values.begin(), figure);
    return median_of(values);
}

double Result::ratio_to(const Result& other) const {
    std::vector<double> ratios(runs.size());
    std::ranges::transform(runs, other.runs, ratios.begin(), std::divides{}, &Run::mean_step,
                           &Run::mean_step);
    return median_of(ratios);
}

std::vector<Result> measure(const Benchmark& benchmark, std::span<const Runner> runners, int rounds,
                            Clock clock) {
    std::vector<Result> results;
    for (const Runner& runner : runners) {
        if (benchmark.kind.suits(runner)) results.push_back({runner});
    }
    for (int round = 0; round < rounds; ++round) {
        for (Result& result : results) {
            result.runs.push_back(run_apart(benchmark, result.runner, clock));
        }
    }
    return results;
}

}  // namespace thud::benchmark
