#include "scene_options.hpp"

#include <utility>

#include <thud/backends.hpp>

namespace thud::command {
namespace {

constexpr double default_seconds = 10;

}  // namespace

Scene load(const SceneOptions& options) {
    Scene scene = load_scene(options.scene);
    if (options.config) scene.world = layer_config(std::move(scene.world), *options.config);
    if (options.backend) {
        scene.world.config.backend = *options.backend;
        scene.world.origins["backend"] = "--backend";
    }
    return scene;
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
