#include "benchmarks/runners.hpp"

#include <thud/backends.hpp>

#include "benchmarks/thud_runner.hpp"

namespace thud::benchmark {
namespace {

#ifdef NDEBUG
constexpr bool thud_has_assertions = false;
#else
constexpr bool thud_has_assertions = true;
#endif

std::vector<Runner> raw_runners() {
    return {
#ifdef THUD_HAS_RAW_BOX2D2
        raw_box2d2_runner(),
#endif
#ifdef THUD_HAS_RAW_BOX2D3
        raw_box2d3_runner(),
#endif
#ifdef THUD_HAS_RAW_CHIPMUNK
        raw_chipmunk_runner(),
#endif
    };
}

}  // namespace

std::vector<Runner> all_runners() {
    const std::vector<Runner> raw = raw_runners();
    const BackendRegistry registry;
    std::vector<Runner> runners;
    for (const Backend& backend : registry.all()) {
        Runner runner = thud_runner(backend);
        runner.assertions = thud_has_assertions;
        // A backend links the same library as the engine's raw runner.
        for (const Runner& engine : raw) {
            if (engine.name == "raw-" + runner.name && engine.assertions) runner.assertions = true;
        }
        runners.push_back(runner);
    }
    runners.insert(runners.end(), raw.begin(), raw.end());
    return runners;
}

}  // namespace thud::benchmark
