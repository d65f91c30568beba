#include <thud/scene.hpp>

#include <algorithm>
#include <array>

#include <thud/limits.hpp>
#include <thud/tiled_map.hpp>

#include "other_formats.hpp"
#include "scene_tables.hpp"
#include "text_file.hpp"
#include "world_table.hpp"

namespace thud {
namespace {

/// Tilesets and templates count, so that the message can say what they are.
bool is_map_file(const std::filesystem::path& path) {
    constexpr std::array extensions{".tmx", ".tmj", ".json", ".xml", ".tsx",
                                    ".tsj", ".tx",  ".tj",   ".ldtk"};
    const std::string extension = files::folded(files::to_utf8(path.extension()));
    if (extension != ".world") return std::ranges::count(extensions, extension) > 0;
    // A scene may have that extension too.
    const std::string text = files::read_text(path, limits::scene_bytes);
    const std::string_view start = files::after_comments(text);
    return start.empty() || start.starts_with('{') || start.starts_with('<');
}

/// A scene may have any extension, so that of another format counts only if it is not TOML.
files::Document read_scene_document(const std::filesystem::path& path) {
    try {
        return files::read_document(path);
    } catch (const Error&) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(path, ignored)) files::refuse_known_file(path);
        throw;
    }
}

Scene load(const std::filesystem::path& path, const std::filesystem::path* config,
           const SceneOverrides& overrides, std::span<const BackendSchema> own_backends) {
    const bool is_map = is_map_file(path);
    files::Document document = is_map ? files::Document{path, {}} : read_scene_document(path);
    const files::Value root(document);
    if (!is_map && root.entries().empty()) root.fail("the scene is empty; add a [[body]] table");
    Scene scene{.world = files::read_world(root, {}, own_backends)};
    if (config != nullptr)
        scene.world = layer_config(std::move(scene.world), *config, own_backends);
    document.y_axis = scene.world.config.y_axis;
    if (const auto bodies = root.find("body")) scene.bodies = files::read_bodies(*bodies);
    if (const auto maps = root.find("map")) files::read_maps(*maps, overrides, scene);
    if (is_map) files::append_map(path, {}, overrides, {}, scene);
    if (const auto joints = root.find("joint")) {
        scene.joints = files::read_joints(*joints, scene.bodies);
    }
    if (const auto actions = root.find("action")) {
        scene.actions = files::read_actions(*actions, scene);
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
    return load(path, nullptr, {}, own_backends);
}

Scene load_scene_with_config(const std::filesystem::path& path, const std::filesystem::path& config,
                             std::span<const BackendSchema> own_backends) {
    return load(path, &config, {}, own_backends);
}

Scene load_scene_with_overrides(const std::filesystem::path& path, const SceneOverrides& overrides,
                                std::span<const BackendSchema> own_backends) {
    return load(path, overrides.config.empty() ? nullptr : &overrides.config, overrides,
                own_backends);
}

}  // namespace thud
