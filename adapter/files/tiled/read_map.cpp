// The map itself, and its layers.

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <unordered_set>

#include <thud/detail/names.hpp>
#include <thud/limits.hpp>

#include "../value.hpp"
#include "placement.hpp"
#include "reader.hpp"
#include "settings.hpp"

namespace thud::files::tiled {
namespace {

constexpr auto farthest = static_cast<std::int64_t>(limits::coordinate);

bool is_layer(std::string_view tag) {
    return tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group";
}

void check_orientation(const Element& root) {
    const std::string orientation = folded(root.string("orientation"));
    if (orientation.empty() || orientation == "orthogonal") return;
    root.origin_of("orientation")
        .fail("the map's orientation is " + shown(orientation) +
              ", and Thud loads only orthogonal maps");
}

void check_layer_names(const Map& map, const MapOptions& options, const Origin& origin) {
    Names wanted = options.solid_layers;
    for (const auto& [name, settings] : options.layers) wanted.push_back(name);
    const Names known = names_of(map.layers);
    for (const std::string& name : wanted) {
        if (std::ranges::find(known, name) != known.end()) continue;
        origin.fail("the map has no layer named '" + name + "'; " +
                    (known.empty() ? "it has none" : detail::suggestion(name, known)));
    }
}

}  // namespace

void Reader::read(const std::filesystem::path& path) {
    if (!(options_.snap >= 0)) {
        throw Error("snap must be zero or more, but is " + std::to_string(options_.snap));
    }
    read_classes();
    const Origin origin = files_.with_file(path, "map", nullptr, [&](const Element& root) {
        read_map(root);
        return root.origin;
    });
    check_layer_names(map_, options_, origin);
    number_objects();
}

void Reader::read_map(const Element& root) {
    check_orientation(root);
    root.require({"tilewidth", "tileheight"});
    map_.cell_size = {static_cast<float>(root.whole("tilewidth", 1, farthest)),
                      static_cast<float>(root.whole("tileheight", 1, farthest))};
    if (!root.flag("infinite", false)) {
        root.require({"width", "height"});
        map_.size = map_.corner_of({static_cast<int>(root.whole("width", 0, farthest)),
                                    static_cast<int>(root.whole("height", 0, farthest))});
        root.origin.check_limit(static_cast<std::size_t>(max_norm(*map_.size)), farthest,
                                "pixels along a map's side");
    }
    const std::size_t order =
        root.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
    map_.draw_upward = order % 2 == 1;
    map_.draw_leftward = order >= 2;
    map_.traits = read_traits(root, root.label("class"));
    map_.traits.properties = properties_of(map_, map_.traits);
    map_.tilesets = read_tilesets(root);
    read_layers(root, {.traits = {.settings = settings_of(map_, map_.traits)}});
}

void Reader::read_layers(const Element& parent, const Layer& group) {
    for (const Element& child : parent.children) {
        if (!is_layer(child.name)) continue;
        child.origin.check_limit(map_.layers.size() + 1, limits::map_layers, "layers in a map");
        map_.layers.push_back(read_layer(child, group));
        // A copy, since the list grows.
        if (child.name == "group") read_layers(child, Layer(map_.layers.back()));
    }
}

Layer Reader::read_layer(const Element& element, const Layer& group) {
    Layer layer{.origin = element.origin,
                .name = element.label("name"),
                .traits = read_traits(element, element.label("class")),
                .offset = group.offset + element.vec2("offsetx", "offsety"),
                .opacity = group.opacity * static_cast<float>(element.number("opacity", 1)),
                .visible = element.flag("visible", true) && group.visible};
    layer.traits.properties = properties_of(map_, layer.traits).over(group.traits.properties);
    BodySettings& settings = layer.traits.settings;
    settings = over(settings_of(map_, layer.traits), group.traits.settings);
    if (std::ranges::count(options_.solid_layers, layer.name) > 0) settings.solid = true;
    if (const auto given = options_.layers.find(layer.name); given != options_.layers.end()) {
        settings = over(given->second, settings);
    }

    if (element.name == "layer") {
        // Early versions moved a layer by whole tiles.
        layer.offset += multiply_each(element.vec2("x", "y"), map_.cell_size);
        read_tiles(element, layer);
        lift_moving_tiles(layer);
    } else if (element.name == "objectgroup") {
        layer.objects = read_objects(element, map_.tilesets);
        layer.draw_top_down = element.choice("draworder", {"topdown", "index"}) == 0;
    } else if (const Element* image = element.child("image")) {
        if (image->string("source").empty()) return layer;
        if (!element.has("offsetx")) layer.offset += element.vec2("x", "y");
        const std::size_t picture = read_picture(*image);
        layer.image = {picture, {{}, map_.pictures[picture].size}};
        layer.repeat_x = element.flag("repeatx", false);
        layer.repeat_y = element.flag("repeaty", false);
    }
    return layer;
}

void Reader::read_tiles(const Element& element, Layer& layer) {
    const Element* data = element.child("data");
    if (data == nullptr) return;
    for (const Element& chunk : data->children) {
        if (chunk.name == "chunk") read_chunk(*data, chunk, chunk, layer);
    }
    const bool blank = data->children.empty() && folded(data->text).empty();
    if (data->child("chunk") == nullptr && (map_.size || !blank)) {
        read_chunk(*data, *data, element, layer);
    }
}

void Reader::read_chunk(const Element& data, const Element& holder, const Element& sized,
                        Layer& layer) {
    sized.require({"width", "height"});
    Chunk chunk{.origin = holder.origin,
                .first = {static_cast<int>(holder.whole("x", -farthest, farthest)),
                          static_cast<int>(holder.whole("y", -farthest, farthest))},
                .columns = static_cast<int>(sized.whole("width", 0, farthest)),
                .rows = static_cast<int>(sized.whole("height", 0, farthest))};
    const std::size_t count = static_cast<std::size_t>(chunk.columns) * chunk.rows;
    if (count == 0) return;
    cells_.add(count, sized.origin);
    const Bounds bounds = map_.bounds_of(chunk);
    sized.origin.check_limit(
        static_cast<std::size_t>(std::max(max_norm(bounds.min), max_norm(bounds.max))), farthest,
        "pixels from the origin to a tile");
    chunk.gids = read_gids(data, holder, count);
    layer.chunks.push_back(std::move(chunk));
}

// A crate that is painted as a tile has to move on its own, so it becomes a tile object. Looking
// every tile up also checks that it exists.
void Reader::lift_moving_tiles(Layer& layer) {
    std::unordered_set<Gid> staying;
    for (Chunk& chunk : layer.chunks) {
        chunk.for_each_tile([&](Cell cell, Gid gid) {
            if (staying.contains(gid)) return;
            const std::optional<TileUse> tile = map_.tilesets.find(gid, chunk.origin);
            if (!tile || moves(layer.traits.settings) ||
                !moves(tile_settings(map_, layer, *tile, tile->entry->traits.class_name))) {
                tile_kinds_.add(1, chunk.origin);
                staying.insert(gid);
                return;
            }
            objects_.add(1, chunk.origin);
            layer.objects.push_back({.origin = chunk.origin,
                                     .figure = {.size = size_in_cell(*tile, map_.cell_size)},
                                     .position = map_.corner_of({cell.column, cell.row + 1}),
                                     .tile = tile,
                                     .alignment = {0, 1}});
            chunk.gids[chunk.index_of(cell)] = 0;
        });
    }
}

// Objects have had ids only since Tiled 0.11.
void Reader::number_objects() {
    std::unordered_map<int, Origin> taken;
    int last = 0;
    for (const Layer& layer : map_.layers) {
        for (const Object& object : layer.objects) {
            last = std::max(last, object.id);
            const auto [first, fresh] = taken.emplace(object.id, object.origin);
            if (fresh || object.id == 0) continue;
            object.origin.fail("duplicate object id " + std::to_string(object.id) + ", first at " +
                               first->second.text());
        }
    }
    for (Layer& layer : map_.layers) {
        for (Object& object : layer.objects) {
            if (object.id != 0) continue;
            if (last == std::numeric_limits<int>::max())
                object.origin.fail("this object needs an id");
            object.id = ++last;
        }
    }
}

}  // namespace thud::files::tiled
