#include <thud/scene.hpp>

#include <algorithm>
#include <array>

#include <thud/tiled_map.hpp>

#include "scene_tables.hpp"
#include "text_file.hpp"
#include "world_table.hpp"

namespace thud {
namespace {

/// Tilesets and templates count, so that the message can say what they are.
bool is_from_tiled(const std::filesystem::path& path) {
    constexpr std::array extensions{".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj", ".tx", ".tj"};
    return std::ranges::count(extensions, files::folded(files::to_utf8(path.extension()))) > 0;
}

Scene load(const std::filesystem::path& path, const std::filesystem::path* config,
           std::span<const BackendSchema> own_backends) {
    const bool is_map = is_from_tiled(path);
    files::Document document = is_map ? files::Document{path, {}} : files::read_document(path);
    const files::Value root(document);
    if (!is_map && root.entries().empty()) root.fail("the scene is empty; add a [[body]] table");
    Scene scene{.world = files::read_world(root, {}, own_backends)};
    if (config != nullptr)
        scene.world = layer_config(std::move(scene.world), *config, own_backends);
    document.y_axis = scene.world.config.y_axis;
    if (const auto bodies = root.find("body")) scene.bodies = files::read_bodies(*bodies);
    if (const auto maps = root.find("map")) files::read_maps(*maps, scene);
    if (is_map) files::append_map(path, {}, {}, scene);
    if (const auto joints = root.find("joint")) {
        scene.joints = files::read_joints(*joints, scene.bodies);
    }
    if (const auto actions = root.find("action")) {
        scene.actions = files::read_actions(*actions, scene.bodies);
    }
    for (const SceneMap& each : scene.maps) {
        for (const std::filesystem::path& file : each.map->files()) {
            if (file != path) document.named_files.insert(file);
        }
        for (const MapPicture& picture : each.map->pictures())
            document.named_files.insert(picture.path);
    }
    scene.files.assign(document.named_files.begin(), document.named_files.end());
    return scene;
}

}  // namespace

Scene load_scene(const std::filesystem::path& path, std::span<const BackendSchema> own_backends) {
    return load(path, nullptr, own_backends);
}

Scene load_scene_with_config(const std::filesystem::path& path, const std::filesystem::path& config,
                             std::span<const BackendSchema> own_backends) {
    return load(path, &config, own_backends);
}

}  // namespace thud
