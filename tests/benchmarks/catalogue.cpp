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

    const auto add_game = [&](const char* name, const char* group, int steps,
                              const std::function<GameScene()>& make) {
        all.push_back({name, group, game_kind(), 1, steps, [make] { return game_trial(make()); }});
    };
    add_game("net", "games", 200, net);
    add_game("ragdolls", "games", 400, ragdolls);
    add_game("spinner", "games", 400, spinner);
    add_game("rays", "games", 30, [] { return rays(0); });
    add_game("small-game", "games", 3000, small_game);
    add_game("compounds", "games", 400, compounds);
    add_game("washer", "games", 300, washer);
    add_game("flush-pyramid", "games", 300, flush_pyramid);

    add_game("casts", "cliffs", 30, [] { return rays(0.25F); });
    add_game("bullets-120", "cliffs", 60, [] { return bullets(120 / pixels_per_meter); });
    add_game("bullets-400", "cliffs", 60, [] { return bullets(400 / pixels_per_meter); });
    add_game("spray", "cliffs", 60, spray);
    add_game("one-spot", "cliffs", 60, [] { return one_spot(500); });
    add_game("diagonals", "cliffs", 60, diagonals);
    const auto add_rollback = [&](const char* name, const char* with_rollback,
                                  GameScene (*make)(bool)) {
        add_game(name, "cliffs", 60, [make] { return make(false); });
        add_game(with_rollback, "cliffs", 60, [make] { return make(true); });
        all.back().kind.suits = [](const Runner& runner) { return runner.rolls_back; };
    };
    add_rollback("chain", "chain-rollback", long_chain);
    add_rollback("level", "level-rollback", large_level);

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
