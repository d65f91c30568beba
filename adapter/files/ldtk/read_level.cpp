#include "read_level.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace thud::files::ldtk {
namespace {

using tiled::Gid;
using tiled::Layer;

template <class Def>
const Def& def_of(const std::map<std::int64_t, Def>& defs, const Element& instance,
                  std::string_view key) {
    instance.require({key});
    const auto match = defs.find(uid_of(instance, key).value_or(-1));
    if (match == defs.end()) instance.expected(key, "the uid of one of the project's definitions");
    return match->second;
}

/// Before 0.8, only the cells that have a value were listed, and values started from 0.
std::vector<Gid> sparse_values(const Element& instance, std::size_t count) {
    if (instance.child("intGrid") == nullptr)
        instance.origin.fail("this layer needs the array 'intGridCsv'");
    std::vector<Gid> values(count);
    for (const Element& cell : list_of(instance, "intGrid")) {
        cell.require({"coordId", "v"});
        const auto place = cell.whole("coordId", 0, static_cast<std::int64_t>(count) - 1);
        values[static_cast<std::size_t>(place)] =
            static_cast<Gid>(cell.whole("v", -1, tiled::last_gid - 1) + 1);
    }
    return values;
}

Gid gid_of_tile(const Element& tile, const tiled::Tileset& tileset) {
    // The earliest versions give only where the tile is in the picture.
    const Vec2 place = (point_of(tile, "src") - Vec2{tileset.margin, tileset.margin}) /
                       (tileset.tile_size.x + tileset.spacing);
    const double found =
        std::floor(place.x) + std::floor(place.y) * static_cast<double>(tileset.columns);
    const std::int64_t id =
        tile.whole("t", 0, tiled::last_gid - 1,
                   static_cast<std::int64_t>(std::clamp<double>(found, 0, tiled::last_gid - 1)));
    const std::int64_t flips = tile.whole("f", 0, 3);
    return static_cast<Gid>(id + 1) | ((flips & 1) != 0 ? tiled::flip_x_bit : 0) |
           ((flips & 2) != 0 ? tiled::flip_y_bit : 0);
}

tiled::LooseSprite sprite_of(const Element& tile, const tiled::TileUse& use, std::size_t picture,
                             Vec2 shift) {
    const Vec2 size = use.tileset->tile_size;
    const Vec2 source = point_of(tile, "src");
    const Vec2 signs{use.flip_x ? -1.0F : 1.0F, use.flip_y ? -1.0F : 1.0F};
    const Vec2 drawn = multiply_each(size, signs);
    return {
        {picture, {source, source + size}},
        Affine::moving(point_of(tile, "px") + shift + (size - drawn) / 2) * Affine::scaling(drawn),
        static_cast<float>(tile.number("a", 1))};
}

}  // namespace

LevelReader::LevelReader(const Element& project, YAxis y_axis, tiled::Assembly& assembly)
    : assembly_(assembly),
      project_(project.origin),
      y_axis_(y_axis),
      defs_(read_definitions(*project.child("defs"), assembly)) {}

void LevelReader::read(const Element& level, const std::string& name, const Bounds& bounds) {
    const MapProperties fields = read_fields(level, frame_of(bounds.min, assembly_.map.cell_size));
    const Layer group =
        assembly_.add_level(name, assembly_.traits_from(fields, {}), bounds, level.origin);
    assembly_.map.layers.back().art = read_background(level, bounds.size());
    // LDtk lists the front layer first.
    const std::span<const Element> layers = list_of(level, "layerInstances");
    for (std::size_t i = layers.size(); i > 0; --i) {
        assembly_.add_layer(read_layer(layers[i - 1], group));
    }
}

FieldFrame LevelReader::frame_of(Vec2 corner, Vec2 cell_size) const {
    return {project_, Affine::scaling({1, y_axis_ == YAxis::up ? -1.0F : 1.0F}) *
                          Affine::moving(corner) * Affine::scaling(cell_size)};
}

std::vector<tiled::LooseSprite> LevelReader::read_background(const Element& level, Vec2 size) {
    const Element* place = level.child("__bgPos");
    const std::string_view path = level.string("bgRelPath");
    if (place == nullptr || path.empty()) return {};
    const std::vector<float> crop = numbers_of(*place, "cropRect", 4);
    const Vec2 from{crop[0], crop[1]};
    const Vec2 part{crop[2], crop[3]};
    const tiled::Cutout cutout{
        assembly_.add_picture(tiled::path_from(project_, path), {}, level.origin_of("bgRelPath")),
        {from, from + part}};
    if (level.string("bgPos") == "Repeat") {
        return fit(cutout, {{}, size}, {.mode = Fitting::Mode::repeat}, sprites_, place->origin);
    }
    const Vec2 corner = point_of(*place, "topLeftPx");
    return fit(cutout, {corner, corner + multiply_each(part, point_of(*place, "scale"))}, {},
               sprites_, place->origin);
}

Layer LevelReader::read_layer(const Element& instance, const Layer& group) {
    instance.require({"__identifier"});
    const auto side = static_cast<float>(extent_of(instance, "__gridSize", 1));
    Layer layer{.origin = instance.origin,
                .name = instance.label("__identifier"),
                .offset = instance.vec2("__pxTotalOffsetX", "__pxTotalOffsetY",
                                        instance.vec2("pxOffsetX", "pxOffsetY")),
                .opacity = static_cast<float>(instance.number("__opacity", 1)),
                .visible = instance.flag("visible", true),
                .cell_size = {side, side},
                .bounded = true,
                .draw_cells = false};
    assembly_.inherit(layer, group);
    const LayerDef& def = def_of(defs_.layers, instance, "layerDefUid");
    if (!def.contents.empty()) require_list(instance, "layer", def.contents);
    if (def.values != nullptr) read_int_grid(instance, def, layer);
    if (uid_of(instance, "__tilesetDefUid")) read_tiles(instance, def, layer);
    assembly_.lift_moving_tiles(layer);
    for (const Element& entity : list_of(instance, "entityInstances")) {
        layer.objects.push_back(read_entity(entity, layer));
    }
    return layer;
}

tiled::Chunk LevelReader::whole_chunk(const Element& instance, const Layer& layer) {
    const int columns = extent_of(instance, "__cWid", 1);
    return assembly_.make_chunk(layer, {}, columns, extent_of(instance, "__cHei", 1),
                                instance.origin);
}

void LevelReader::read_int_grid(const Element& instance, const LayerDef& def, Layer& layer) {
    tiled::Chunk chunk = whole_chunk(instance, layer);
    const std::size_t count = static_cast<std::size_t>(chunk.columns) * chunk.rows;
    const Element* csv = instance.child("intGridCsv");
    chunk.gids =
        csv != nullptr ? tiled::read_int_grid_values(*csv, count) : sparse_values(instance, count);
    layer.tilesets = def.values;
    layer.chunks.push_back(std::move(chunk));
}

void LevelReader::read_tiles(const Element& instance, const LayerDef& def, Layer& layer) {
    const TilesetDef& set = def_of(defs_.tilesets, instance, "__tilesetDefUid");
    // The rules of an IntGrid also paint grass and shadows, so there only the values collide.
    const bool collides = def.values == nullptr;
    if (collides) layer.tilesets = set.list;
    const Vec2 shift = multiply_each(def.tile_pivot, layer.cell_size - set.tileset->tile_size);
    for (const char* key : {"autoLayerTiles", "gridTiles"}) {
        for (const Element& tile : list_of(instance, key)) {
            sprites_.add(1, tile.origin);
            const Gid gid = gid_of_tile(tile, *set.tileset);
            const std::optional<tiled::TileUse> use = set.list->find(gid, tile.origin);
            if (collides) stack_tile(instance, tile, gid, layer);
            if (!use || !set.tileset->sheet || (collides && assembly_.moves_alone(layer, *use)))
                continue;
            layer.art.push_back(sprite_of(tile, *use, *set.tileset->sheet, shift));
        }
    }
}

// A cell may hold several tiles, so a layer has as many chunks as its highest stack. The top one is
// in the first. Plain tiles all collide alike, so only the highest of them is kept.
void LevelReader::stack_tile(const Element& instance, const Element& tile, Gid gid, Layer& layer) {
    // Rules can nudge a tile off the grid. It belongs to the cell that it covers most.
    const Vec2 place = point_of(tile, "px") / layer.cell_size.x + Vec2{0.5F, 0.5F};
    const Cell cell{static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
    const auto is_plain = [&](Gid each) {
        return !layer.tilesets->by_first_gid.begin()->second->entries.contains(
            (each & tiled::last_gid) - 1);
    };
    const Gid placed = gid;
    for (std::size_t depth = 0; gid != 0; ++depth) {
        if (depth == layer.chunks.size()) {
            tile.origin.check_limit(depth + 1, limits::map_tile_stack, "tagged tiles in one cell");
            tiled::Chunk& fresh = layer.chunks.emplace_back(whole_chunk(instance, layer));
            fresh.gids.resize(static_cast<std::size_t>(fresh.columns) * fresh.rows);
        }
        tiled::Chunk& chunk = layer.chunks[depth];
        if (!chunk.contains(cell)) return;
        std::swap(gid, chunk.gids[chunk.index_of(cell)]);
        if (gid == placed || (is_plain(gid) && is_plain(placed))) return;
    }
}

tiled::Object LevelReader::read_entity(const Element& instance, const Layer& layer) {
    assembly_.objects.add(1, instance.origin);
    instance.require({"__identifier"});
    const EntityDef& def = def_of(defs_.entities, instance, "defUid");
    const std::string name = instance.label("__identifier");
    const Vec2 size = instance.size("width", "height", def.size);
    Fitting fitting = def.fitting;
    if (instance.child("__pivot") != nullptr) fitting.pivot = point_of(instance, "__pivot");
    using Kind = tiled::Figure::Kind;
    tiled::Object object{.origin = instance.origin,
                         .name = name,
                         .traits = assembly_.traits_from(
                             read_fields(instance, frame_of(layer.offset, layer.cell_size)), name),
                         .figure = {def.ellipse ? Kind::ellipse : Kind::rectangle, size},
                         .position = point_of(instance, "px"),
                         .alignment = fitting.pivot,
                         .is_entity = true,
                         .iid = instance.label("iid")};
    const std::vector<std::string> tags =
        instance.child("__tags") != nullptr ? tags_of(instance, "__tags") : def.tags;
    defs_.tags.add(tags.size(), instance.origin);
    add_tags(tags, instance.origin, assembly_.map, object.traits);

    const Element* tile = instance.child("__tile");
    if (const auto cutout = tile != nullptr ? cutout_of(*tile) : std::nullopt) {
        const Vec2 corner = -multiply_each(size, fitting.pivot);
        object.art = fit(*cutout, {corner, corner + size}, fitting, sprites_, tile->origin);
    }
    return object;
}

// Collision never needs art, so a tileset that has been deleted only leaves the entity undrawn.
std::optional<tiled::Cutout> LevelReader::cutout_of(const Element& tile) const {
    const auto set = defs_.tilesets.find(uid_of(tile, "tilesetUid").value_or(-1));
    if (set == defs_.tilesets.end()) return std::nullopt;
    const std::optional<std::size_t> sheet = set->second.tileset->sheet;
    if (!sheet) return std::nullopt;
    Vec2 corner = tile.vec2("x", "y");
    Vec2 size = tile.size("w", "h");
    if (tile.child("srcRect") != nullptr) {
        const std::vector<float> old = numbers_of(tile, "srcRect", 4);
        corner = {old[0], old[1]};
        size = {old[2], old[3]};
    }
    return tiled::Cutout{*sheet, {corner, corner + size}};
}

}  // namespace thud::files::ldtk
