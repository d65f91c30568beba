// Turns tile layers into tile grids, and objects into bodies of their own.

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include <thud/detail/names.hpp>

#include "figures.hpp"
#include "grid_plan.hpp"
#include "level.hpp"
#include "placement.hpp"
#include "settings.hpp"
#include "unique_names.hpp"

namespace thud::files::tiled {
namespace {

/// A body has one material, so the shapes of a tile make a part for each way that they are set up.
struct Part {
    BodySettings settings;
    Shape shape;
};

/// The cells of a layer whose parts are set up alike.
struct Material {
    BodySettings settings;
    std::vector<Tile> tiles{};
    std::vector<FilledCell> cells{};
};

/// A part of one kind of tile, as an entry of a material's `tiles`.
struct Stamp {
    std::size_t material;
    std::uint32_t tile;
    std::size_t pieces;
};

/// A square that fills its cell merges with its neighbours.
Tile tile_of(const Shape& shape, Vec2 cell_size) {
    constexpr float slack = 0.005F;
    const std::vector<Convex> pieces = shape.pieces();
    const auto has_corner = [&](Vec2 corner) {
        return std::ranges::any_of(pieces[0].view().vertices,
                                   [&](Vec2 vertex) { return max_norm(vertex - corner) <= slack; });
    };
    const bool fills = pieces.size() == 1 && pieces[0].count == 4 && has_corner({}) &&
                       has_corner({cell_size.x, 0}) && has_corner(cell_size) &&
                       has_corner({0, cell_size.y});
    return fills ? Tile::solid() : Tile::shaped(shape);
}

/// A click without a drag in Tiled's collision editor leaves one of these.
bool is_stray(const Figure& figure) {
    if (figure.lacks_points()) return true;
    return figure.kind != Figure::Kind::point && !figure.points && figure.size == Vec2{};
}

class Builder {
public:
    explicit Builder(Level& level) : level_(level), map_(level.map) {}

    void build() {
        for (; layer_ < map_.layers.size(); ++layer_) {
            if (layer_ > 0 && map_.layers[layer_ - 1].level != layer().level) bodies_by_id_.clear();
            const std::size_t first = level_.bodies.size();
            add_tiles();
            if (layer().traits.settings.motion == Motion::dynamic &&
                level_.bodies.size() > first + 1) {
                layer().origin.fail("the dynamic layer '" + layer().name +
                                    "' would come apart, because its tiles are set up differently "
                                    "or lie far from each other; split it into layers");
            }
            const bool carried = moves(layer().traits.settings) && first < level_.bodies.size();
            level_.tile_carriers.push_back(carried ? std::optional{first} : std::nullopt);
            auto& object_bodies = level_.object_bodies.emplace_back();
            for (const Object& object : layer().objects)
                object_bodies.push_back(add_object(object));
        }
    }

private:
    [[nodiscard]] const Layer& layer() const { return map_.layers[layer_]; }

    /// `base` is beneath what each shape says of itself, and `top` is above it.
    std::vector<Part> parts_of(const TileUse& tile, const Affine& placement, const Origin& origin,
                               const BodySettings& base, const BodySettings& top) {
        std::map<BodySettings, std::vector<Shape>> groups;
        const auto add = [&](BodySettings settings, const Shape& shape) {
            settings.solid.reset();
            groups[settings].push_back(shape);
        };
        bool has_shapes = false;
        for (const Object& shape : tile.entry->shapes) {
            points_.add(1, origin);
            const BodySettings own = settings_of(map_, shape.traits);
            // A point marks a place on the picture, such as a muzzle, unless it says otherwise.
            const bool marker = shape.figure.kind == Figure::Kind::point && !fills_its_box(own);
            if (marker || shape.figure.kind == Figure::Kind::text || is_stray(shape.figure))
                continue;
            has_shapes = true;
            const BodySettings settings = over(top, over(own, base));
            if (settings.solid == false) continue;
            const Affine map = placement * object_in_parent(shape) *
                               Affine::moving(-multiply_each(shape.figure.size, shape.alignment));
            add(settings, shapes_.make(shape.figure, map, shape.origin));
        }
        if (const BodySettings settings = over(top, base); !has_shapes && fills_its_box(settings)) {
            add(settings, box_of(tile, placement, origin));
        }
        std::vector<Part> parts;
        for (const auto& [settings, shapes] : groups)
            parts.push_back({settings, Shape::compound(shapes)});
        std::stable_partition(parts.begin(), parts.end(),
                              [](const Part& part) { return part.settings.sensor != true; });
        return parts;
    }

    Shape box_of(const TileUse& tile, const Affine& placement, const Origin& origin) {
        return shapes_.make({.size = natural_size(tile)}, placement, origin);
    }

    std::vector<Stamp> stamps_of(Gid gid, const Origin& origin) {
        const std::optional<TileUse> tile = layer().tilesets->find(gid, origin);
        if (!tile) return {};
        const BodySettings base =
            tile_settings(map_, layer(), *tile, tile->entry->traits.class_name);
        std::vector<Stamp> stamps;
        for (const Part& part :
             parts_of(*tile, tile_in_cell(*tile, layer().cell_size), origin, base, {})) {
            const auto [entry, fresh] =
                material_index_.try_emplace(part.settings, materials_.size());
            if (fresh) materials_.push_back({part.settings});
            std::vector<Tile>& tiles = materials_[entry->second].tiles;
            stamps.push_back({entry->second, static_cast<std::uint32_t>(tiles.size()),
                              part.shape.pieces().size()});
            tiles.push_back(tile_of(part.shape, layer().cell_size));
        }
        return stamps;
    }

    void add_tiles() {
        std::unordered_map<Gid, std::vector<Stamp>> stamps_by_gid;
        for (const Chunk& chunk : layer().chunks) {
            chunk.for_each_tile([&](Cell cell, Gid gid) {
                const auto [entry, fresh] = stamps_by_gid.try_emplace(gid);
                if (fresh) entry->second = stamps_of(gid, chunk.origin);
                for (const Stamp& stamp : entry->second) {
                    pieces_.add(stamp.pieces, chunk.origin);
                    materials_[stamp.material].cells.push_back({cell, stamp.tile});
                }
            });
        }
        // So that the cells of a finite layer keep the columns and rows that Tiled shows.
        std::optional<GridPlan> whole;
        if (layer().bounded && !layer().chunks.empty()) {
            const Chunk& chunk = layer().chunks.front();
            whole = {chunk.first, chunk.columns, chunk.rows};
        }
        for (Material& material : std::exchange(materials_, {})) {
            for (const GridPlan& plan : plan_grids(material.cells, whole, layer().cell_size)) {
                add_grid(material, plan);
            }
        }
        material_index_.clear();
    }

    void add_grid(const Material& material, const GridPlan& plan) {
        const Origin& origin = layer().origin;
        grids_.add(1, origin);
        grid_cells_.add(plan.area(), origin);
        BodyDef def = def_of(material.settings);
        def.position = level_.position_of(layer(), layer().corner_of(plan.first));
        def.shape = origin.blame([&] {
            TileGrid grid(plan.columns, plan.rows, layer().cell_size);
            for (const auto& [cell, tile] : plan.cells) {
                const Cell own{cell.column - plan.first.column, cell.row - plan.first.row};
                // Chunks can overlap in a file made by hand, and replacing a tile is slow.
                if (grid.walkable(own)) grid.set(own, material.tiles[tile]);
            }
            return grid.shape().transformed(level_.mirror());
        });
        add_body(grid_names_.from(name_prefix() + "layer-" + layer().name), std::move(def), origin,
                 std::nullopt);
    }

    [[nodiscard]] std::string name_prefix() const {
        const std::optional<std::size_t> level = layer().level;
        return level ? map_.levels[*level].name + "/" : "";
    }

    std::vector<Part> tile_object_parts(const Object& object) {
        const TileUse& tile = *object.tile;
        const Affine placement = level_.mirror() * tile_in_object(object);
        const BodySettings base = tile_settings(map_, layer(), tile, traits_of(object).class_name);
        std::vector<Part> parts =
            parts_of(tile, placement, object.origin, base, object.traits.settings);
        if (parts.empty()) {
            // Scenery has a body too, for a game that wants to switch it on.
            BodySettings settings = over(object.traits.settings, base);
            settings.enabled = false;
            return {{settings, box_of(tile, placement, object.origin)}};
        }
        if (parts.size() == 1 || !moves(parts[0].settings)) return parts;
        // Several bodies would come apart.
        std::vector<Shape> shapes;
        for (const Part& part : parts) {
            if ((part.settings.sensor == true) == (parts[0].settings.sensor == true)) {
                shapes.push_back(part.shape);
            }
        }
        return {{parts[0].settings, Shape::compound(shapes)}};
    }

    std::vector<Part> parts_of(const Object& object) {
        if (object.tile) return tile_object_parts(object);
        Affine placement = level_.mirror();
        if (object.is_entity) {
            placement =
                placement * Affine::moving(-multiply_each(object.figure.size, object.alignment));
        }
        const Shape shape = shapes_.make(object.figure, placement, object.origin);
        if (shape.is_empty()) return {};
        BodySettings settings = over(settings_of(map_, object.traits), layer().traits.settings);
        // A point or an entity usually marks where something starts, and must not be in its way.
        const bool marker = object.is_entity ? !fills_its_box(settings)
                                             : shape.bounds().size() == Vec2{} && !moves(settings);
        if (marker && !settings.sensor) settings.sensor = true;
        if (settings.solid == false) settings.enabled = false;
        return {{settings, shape}};
    }

    std::optional<std::size_t> add_object(const Object& object) {
        const std::size_t index = object_count_++;
        const std::size_t first = level_.bodies.size();
        for (const Part& part : parts_of(object)) {
            object_bodies_.add(1, object.origin);
            BodyDef def = def_of(part.settings);
            def.shape = part.shape;
            def.position = level_.position_of(layer(), object.position);
            def.angle = level_.angle_of(object);
            const std::size_t number = ++bodies_by_id_[object.id];
            add_body(name_prefix() + "object-" + std::to_string(object.id) +
                         (number > 1 ? "-" + std::to_string(number) : ""),
                     std::move(def), object.origin, index);
        }
        return first < level_.bodies.size() ? std::optional{first} : std::nullopt;
    }

    void add_body(std::string name, BodyDef def, const Origin& origin,
                  std::optional<std::size_t> object) {
        origin.blame([&] { validate(def); });
        level_.bodies.push_back({std::move(name), std::move(def), layer_, object, origin.text()});
    }

    Level& level_;
    const Map& map_;
    std::size_t layer_ = 0;
    std::size_t object_count_ = 0;
    /// Of the layer in hand.
    std::vector<Material> materials_;
    std::map<BodySettings, std::size_t> material_index_;
    UniqueNames grid_names_;
    /// In the level in hand. Objects may share an id.
    std::unordered_map<int, std::size_t> bodies_by_id_;

    Tally points_{limits::map_points, "points in a map's shapes"};
    ShapeMaker shapes_{points_, level_.map.warnings};
    Tally pieces_{limits::map_tile_pieces, "pieces in a map's tiles"};
    Tally grids_{limits::map_grids, "tile grids in a map"};
    Tally grid_cells_{limits::map_grid_cells, "cells in a map's tile grids"};
    Tally object_bodies_{limits::map_objects, "bodies for a map's objects"};
};

/// A shape with a name or a class is there for the game to look up, as a start or a door is, unless
/// it is set up to collide. One with neither can only be a wall.
bool may_be_marker(const Map& map, const Layer& layer, const Object& object) {
    if (object.tile || (object.name.empty() && object.traits.class_name.empty())) return false;
    return !fills_its_box(over(settings_of(map, object.traits), layer.traits.settings));
}

bool holds_things_up(const MapBody& body) {
    return body.def.enabled && !body.def.sensor && body.def.motion != Motion::dynamic;
}

bool has_walls(const Level& level) {
    std::vector<const Object*> objects;
    for (const Layer& layer : level.map.layers) {
        for (const Object& object : layer.objects) objects.push_back(&object);
    }
    return std::ranges::any_of(level.bodies, [&](const MapBody& body) {
        return holds_things_up(body) &&
               !(body.object &&
                 may_be_marker(level.map, level.map.layers[body.layer], *objects[*body.object]));
    });
}

/// Adds a layer's name to a list for a message, which stays short and has no repeats.
void list_name(const Layer& layer, std::vector<std::string>& names) {
    constexpr std::size_t most_names = 20;
    const std::string name = "'" + layer.name + "'";
    if (names.size() > most_names || std::ranges::count(names, name) > 0) return;
    names.push_back(names.size() < most_names ? name : "and more");
}

/// Most maps keep their walls in a layer of plain tiles, which only the game knows to be solid.
void hint_if_nothing_is_solid(Level& level) {
    if (has_walls(level)) return;
    const auto has_tiles = [](const Chunk& chunk) {
        return std::ranges::any_of(chunk.gids, [](Gid gid) { return gid != 0; });
    };
    std::vector<std::string> with_tiles;
    Origin origin;
    for (const Layer& layer : level.map.layers) {
        if (std::ranges::none_of(layer.chunks, has_tiles)) continue;
        if (with_tiles.empty()) origin = layer.origin;
        list_name(layer, with_tiles);
    }
    if (with_tiles.empty()) return;
    std::string message = origin.text() +
                          ": no tile of this map is solid; name its walls and floors in "
                          "solid_layers (--solid-layers). The layers with tiles are " +
                          detail::joined(with_tiles);
    std::vector<std::string> with_objects;
    for (const MapBody& body : level.bodies) {
        if (holds_things_up(body)) list_name(level.map.layers[body.layer], with_objects);
    }
    if (!with_objects.empty()) {
        message += ". The objects in " + detail::joined(with_objects) +
                   " do collide; if they are the walls, name their layer instead";
    }
    level.map.warnings.add("nothing solid", std::move(message));
}

}  // namespace

Traits traits_of(const Object& object) {
    Traits traits = object.traits;
    if (!object.tile) return traits;
    const Traits& tile = object.tile->entry->traits;
    if (traits.class_name.empty()) traits.class_name = tile.class_name;
    traits.properties = traits.properties.over(tile.properties);
    return traits;
}

void build_bodies(Level& level) {
    Builder(level).build();
    hint_if_nothing_is_solid(level);
}

}  // namespace thud::files::tiled
