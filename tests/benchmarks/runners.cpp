#include "benchmarks/runners.hpp"

#include <thud/backends.hpp>

#include "benchmarks/sync_runners.hpp"
#include "benchmarks/thud_runner.hpp"

namespace thud::benchmark {
namespace {

#ifdef NDEBUG
constexpr bool thud_has_assertions = false;
#else
constexpr bool thud_has_assertions = true;
#endif

std::vector<Runner> engine_runners() {
    std::vector<Runner> runners;
    [[maybe_unused]] const auto add = [&](const char* backend, auto make) {
        for (const Runner& runner : make(complete_tuning(shipped_schema(backend), {}))) {
            runners.push_back(runner);
        }
    };
#ifdef THUD_HAS_RAW_BOX2D2
    add("box2d2", box2d2_runners);
#endif
#ifdef THUD_HAS_RAW_BOX2D3
    add("box2d3", box2d3_runners);
#endif
#ifdef THUD_HAS_RAW_CHIPMUNK
    add("chipmunk", chipmunk_runners);
#endif
    return runners;
}

}  // namespace

std::vector<Runner> all_runners() {
    const std::vector<Runner> engines = engine_runners();
    const BackendRegistry registry;
    std::vector<Runner> runners;
    for (const Backend& backend : registry.all()) {
        Runner runner = thud_runner(backend);
        runner.assertions = thud_has_assertions;
        // A backend links the same library as the engine's raw runner.
        for (const Runner& engine : engines) {
            if (engine.name == "raw-" + runner.name && engine.assertions) runner.assertions = true;
        }
        runners.push_back(runner);
    }
    runners.insert(runners.end(), engines.begin(), engines.end());
    for (const Runner& runner : sync_runners(thud_has_assertions)) runners.push_back(runner);
    for (const int cell_size : {32, 64, 128}) runners.push_back(grid_runner(cell_size));
    const auto add_tests = [&](const char* name, const char* settings, auto count_hits) {
        runners.push_back({name, "-", settings, thud_has_assertions});
        runners.back().count_hits = count_hits;
    };
    add_tests("inline", "pair tests as a game would write them, at -O2", plain_hit_counter);
    add_tests("overlaps", "thud::overlaps, at -O2", overlaps_hit_counter);
    add_tests("batch", "thud::overlaps_each", batch_hit_counter);
    return runners;
}

}  // namespace thud::benchmark
