#include <cstdio>
#include <exception>

#include "benchmarks/options.hpp"
#include "benchmarks/report.hpp"

int main(int argc, char** argv) try {
    using namespace thud::benchmark;
    Options options;
    if (const std::optional<int> status = read_options(argc, argv, options)) return *status;
    print_setup(options);
    for (const Benchmark& scene : options.benchmarks) {
        print_results(scene, measure(scene, options.runners, options.rounds, options.clock));
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "thud_benchmark: %s\n", error.what());
    return 1;
}
