#include <thud/scene.hpp>

#include "scene_tables.hpp"
#include "text_file.hpp"
#include "world_table.hpp"

namespace thud {

Scene load_scene(const std::filesystem::path& path, std::span<const BackendSchema> own_backends) {
    const std::string extension = files::folded(files::to_utf8(path.extension()));
    if (extension == ".tmx" || extension == ".tmj") {
        throw Error(files::to_utf8(path) + ": this version of Thud does not support Tiled maps");
    }

    files::Document document = files::read_document(path);
    const files::Value root(document);
    if (root.entries().empty()) root.fail("the scene is empty; add a [[body]] table");
    Scene scene{.world = files::read_world(root, {}, own_backends)};
    document.y_axis = scene.world.config.y_axis;
    if (const auto maps = root.find("map")) maps->unsupported("[[map]] tables");
    if (const auto bodies = root.find("body")) scene.bodies = files::read_bodies(*bodies);
    if (const auto joints = root.find("joint")) {
        scene.joints = files::read_joints(*joints, scene.bodies);
    }
    if (const auto actions = root.find("action")) {
        scene.actions = files::read_actions(*actions, scene.bodies);
    }
    scene.files.assign(document.named_files.begin(), document.named_files.end());
    return scene;
}

}  // namespace thud
