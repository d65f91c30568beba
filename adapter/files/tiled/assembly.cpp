#include "assembly.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <unordered_set>

#include <thud/detail/names.hpp>
#include <thud/png_size.hpp>

#include "../value.hpp"
#include "placement.hpp"
#include "settings.hpp"

namespace thud::files::tiled {
namespace {

void check_reach(const Bounds& bounds, const Origin& origin, const char* what) {
    origin.check_limit(
        static_cast<std::size_t>(std::max(max_norm(bounds.min), max_norm(bounds.max))),
        static_cast<std::size_t>(limits::coordinate), what);
}

/// Leaves out the groups that stand for levels, each of which is the first layer of its level.
std::string suggest_layer(const Map& map, const std::string& typed) {
    Names known;
    std::optional<std::size_t> level;
    for (const Layer& layer : map.layers) {
        if (std::exchange(level, layer.level) != layer.level) continue;
        const bool with_level = level && typed.find('/') != std::string::npos;
        known.push_back(with_level ? map.levels[*level].name + "/" + layer.name : layer.name);
    }
    return known.empty() ? "it has none" : detail::suggestion(typed, known);
}

}  // namespace

Traits Assembly::traits_from(const MapProperties& own, std::string class_name, const Traits& base) {
    if (class_name.empty()) class_name = base.class_name;
    if (!class_name.empty()) map.class_names.insert(class_name);
    return {std::move(class_name), own.over(base.properties),
            over(read_settings(own, options.property_prefix, map), base.settings)};
}

void Assembly::inherit(Layer& layer, const Layer& group) const {
    layer.offset = group.offset + layer.offset;
    layer.opacity *= group.opacity;
    layer.visible = layer.visible && group.visible;
    layer.level = group.level;
    layer.traits.properties = properties_of(map, layer.traits).over(group.traits.properties);
    BodySettings& settings = layer.traits.settings;
    settings = over(settings_of(map, layer.traits), group.traits.settings);
    const std::string full_name =
        layer.level ? map.levels[*layer.level].name + "/" + layer.name : layer.name;
    for (const std::string& name : {layer.name, full_name}) {
        if (std::ranges::count(options.solid_layers, name) > 0) settings.solid = true;
        if (const auto given = options.layers.find(name); given != options.layers.end()) {
            settings = over(given->second, settings);
        }
    }
}

void Assembly::add_layer(Layer layer) {
    layer.origin.check_limit(map.layers.size() + 1, limits::map_layers, "layers in a map");
    map.layers.push_back(std::move(layer));
}

Layer Assembly::add_level(const std::string& name, const Traits& traits, const Bounds& bounds,
                          const Origin& origin) {
    check_reach(bounds, origin, "pixels from the origin to a level's edge");
    Layer group{.origin = origin, .name = name, .traits = traits, .offset = bounds.min};
    inherit(group, {.traits = {.settings = settings_of(map, map.traits)}});
    group.level = map.levels.size();
    map.levels.push_back({name, traits.class_name, group.traits.properties, bounds});
    add_layer(group);
    return group;
}

Chunk Assembly::make_chunk(const Layer& layer, Cell first, int columns, int rows,
                           const Origin& origin) {
    Chunk chunk{.origin = origin, .first = first, .columns = columns, .rows = rows};
    cells_.add(static_cast<std::size_t>(columns) * rows, origin);
    check_reach(layer.bounds_of(chunk), origin, "pixels from the origin to a tile");
    return chunk;
}

std::size_t Assembly::add_picture(const std::filesystem::path& path, const std::string& color_key,
                                  const Origin& origin) {
    const auto [entry, fresh] = pictures_.try_emplace({path, color_key}, map.pictures.size());
    if (fresh) {
        origin.check_limit(pictures_.size(), limits::map_pictures, "pictures in a map");
        MapPicture picture{.path = path, .size = png_size(path), .origin = origin.text()};
        if (const auto color = to_whole("0x" + color_key, 0, 0xFFFFFFFF)) {
            const auto byte = [&](int shift) { return static_cast<std::uint8_t>(*color >> shift); };
            picture.color_key = Color{byte(16), byte(8), byte(0)};
        }
        map.pictures.push_back(std::move(picture));
    }
    return entry->second;
}

std::optional<TileUse> Assembly::find_tile(const TilesetList& list, Gid gid, const Origin& origin) {
    const std::optional<TileUse> tile = list.find(gid, origin);
    if (tile && tile->missing) {
        map.warnings.add("tile of " + tile->tileset->name,
                         origin.text() + ": the tile with gid " + std::to_string(gid & last_gid) +
                             " would be tile " + std::to_string(tile->id) + " of the tileset '" +
                             tile->tileset->name + "', which has no such tile; it has no shapes");
    }
    return tile;
}

bool Assembly::moves_alone(const Layer& layer, const TileUse& tile) const {
    return !moves(layer.traits.settings) &&
           moves(tile_settings(map, layer, tile, tile.entry->traits.class_name));
}

void Assembly::lift_moving_tiles(Layer& layer) {
    std::unordered_set<Gid> staying;
    for (Chunk& chunk : layer.chunks) {
        chunk.for_each_tile([&](Cell cell, Gid gid) {
            if (staying.contains(gid)) return;
            const std::optional<TileUse> tile = find_tile(*layer.tilesets, gid, chunk.origin);
            if (!tile || !moves_alone(layer, *tile)) {
                tile_kinds_.add(1, chunk.origin);
                staying.insert(gid);
                return;
            }
            objects.add(1, chunk.origin);
            layer.objects.push_back({.origin = chunk.origin,
                                     .figure = {.size = size_in_cell(*tile, layer.cell_size)},
                                     .position = layer.corner_of({cell.column, cell.row + 1}),
                                     .tile = tile,
                                     .alignment = {0, 1}});
            chunk.gids[chunk.index_of(cell)] = 0;
        });
    }
}

std::vector<bool> Assembly::choose_levels(std::span<const std::vector<std::string>> names,
                                          const Origin& origin) {
    std::vector<bool> chosen(names.size(), options.levels.empty());
    for (const std::string& wanted : options.levels) {
        bool found = false;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (std::ranges::count(names[i], wanted) > 0) found = chosen[i] = true;
        }
        if (found) continue;
        Names known;
        for (const Names& each : names) known.push_back(each.front());
        origin.fail(
            "there is no level named '" + wanted + "'; " +
            (known.empty() ? "this file has no levels" : detail::suggestion(wanted, known)));
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!chosen[i]) levels_left_out_.push_back(names[i].front());
    }
    return chosen;
}

void Assembly::finish(const Origin& origin) {
    check_layer_names(origin);
    check_class_names(origin);
    for (auto first = map.layers.begin(); first != map.layers.end();) {
        const auto last = std::find_if(first, map.layers.end(), [&](const Layer& layer) {
            return layer.level != first->level;
        });
        number_objects({first, last});
        first = last;
    }
    if (map.levels.empty()) return;
    map.bounds = Bounds::empty();
    for (const MapLevel& level : map.levels) map.bounds = merged(map.bounds, level.bounds);
}

bool Assembly::may_be_left_out(std::string_view layer_name) const {
    return std::ranges::any_of(levels_left_out_, [&](const std::string& level) {
        const std::size_t lead = layer_name.starts_with(level + "/") ? level.size() + 1 : 0;
        return !defined_layers || layer_name == level ||
               defined_layers->contains(layer_name.substr(lead));
    });
}

void Assembly::check_layer_names(const Origin& origin) {
    Names wanted = options.solid_layers;
    for (const auto& [name, settings] : options.layers) wanted.push_back(name);
    for (const std::string& name : wanted) {
        const auto fits = [&](const Layer& layer) {
            return answers_to(map, layer, layer.name, name);
        };
        if (std::ranges::any_of(map.layers, fits)) continue;
        if (!may_be_left_out(name))
            origin.fail("the map has no layer named '" + name + "'; " + suggest_layer(map, name));
        map.warnings.add("layer option " + name, origin.text() +
                                                     ": the chosen levels have no layer named '" +
                                                     name + "', so its options do nothing");
    }
}

// Not an error, since a game gives the same options to all its maps.
void Assembly::check_class_names(const Origin& origin) {
    const Names known(map.class_names.begin(), map.class_names.end());
    for (const auto& [name, settings] : options.classes) {
        if (map.class_names.contains(name)) continue;
        map.warnings.add("class option " + name,
                         origin.text() + ": the map has no class named '" + name +
                             "', so its options do nothing; " +
                             (known.empty() ? "it has none" : detail::suggestion(name, known)));
    }
}

// Objects have had ids only since Tiled 0.11. Merging two people's edits repeats some.
void Assembly::number_objects(std::span<Layer> layers) {
    std::unordered_map<int, Origin> taken;
    int last = 0;
    for (const Layer& layer : layers) {
        for (const Object& object : layer.objects) {
            last = std::max(last, object.id);
            const auto [first, fresh] = taken.emplace(object.id, object.origin);
            if (fresh || object.id == 0) continue;
            map.warnings.add("object id", object.origin.text() + ": the object id " +
                                              std::to_string(object.id) + " is also used at " +
                                              first->second.text() +
                                              ", so looking it up finds only that one");
        }
    }
    for (Layer& layer : layers) {
        for (Object& object : layer.objects) {
            if (object.id != 0) continue;
            if (last == std::numeric_limits<int>::max())
                object.origin.fail("this object needs an id");
            object.id = ++last;
        }
    }
}

}  // namespace thud::files::tiled
