#include "benchmarks/options.hpp"

#include <algorithm>
#include <string>

#include <CLI/CLI.hpp>

namespace thud::benchmark {
namespace {

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), &Item::name);
    return names;
}

/// Each of `names` belongs to one of `items`.
template <class Item>
std::vector<Item> pick(const std::vector<Item>& items, const std::vector<std::string>& names) {
    std::vector<Item> picked;
    for (const std::string& name : names)
        picked.push_back(*std::ranges::find(items, name, &Item::name));
    return picked;
}

}  // namespace

std::optional<int> read_options(int argc, const char* const* argv, Options& options) {
    std::vector<std::string> scenes = names_of(options.scenes);
    std::vector<std::string> runners = names_of(options.runners);
    int steps = 0;

    CLI::App app{"Times Thud's backends against the engines called directly."};
    app.add_option("--scenes", scenes, "The scenes to run; all by default")
        ->delimiter(',')
        ->check(CLI::IsMember(scenes));
    app.add_option("--runners", runners, "What to run them on; ratios are to the first")
        ->delimiter(',')
        ->check(CLI::IsMember(runners));
    app.add_option("--rounds", options.rounds, "How often to run each")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option("--steps", steps, "Steps in a run, in place of each scene's own number")
        ->check(CLI::Range(1, 1'000'000));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error);
    }

    options.scenes = pick(options.scenes, scenes);
    options.runners = pick(options.runners, runners);
    if (steps > 0) {
        for (Scene& scene : options.scenes) scene.steps = steps;
    }
    return std::nullopt;
}

}  // namespace thud::benchmark
