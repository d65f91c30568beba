// Scenes, Tiled maps and LDtk projects.

#include <algorithm>
#include <utility>

#include <thud/thud.hpp>

#include "files/scratch.hpp"
#include "fuzz/oracles.hpp"
#include "fuzz/targets.hpp"

namespace thud::test {
namespace {

/// Holds the files that the seeds name.
const Scratch& folder() {
    static const Scratch scratch;
    [[maybe_unused]] static const bool filled = [] {
        scratch.write("ship.png", project_file("samples/shooter/ship.png"));
        scratch.write("cave.png", project_file("samples/scenes/cave.png"));
        scratch.write("cave.tmx", project_file("samples/scenes/cave.tmx"));
        return true;
    }();
    return scratch;
}

bool run_scene(std::string_view input) {
    const std::filesystem::path path = folder().write("scene.toml", input);
    std::optional<Scene> scene = unless_refused([&] { return load_scene(path); }, "scene.toml");
    if (!scene) return false;

    Config config = scene->world.config;
    config.backend = backend_for(input);
    config.threads = 1;
    auto player = unless_refused([&] { return ScenePlayer(*scene, make_world(config)); });
    if (!player) return false;
    require(player->world().body_count() == scene->bodies.size(), "a body was lost");
    for (int step = 0; step < 2; ++step) {
        // Only an action can be refused, and then with its line.
        unless_refused([&] { return player->step(), true; }, "scene.toml:");
        check_invariants(player->world());
    }
    check_runs(player->world());
    return true;
}

std::vector<std::string> scene_seeds() {
    std::vector<std::string> seeds = project_files("tests/fuzz/seeds/scene");
    for (const char* name : {"samples/scenes/tower.toml", "samples/scenes/machines.toml"}) {
        seeds.push_back(project_file(name));
    }
    return seeds;
}

/// Lines of `%%` divide the input into the map and the files `1` and `2`, which it may name.
std::filesystem::path write_map(std::string_view input) {
    constexpr std::string_view divider = "\n%%\n";
    for (const char* name : {"map.tmx", "1", "2"}) {
        const std::size_t end = std::min(input.find(divider), input.size());
        folder().write(name, input.substr(0, end));
        input.remove_prefix(std::min(end + divider.size(), input.size()));
    }
    return folder().path() / "map.tmx";
}

bool run_map_with(std::string_view input, MapOptions options) {
    const std::filesystem::path path = write_map(input);
    options.snap = input.size() % 3 == 0 ? 1.0F : 0.0F;
    World world = make_world(
        {.backend = backend_for(input), .y_axis = input.size() % 2 == 0 ? YAxis::down : YAxis::up});
    const std::optional<TiledMap> map =
        unless_refused([&] { return add_map(world, path, options); }, folder().path().string());
    require(world.body_count() == (map ? map->bodies().size() : 0), "a map was added in part");
    if (!map) return false;

    map->for_each_sprite({{-64, -64}, {64, 64}}, [&](const MapSprite& sprite) {
        require(sprite.picture < map->pictures().size(), "a sprite has no picture");
        require(sprite.body.value_or(0) <= map->bodies().size(), "a sprite has no body");
    });
    for (const MapLayer& layer : map->layers()) static_cast<void>(map->tile_at(layer.name, {9, 9}));
    for (const float y : {-24.0F, 24.0F}) {
        world.create({.shape = Shape::circle(20), .position = {24, y}});
    }
    check_runs(world);
    return true;
}

bool run_map(std::string_view input) {
    return run_map_with(input, {});
}

/// Nothing in a project collides unless it is asked to.
bool run_ldtk(std::string_view input) {
    return run_map_with(
        input, {.solid_layers = {"Walls"},
                .classes = {{"Spikes", {.motion = Motion::dynamic}}, {"ice", {.friction = 0}}}});
}

std::vector<std::string> ldtk_seeds() {
    std::vector<std::string> seeds = project_files("tests/fuzz/seeds/ldtk");
    seeds.push_back(project_file("tests/tiled/fixtures/keep.ldtk"));
    return seeds;
}

std::vector<std::string> map_seeds() {
    std::vector<std::string> seeds = project_files("tests/fuzz/seeds/map");
    for (const char* name : {"samples/scenes/cave.tmx", "tests/tiled/fixtures/twin.tmx",
                             "tests/tiled/fixtures/twin.tmj"}) {
        seeds.push_back(project_file(name));
    }
    return seeds;
}

}  // namespace

FuzzTarget scene_target() {
    return {"scene", run_scene, scene_seeds, mutate_text};
}

FuzzTarget map_target() {
    return {"map", run_map, map_seeds, mutate_text};
}

FuzzTarget ldtk_target() {
    return {"ldtk", run_ldtk, ldtk_seeds, mutate_text};
}

}  // namespace thud::test
