#include "benchmarks/trial.hpp"

namespace thud::benchmark {

std::vector<Benchmark> all_benchmarks() {
    std::vector<Benchmark> all;
    const auto add_scene = [&](const char* name, const char* group, int warm_up, int steps,
                               const std::function<Scene()>& make) {
        all.push_back({name, group, simulation_kind(), warm_up, steps,
                       [make] { return simulation_trial(make()); }});
    };
    add_scene("pyramid", "piles", 0, 300, pyramid);
    add_scene("many", "piles", 0, 300, many_pyramids);
    add_scene("circles", "piles", 0, 600, circle_pile);
    add_scene("tumbler", "piles", 0, 600, tumbler);

    add_scene("column", "stability", 0, 1800, [] { return column(0); });
    add_scene("column-offset", "stability", 0, 1800, [] { return column(0.01F); });
    add_scene("heavy", "stability", 0, 1800, [] { return heavy_on_light(0); });
    add_scene("heavy-offset", "stability", 0, 1800, [] { return heavy_on_light(0.01F); });
    add_scene("pyramid-30s", "stability", 0, 1800, pyramid);

    add_scene("awake", "worlds", 10, 30, [] { return warehouse(false); });
    add_scene("asleep", "worlds", 90, 300, [] { return warehouse(true); });
    add_scene("tiles", "worlds", 1, 300, tile_level);
    add_scene("churn", "worlds", 120, 300, churn);

    const auto add_swarm = [&](const char* name, int steps, Swarm (*make)(std::size_t),
                               std::size_t count) {
        all.push_back(
            {name, "swarms", swarm_kind(), 5, steps, [=] { return swarm_trial(make(count)); }});
    };
    add_swarm("swarm-10k", 120, even_swarm, 10'000);
    add_swarm("swarm-100k", 20, even_swarm, 100'000);
    add_swarm("swarm-1m", 10, even_swarm, 1'000'000);
    add_swarm("swarm-uneven", 120, uneven_swarm, 10'000);
    // A grid's cells would have to be as large as the largest sprite.
    all.back().kind.suits = [](const Runner& runner) {
        return runner.find_pairs && !runner.name.starts_with("grid");
    };

    const auto add_pairs = [&](const char* name, const PairSet& set) {
        all.push_back({name, "pairs", pair_kind(), 1, 20, [set] { return pair_trial(set); }});
    };
    add_pairs("circle-circle", Pairs<Circle, Circle>{});
    add_pairs("rect-circle", Pairs<Rect, Circle>{});
    add_pairs("rotated-circle", Pairs<RotatedRect, Circle>{});
    add_pairs("rotated-rotated", Pairs<RotatedRect, RotatedRect>{});
    return all;
}

}  // namespace thud::benchmark
