// The map itself, and its layers.

#include <thud/limits.hpp>

#include "../value.hpp"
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

Bounds around_chunks(std::span<const Layer> layers, Vec2 origin) {
    Bounds all = Bounds::empty();
    for (const Layer& layer : layers) {
        for (const Chunk& chunk : layer.chunks) {
            all = merged(all, shifted(layer.bounds_of(chunk), layer.offset));
        }
    }
    return all.is_empty() ? Bounds{origin, origin} : all;
}

}  // namespace

void Reader::read_map(const Element& root) {
    static_cast<void>(assembly_.choose_levels({}, root.origin));
    map_.traits = read_traits(root, root.label("class"));
    map_.traits.properties = properties_of(map_, map_.traits);
    map_.bounds = read_contents(root, {.traits = {.settings = settings_of(map_, map_.traits)}});
    if (!root.flag("infinite", false)) map_.size = map_.bounds.size();
}

std::optional<Vec2> Reader::read_grid(const Element& root, Layer& top) {
    check_orientation(root);
    root.require({"tilewidth", "tileheight"});
    top.cell_size = {static_cast<float>(root.whole("tilewidth", 1, farthest)),
                     static_cast<float>(root.whole("tileheight", 1, farthest))};
    const std::size_t order =
        root.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
    top.draw_upward = order % 2 == 1;
    top.draw_leftward = order >= 2;
    top.bounded = !root.flag("infinite", false);
    if (!top.bounded) return std::nullopt;
    root.require({"width", "height"});
    const Vec2 size = top.corner_of({static_cast<int>(root.whole("width", 0, farthest)),
                                     static_cast<int>(root.whole("height", 0, farthest))});
    root.origin.check_limit(static_cast<std::size_t>(max_norm(size)), farthest,
                            "pixels along a map's side");
    return size;
}

Bounds Reader::read_contents(const Element& root, Layer top) {
    const std::optional<Vec2> size = read_grid(root, top);
    cell_size_ = top.cell_size;
    if (map_.cell_size == Vec2{}) map_.cell_size = cell_size_;
    top.tilesets = &map_.tileset_lists.emplace_back(read_tilesets(root));
    const std::size_t first = map_.layers.size();
    read_layers(root, top);
    if (size) return {top.offset, top.offset + *size};
    return around_chunks(std::span{map_.layers}.subspan(first), top.offset);
}

void Reader::read_layers(const Element& parent, const Layer& group) {
    for (const Element& child : parent.children) {
        if (!is_layer(child.name)) continue;
        assembly_.add_layer(read_layer(child, group));
        // A copy, since the list grows.
        if (child.name == "group") read_layers(child, Layer(map_.layers.back()));
    }
}

Layer Reader::read_layer(const Element& element, const Layer& group) {
    Layer layer{.origin = element.origin,
                .name = element.label("name"),
                .traits = read_traits(element, element.label("class")),
                .offset = element.vec2("offsetx", "offsety"),
                .opacity = static_cast<float>(element.number("opacity", 1)),
                .visible = element.flag("visible", true),
                .cell_size = group.cell_size,
                .tilesets = group.tilesets,
                .bounded = group.bounded,
                .draw_leftward = group.draw_leftward,
                .draw_upward = group.draw_upward};
    assembly_.inherit(layer, group);

    if (element.name == "layer") {
        // Early versions moved a layer by whole tiles.
        layer.offset += multiply_each(element.vec2("x", "y"), layer.cell_size);
        read_tiles(element, layer);
        assembly_.lift_moving_tiles(layer);
    } else if (element.name == "objectgroup") {
        layer.objects = read_objects(element, *layer.tilesets);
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
    if (data->child("chunk") == nullptr && (layer.bounded || !blank)) {
        read_chunk(*data, *data, element, layer);
    }
    layer.bounded = layer.bounded && layer.chunks.size() == 1;
}

void Reader::read_chunk(const Element& data, const Element& holder, const Element& sized,
                        Layer& layer) {
    sized.require({"width", "height"});
    const Cell first{static_cast<int>(holder.whole("x", -farthest, farthest)),
                     static_cast<int>(holder.whole("y", -farthest, farthest))};
    const auto columns = static_cast<int>(sized.whole("width", 0, farthest));
    const auto rows = static_cast<int>(sized.whole("height", 0, farthest));
    const std::size_t count = static_cast<std::size_t>(columns) * rows;
    if (count == 0) return;
    Chunk chunk = assembly_.make_chunk(layer, first, columns, rows, sized.origin);
    chunk.origin = holder.origin;
    chunk.gids = read_gids(data, holder, count);
    layer.chunks.push_back(std::move(chunk));
}

}  // namespace thud::files::tiled
