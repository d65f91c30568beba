#include <thud/tiled_map.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <thud/detail/names.hpp>

#include "../ldtk/read_project.hpp"
#include "../value.hpp"
#include "level.hpp"
#include "placement.hpp"
#include "reader.hpp"
#include "settings.hpp"

namespace thud {
namespace {

namespace tiled = files::tiled;

MapObject describe(const tiled::Level& level, std::size_t layer_index,
                   const tiled::Object& object) {
    const tiled::Layer& layer = level.map.layers[layer_index];
    const tiled::Traits traits = tiled::traits_of(object);
    MapObject result{.id = object.id,
                     .name = object.name,
                     .class_name = traits.class_name,
                     .properties = tiled::properties_of(level.map, traits),
                     .layer = layer_index,
                     .position = level.position_of(layer, object.position),
                     .angle = level.angle_of(object),
                     .size = tiled::size_of(object),
                     .iid = object.iid};
    if (object.tile) {
        result.properties = result.properties.over(object.tile->tileset->traits.properties);
    }
    if (!object.figure.points || object.tile) return result;
    const Affine in_layer = tiled::object_in_parent(object);
    for (const Vec2 point : *object.figure.points) {
        result.points.push_back(level.position_of(layer, map_point(in_layer, point)));
    }
    return result;
}

template <class Item>
[[noreturn]] void fail_to_find(const std::vector<Item>& items, std::string_view name,
                               const std::string& kind) {
    files::Names known = files::names_of(items);
    std::erase(known, "");
    throw Error("the map has no " + kind + " named '" + std::string(name) + "'; " +
                (known.empty() ? "none has a name" : detail::suggestion(name, known)));
}

void read_any_map(const std::filesystem::path& path, const MapOptions& options,
                  tiled::Level& level) {
    if (!(options.snap >= 0)) {
        throw Error("snap must be zero or more, but is " + std::to_string(options.snap));
    }
    tiled::Assembly assembly(level.map, options);
    tiled::Reader reader(assembly);
    reader.read_classes();
    assembly.finish(
        assembly.files.with_file(path, tiled::any_map, nullptr, [&](const tiled::Element& root) {
            if (root.name == tiled::ldtk_project) {
                files::ldtk::read_project(root, level.y_axis, assembly);
            } else if (root.name == "world") {
                reader.read_world(root);
            } else {
                reader.read_map(root);
            }
            return root.origin;
        }));
}

std::optional<MapTile> tile_in(const tiled::Map& map, const tiled::Layer& layer, Vec2 point) {
    if (layer.chunks.empty()) return std::nullopt;
    const Vec2 own = point - layer.offset;
    const Vec2 place{std::floor(own.x / layer.cell_size.x), std::floor(own.y / layer.cell_size.y)};
    if (!(sum_norm(place) < 1e8F)) return std::nullopt;
    const Cell cell{static_cast<int>(place.x), static_cast<int>(place.y)};
    for (const tiled::Chunk& chunk : layer.chunks) {
        if (!chunk.contains(cell)) continue;
        const auto tile = layer.tilesets->find(chunk.gids[chunk.index_of(cell)], chunk.origin);
        if (!tile) continue;
        const tiled::Traits& traits = tile->entry->traits;
        return MapTile{tile->tileset->name, tile->id, traits.class_name,
                       tiled::properties_of(map, traits).over(tile->tileset->traits.properties)};
    }
    return std::nullopt;
}

}  // namespace

TiledMap::TiledMap(const std::filesystem::path& path, const MapOptions& options, YAxis y_axis) {
    auto level = std::make_shared<tiled::Level>();
    level->y_axis = y_axis;
    read_any_map(path, options, *level);
    tiled::build_bodies(*level);
    level->warnings = level->map.warnings.lines();
    levels_ = level->map.levels;
    for (MapLevel& each : levels_) each.bounds = level->mirrored(each.bounds);
    for (const tiled::Layer& layer : level->map.layers) {
        for (const tiled::Object& object : layer.objects) {
            objects_.push_back(describe(*level, layers_.size(), object));
        }
        layers_.push_back({layer.name,
                           layer.traits.class_name,
                           layer.traits.properties,
                           layer.visible,
                           {},
                           layer.level});
    }
    level_ = std::move(level);
}

void TiledMap::add_to(World& world) {
    if (world.config().y_axis != level_->y_axis) {
        throw Error("the map was read for another y_axis than the world's; use add_map");
    }
    std::vector<BodyId> ids;
    for (const MapBody& body : bodies()) {
        try {
            ids.push_back(world.create(body.def));
        } catch (const Error& error) {
            for (const BodyId id : ids) world.destroy(id);
            throw Error(body.origin + ": " + error.what());
        }
    }
    forget_handles();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const MapBody& body = bodies()[i];
        index_by_id_[ids[i]] = i;
        layers_[body.layer].bodies.push_back(ids[i]);
        if (!body.object) continue;
        MapObject& object = objects_[*body.object];
        object.bodies.push_back(ids[i]);
        object.body = object.bodies.front();
    }
}

void TiledMap::remove_from(World& world) {
    for (const MapLayer& layer : layers_) {
        for (const BodyId id : layer.bodies) world.destroy(id);
    }
}

void TiledMap::forget_handles() {
    index_by_id_.clear();
    for (MapLayer& layer : layers_) layer.bodies.clear();
    for (MapObject& object : objects_) {
        object.body = {};
        object.bodies.clear();
    }
}

const std::string& TiledMap::class_name() const {
    return level_->map.traits.class_name;
}

const MapProperties& TiledMap::properties() const {
    return level_->map.traits.properties;
}

Vec2 TiledMap::tile_size() const {
    return level_->map.cell_size;
}

std::size_t TiledMap::cell_count() const {
    std::size_t count = 0;
    for (const tiled::Layer& layer : level_->map.layers) {
        for (const tiled::Chunk& chunk : layer.chunks) count += chunk.gids.size();
    }
    return count;
}

Bounds TiledMap::bounds() const {
    return level_->mirrored(level_->map.bounds);
}

std::span<const std::string> TiledMap::warnings() const {
    return level_->warnings;
}

const MapLevel& TiledMap::level(std::string_view name) const {
    const auto match = std::ranges::find(levels_, name, &MapLevel::name);
    if (match == levels_.end()) fail_to_find(levels_, name, "level");
    return *match;
}

const MapLayer& TiledMap::layer(std::string_view name) const {
    const tiled::Map& map = level_->map;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (tiled::answers_to(map, map.layers[i], layers_[i].name, name)) return layers_[i];
    }
    fail_to_find(layers_, name, "layer");
}

const MapObject& TiledMap::object(std::string_view name) const {
    const tiled::Map& map = level_->map;
    for (const MapObject& each : objects_) {
        if (tiled::answers_to(map, map.layers[each.layer], each.name, name) ||
            (!name.empty() && each.iid == name)) {
            return each;
        }
    }
    fail_to_find(objects_, name, "object");
}

const MapObject& TiledMap::object(std::string_view level_name, int id) const {
    const auto index = static_cast<std::size_t>(&level(level_name) - levels_.data());
    for (const MapObject& each : objects_) {
        if (each.id == id && layers_[each.layer].level == index) return each;
    }
    throw Error("the level '" + std::string(level_name) + "' has no object with id " +
                std::to_string(id));
}

const MapObject& TiledMap::object(int id) const {
    const auto match = std::ranges::find(objects_, id, &MapObject::id);
    if (match == objects_.end()) throw Error("the map has no object with id " + std::to_string(id));
    return *match;
}

const MapLayer* TiledMap::layer_of(BodyId body) const {
    const auto entry = index_by_id_.find(body);
    return entry == index_by_id_.end() ? nullptr : &layers_[bodies()[entry->second].layer];
}

const MapObject* TiledMap::object_of(BodyId body) const {
    const auto entry = index_by_id_.find(body);
    if (entry == index_by_id_.end()) return nullptr;
    const std::optional<std::size_t> object = bodies()[entry->second].object;
    return object ? &objects_[*object] : nullptr;
}

std::optional<MapTile> TiledMap::tile_at(std::string_view layer_name, Vec2 point) const {
    const tiled::Map& map = level_->map;
    const tiled::Layer* tried = nullptr;
    for (const tiled::Layer& each : map.layers) {
        if (!tiled::answers_to(map, each, each.name, layer_name)) continue;
        // Of those with one name in one level, the first counts.
        if (tried != nullptr && tried->level == each.level) continue;
        tried = &each;
        if (auto tile = tile_in(map, each, map_point(level_->to_world(), point))) return tile;
    }
    if (tried == nullptr) fail_to_find(layers_, layer_name, "layer");
    return std::nullopt;
}

std::span<const MapBody> TiledMap::bodies() const {
    return level_->bodies;
}

std::vector<std::filesystem::path> TiledMap::files() const {
    return {level_->map.files.begin(), level_->map.files.end()};
}

std::span<const MapPicture> TiledMap::pictures() const {
    return level_->map.pictures;
}

void TiledMap::for_each_sprite(const Bounds& region,
                               const std::function<void(const MapSprite&)>& visit,
                               float least_size) const {
    if (!std::isfinite(sum_norm(region.min) + sum_norm(region.max))) {
        throw Error("the region to draw must be finite");
    }
    tiled::visit_art(*level_, region, least_size, visit);
}

TiledMap add_map(World& world, const std::filesystem::path& path, const MapOptions& options) {
    TiledMap map(path, options, world.config().y_axis);
    map.add_to(world);
    return map;
}

}  // namespace thud
