#include <memory>
#include <unordered_map>

#include <thud/limits.hpp>
#include <thud/tiled_map.hpp>

#include "scene_tables.hpp"
#include "shapes/geometry.hpp"
#include "support/counts.hpp"
#include "tiled/settings.hpp"

namespace thud::files {
namespace {

/// From a table such as `[map.layers]`, whose keys are those of custom properties.
std::map<std::string, BodySettings, std::less<>> read_named_settings(const Value& table) {
    std::map<std::string, BodySettings, std::less<>> by_name;
    for (const Value& entry : table.entries()) {
        entry.allow_only(tiled::setting_names(), "[map." + table.key() + "." + entry.key() + "]");
        BodySettings& named = by_name[entry.key()];
        for (const Value& value : entry.entries()) {
            const std::string text = value.spelled();
            value.blame([&] { set_by_name(named, value.key(), text); });
        }
    }
    return by_name;
}

MapOptions read_options(const Value& table) {
    MapOptions options;
    if (const auto names = table.find("solid_layers")) {
        for (const Value& name : names->items()) options.solid_layers.push_back(name.text());
    }
    if (const auto layers = table.find("layers")) options.layers = read_named_settings(*layers);
    if (const auto classes = table.find("classes")) options.classes = read_named_settings(*classes);
    if (const auto snap = table.find("snap")) {
        options.snap = snap->real();
        if (options.snap < 0) snap->expected("zero or more");
    }
    if (const auto project = table.find("project")) options.project = project->existing_file();
    if (const auto prefix = table.find("property_prefix")) options.property_prefix = prefix->text();
    if (const auto names = table.find("levels")) {
        for (const Value& name : names->items()) options.levels.push_back(name.text());
        if (options.levels.empty())
            names->fail("levels must not be empty; leave it out to load them all");
    }
    return options;
}

/// A scene may name one large map many times.
class MapTally {
public:
    void add(const TiledMap& map) {
        cells_ += map.cell_count();
        detail::check_count(cells_, 4 * limits::map_cells, "cells in a scene's maps");
        for (const std::filesystem::path& file : map.files()) bytes_ += file_size(file);
        detail::check_count(bytes_, limits::map_file_bytes, "bytes in a scene's maps");
        for (const MapBody& body : map.bodies()) pieces_ += detail::pieces_in_world(body.def.shape);
        detail::check_count(pieces_, limits::world_pieces, "pieces in a scene's maps");
    }

private:
    std::size_t cells_ = 0;
    std::size_t bytes_ = 0;
    std::size_t pieces_ = 0;
};

}  // namespace

void append_map(const std::filesystem::path& path, MapOptions options,
                const SceneOverrides& overrides, const std::string& name_prefix, Scene& scene) {
    if (overrides.edit_map_options) overrides.edit_map_options(options);
    const auto map = std::make_shared<const TiledMap>(path, options, scene.world.config.y_axis);
    detail::check_count(scene.bodies.size() + map->bodies().size(), limits::bodies,
                        "bodies in a scene");
    scene.maps.push_back({map, scene.bodies.size()});
    scene.warnings.insert(scene.warnings.end(), map->warnings().begin(), map->warnings().end());
    for (const MapBody& body : map->bodies()) {
        scene.bodies.push_back(
            {.name = name_prefix + body.name, .def = body.def, .origin = body.origin});
    }
}

void read_maps(const Value& array, const SceneOverrides& overrides, Scene& scene) {
    std::unordered_map<std::string, std::size_t> index_by_name;
    const std::vector<Value> tables = array.tables();
    array.blame([&] { detail::check_count(tables.size(), limits::scene_maps, "maps in a scene"); });
    MapTally tally;
    for (const Value& table : tables) {
        table.allow_only(Names{"file", "solid_layers", "layers", "classes", "snap", "project",
                               "property_prefix", "levels", "name"},
                         "[[map]]");
        const Value file = table.require("file", "a map");
        const std::filesystem::path path = file.existing_file();
        const MapOptions options = read_options(table);
        const std::optional<Value> name = table.find("name");
        if (name && name->text().empty()) name->fail("name must not be empty");
        const std::string prefix = name ? name->text() + "/" : "";
        file.blame([&] {
            if (name)
                detail::check_count(name->text().size(), limits::map_name_bytes, "bytes in a name");
            append_map(path, options, overrides, prefix, scene);
            tally.add(*scene.maps.back().map);
        });

        for (std::size_t i = index_by_name.size(); i < scene.bodies.size(); ++i) {
            const auto [first, fresh] = index_by_name.emplace(scene.bodies[i].name, i);
            if (fresh) continue;
            file.fail("the map's body '" + first->first + "' has the name of the one at " +
                      scene.bodies[first->second].origin + "; give this map a name of its own");
        }
    }
}

}  // namespace thud::files
