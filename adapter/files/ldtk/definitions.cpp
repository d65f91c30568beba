#include "definitions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "../tiled/settings.hpp"

namespace thud::files::ldtk {
namespace {

using tiled::Assembly;
using tiled::Tileset;

std::int64_t own_uid(const Element& def) {
    def.require({"uid"});
    return uid_of(def, "uid").value_or(0);
}

Tileset& add_tileset(const Element& def, tiled::Map& map) {
    def.origin.check_limit(map.all_tilesets.size() + 1, limits::map_files, "tilesets in a map");
    // However large it is drawn, a tile collides as its cell.
    return map.all_tilesets.emplace_back(
        Tileset{.name = def.label("identifier"), .tile_size = {1, 1}, .fit_to_cell = true});
}

const tiled::TilesetList* list_with(const Tileset& tileset, tiled::Gid first, tiled::Map& map) {
    return &map.tileset_lists.emplace_back(tiled::TilesetList{{{first, &tileset}}});
}

void read_tile_entries(const Element& def, Tileset& tileset, tiled::Map& map, tiled::Tally& tags) {
    for (const Element& custom : list_of(def, "customData")) {
        const auto id = static_cast<std::uint32_t>(extent_of(custom, "tileId", 0));
        tileset.entries[id].traits.properties =
            MapProperties({{.name = "data",
                            .text = std::string(custom.string("data")),
                            .origin = custom.origin_of("data").text()}});
    }
    std::map<std::uint32_t, std::vector<std::string>> tags_by_id;
    for (const Element& tag : list_of(def, "enumTags")) {
        const std::string name = tag.label("enumValueId");
        map.class_names.insert(name);
        for (const float id : numbers_of(tag, "tileIds")) {
            tags.add(1, tag.origin);
            if (id >= 0) tags_by_id[static_cast<std::uint32_t>(id)].push_back(name);
        }
    }
    for (const auto& [id, names] : tags_by_id) {
        tiled::Traits& traits = tileset.entries[id].traits;
        traits.class_name = names.front();
        add_tags(names, def.origin, map, traits);
    }
}

TilesetDef read_tileset_def(const Element& def, Assembly& assembly, tiled::Tally& tags) {
    Tileset& tileset = add_tileset(def, assembly.map);
    const auto side = static_cast<float>(extent_of(def, "tileGridSize", 1));
    tileset.tile_size = {side, side};
    const Vec2 gaps = def.size("padding", "spacing");
    tileset.margin = gaps.x;
    tileset.spacing = gaps.y;
    // LDtk counts a last column that is not whole.
    const float room = def.size("pxWid", "pxHei").x - 2 * tileset.margin;
    tileset.columns =
        static_cast<std::uint32_t>(std::max(std::ceil(room / (side + tileset.spacing)), 1.0F));
    // The icons that are built into the editor have no file.
    if (const std::string_view path = def.string("relPath"); !path.empty()) {
        const tiled::Origin origin = def.origin_of("relPath");
        tileset.sheet = assembly.add_picture(tiled::path_from(origin, path), {}, origin);
    }
    read_tile_entries(def, tileset, assembly.map, tags);
    return {list_with(tileset, 1, assembly.map), &tileset};
}

const tiled::TilesetList* read_int_values(const Element& def, tiled::Map& map) {
    std::map<std::int64_t, std::string> groups;
    for (const Element& group : list_of(def, "intGridValuesGroups")) {
        if (group.string("identifier").empty()) continue;
        map.class_names.insert(groups[own_uid(group)] = group.label("identifier"));
    }
    Tileset& tileset = add_tileset(def, map);
    std::int64_t place = 0;
    for (const Element& each : list_of(def, "intGridValues")) {
        // Before 0.8, a value was its place in the list.
        const std::int64_t value = each.whole("value", 0, tiled::last_gid, ++place);
        tiled::Traits& traits = tileset.entries[static_cast<std::uint32_t>(value)].traits;
        traits = {each.label("identifier", tileset.name + "-" + std::to_string(value))};
        map.class_names.insert(traits.class_name);
        if (const auto group = groups.find(uid_of(each, "groupUid").value_or(0));
            group != groups.end()) {
            add_tags({&group->second, 1}, each.origin, map, traits);
        }
    }
    return list_with(tileset, 0, map);
}

Fitting read_fitting(const Element& def) {
    using Mode = Fitting::Mode;
    // "Crop" is what versions before 0.9 wrote.
    constexpr std::array<std::pair<std::string_view, Mode>, 7> modes{
        {{"FitInside", Mode::fit_inside},
         {"Cover", Mode::cover},
         {"FullSizeCropped", Mode::cropped},
         {"Crop", Mode::cropped},
         {"FullSizeUncropped", Mode::uncropped},
         {"Repeat", Mode::repeat},
         {"NineSlice", Mode::repeat}}};
    Fitting fitting{.pivot = def.vec2("pivotX", "pivotY"),
                    .opacity = static_cast<float>(def.number("tileOpacity", 1))};
    const std::string_view given = def.string("tileRenderMode");
    for (const auto& [name, mode] : modes) {
        if (name == given) fitting.mode = mode;
    }
    if (given != "NineSlice") return fitting;
    if (const std::vector<float> borders = numbers_of(def, "nineSliceBorders");
        borders.size() == 4) {
        fitting.top_left = {borders[3], borders[0]};
        fitting.bottom_right = {borders[1], borders[2]};
    }
    return fitting;
}

}  // namespace

Definitions read_definitions(const Element& defs, Assembly& assembly) {
    Definitions all;
    for (const Element& def : list_of(defs, "tilesets")) {
        all.tilesets[own_uid(def)] = read_tileset_def(def, assembly, all.tags);
    }
    auto& layer_names = assembly.defined_layers.emplace();
    for (const Element& def : list_of(defs, "layers")) {
        layer_names.insert(def.label("identifier"));
        const std::vector<std::string> types{"tiles", "intgrid", "autolayer", "entities"};
        const char* key = def.has("__type") ? "__type" : "type";
        def.require({key});
        constexpr std::array<std::string_view, 4> contents{"gridTiles", "", "autoLayerTiles",
                                                           "entityInstances"};
        const std::size_t type = def.choice(key, types);
        all.layers[own_uid(def)] = {type == 1 ? read_int_values(def, assembly.map) : nullptr,
                                    def.vec2("tilePivotX", "tilePivotY"), contents.at(type)};
    }
    for (const Element& def : list_of(defs, "entities")) {
        const EntityDef& entity = all.entities[own_uid(def)] = {
            def.size("width", "height"), def.string("renderMode") == "Ellipse", read_fitting(def),
            tags_of(def, "tags")};
        if (def.has("identifier")) assembly.map.class_names.insert(def.label("identifier"));
        assembly.map.class_names.insert(entity.tags.begin(), entity.tags.end());
    }
    return all;
}

std::vector<std::string> tags_of(const Element& owner, std::string_view key) {
    std::vector<std::string> tags;
    for (const Element& item : list_of(owner, key)) tags.push_back(item.label("value"));
    return tags;
}

void add_tags(std::span<const std::string> tags, const tiled::Origin& origin, tiled::Map& map,
              tiled::Traits& traits) {
    std::vector<MapProperty> flags;
    traits.settings = tiled::settings_of(map, traits);
    for (const std::string& tag : tags) {
        map.class_names.insert(tag);
        flags.push_back({.name = tag,
                         .type = MapProperty::Type::flag,
                         .text = "true",
                         .origin = origin.text()});
        traits.settings = tiled::over(traits.settings, tiled::class_settings(map, tag));
    }
    traits.properties = traits.properties.over(MapProperties(std::move(flags)));
}

}  // namespace thud::files::ldtk
