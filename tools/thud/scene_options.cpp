#include "scene_options.hpp"

#include <iostream>
#include <utility>

#include <thud/backends.hpp>

namespace thud::command {
namespace {

constexpr double default_seconds = 10;

}  // namespace

Option scene_argument(SceneOptions& options) {
    return {"SCENE", "FILE", "A scene in TOML, a Tiled map or world, or an LDtk project",
            store_in(options.scene)};
}

Option backend_option(SceneOptions& options) {
    return {"--backend", "NAME", "Beats THUD_BACKEND, --config and the scene",
            store_in(options.backend)};
}

Option config_option(SceneOptions& options) {
    return {"--config", "FILE", "A config whose keys beat the scene's [world] table",
            store_in(options.config)};
}

Option steps_option(SceneOptions& options) {
    return {"--steps", "N", "Steps to run; 0 reports the scene as placed",
            [&](const std::string& text) { options.steps = parse_whole_number("--steps", text); }};
}

Option seconds_option(SceneOptions& options) {
    return {"--seconds", "S", "Time to run; by default, 10 s past the last action",
            [&](const std::string& text) { options.seconds = parse_number("--seconds", text); },
            "--steps"};
}

Scene load(const SceneOptions& options) {
    const auto edit_map_options = [&](MapOptions& map) {
        for (const auto& edit : options.map_edits) edit(map);
    };
    Scene scene =
        load_scene_with_overrides(options.scene, {options.config.value_or(""), edit_map_options});
    if (!options.map_edits.empty() && scene.maps.empty()) {
        throw Error(options.scene.string() +
                    ": a map's flags were given, but this scene has no [[map]]");
    }
    for (const std::string& warning : scene.warnings)
        std::cerr << "thud: warning: " << warning << '\n';
    if (options.backend) {
        scene.world.config.backend = *options.backend;
        scene.world.origins["backend"] = "--backend";
    }
    return scene;
}

std::vector<std::filesystem::path> input_files(const SceneOptions& options, const Scene& scene) {
    std::vector<std::filesystem::path> files = scene.files;
    files.push_back(options.scene);
    if (options.config) files.push_back(*options.config);
    return files;
}

World world_for(const Scene& scene) {
    const Config& config = scene.world.config;
    const BackendRegistry registry;
    // The readers have checked all that does not depend on which backends are built in.
    std::string_view suspect = "backend";
    try {
        if (config.threads > registry.find(config.backend).max_threads) suspect = "threads";
        return make_world(config, registry);
    } catch (const Error& error) {
        const auto origin = scene.world.origins.find(suspect);
        if (origin == scene.world.origins.end()) throw;
        throw Error(origin->second + ": " + error.what());
    }
}

std::uint64_t steps_to_run(const SceneOptions& options, const Scene& scene) {
    if (options.steps) return *options.steps;
    const double last_action = scene.actions.empty() ? 0 : scene.actions.back().at;
    return steps_in(options.seconds.value_or(last_action + default_seconds), scene.world.config);
}

}  // namespace thud::command
