#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <thud/tile_grid.hpp>
#include <thud/tiled_map.hpp>

#include "origin.hpp"
#include "tile_data.hpp"
#include "warnings.hpp"

// A map in Tiled's terms, whatever the editor, format and version: in its pixels, with y down.
namespace thud::files::tiled {

/// What a user has said about something.
struct Traits {
    std::string class_name{};
    MapProperties properties{};
    /// What those properties set.
    BodySettings settings{};
};

/// An object's outline, from its own origin.
struct Figure {
    enum class Kind : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text };

    Kind kind = Kind::rectangle;
    /// Negative if it reaches left or up.
    Vec2 size{};
    /// Null but for a polygon or a polyline. Shared with the template.
    std::shared_ptr<const std::vector<Vec2>> points{};

    [[nodiscard]] bool lacks_points() const { return points && points->empty(); }
};

struct Tileset;
struct TileEntry;

/// One use of a tile.
struct TileUse {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    /// Never null.
    const TileEntry* entry = nullptr;
    bool flip_x = false;
    bool flip_y = false;
    bool swap_axes = false;
    /// Its tileset no longer has it, so it has no shapes and no art.
    bool missing = false;
};

/// A part of one of the map's pictures.
struct Cutout {
    std::size_t picture = 0;
    Bounds source{};
};

/// Art that is not bound to a cell.
struct LooseSprite {
    Cutout cutout{};
    /// From the unit square to the frame of its layer or its object.
    Affine placement{};
    float opacity = 1;
};

struct Object {
    Origin origin{};
    int id = 0;
    std::string name{};
    Traits traits{};
    Figure figure{};
    Vec2 position{};
    /// Clockwise, about `position`.
    double degrees = 0;
    bool visible = true;
    float opacity = 1;
    std::optional<TileUse> tile{};
    /// For a tile or an entity, the fraction of its size from its top left to `position`.
    Vec2 alignment{};
    /// The rest is for an entity of LDtk.
    bool is_entity = false;
    std::string iid{};
    std::vector<LooseSprite> art{};
};

/// What a tileset says about one tile.
struct TileEntry {
    Traits traits{};
    std::vector<Object> shapes{};
    /// These two are for a tile of an image collection.
    std::optional<Vec2> size{};
    std::optional<Cutout> cutout{};
};

struct Tileset {
    std::string name{};
    Traits traits{};
    Vec2 tile_size{};
    Vec2 offset{};
    Vec2 alignment{};
    bool fit_to_cell = false;
    bool keep_aspect = false;
    std::map<std::uint32_t, TileEntry> entries{};
    /// If its file is missing, the error that using one of its tiles gives.
    std::string fault{};

    /// The rest is for a tileset that is cut from one picture.
    std::optional<std::size_t> sheet{};
    float margin = 0;
    float spacing = 0;
    std::uint32_t columns = 0;
    /// Unset if neither the file nor the picture tells.
    std::optional<std::uint32_t> count{};
};

/// The tilesets of a map or a template, by their first number.
struct TilesetList {
    std::map<Gid, const Tileset*> by_first_gid{};

    /// Nothing for an empty cell. Fails if no tileset could hold it, or its file is missing.
    [[nodiscard]] std::optional<TileUse> find(Gid gid, const Origin& origin) const;
};

/// A rectangle of a tile layer; a finite layer is one.
struct Chunk {
    Origin origin{};
    Cell first{};
    int columns = 0;
    int rows = 0;
    std::vector<Gid> gids{};

    [[nodiscard]] bool contains(Cell cell) const {
        return cell.column >= first.column && cell.column < first.column + columns &&
               cell.row >= first.row && cell.row < first.row + rows;
    }

    [[nodiscard]] std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.row - first.row) * columns +
               (cell.column - first.column);
    }

    /// Calls `visit(cell, gid)` for those that are not zero.
    template <class Visit>
    void for_each_tile(Visit&& visit) const {
        for (Cell cell = first; cell.row < first.row + rows; ++cell.row) {
            for (cell.column = first.column; cell.column < first.column + columns; ++cell.column) {
                if (const Gid gid = gids[index_of(cell)]; gid != 0) visit(cell, gid);
            }
        }
    }
};

/// A layer of any kind, with all that it inherits from its groups.
struct Layer {
    Origin origin{};
    std::string name{};
    /// Its settings include its class's, and the game's for it.
    Traits traits{};
    Vec2 offset{};
    float opacity = 1;
    bool visible = true;
    /// An index into `Map::levels`.
    std::optional<std::size_t> level{};

    Vec2 cell_size{};
    const TilesetList* tilesets = nullptr;
    /// Where they overlap, the first counts for most.
    std::vector<Chunk> chunks{};
    /// Whether the first chunk is the whole layer, as the editor shows it.
    bool bounded = false;
    bool draw_leftward = false;
    bool draw_upward = false;
    /// False if the chunks only collide, and `art` shows them.
    bool draw_cells = true;
    std::vector<LooseSprite> art{};

    std::vector<Object> objects{};
    bool draw_top_down = false;
    std::optional<Cutout> image{};
    bool repeat_x = false;
    bool repeat_y = false;

    [[nodiscard]] Vec2 corner_of(Cell cell) const {
        return multiply_each({static_cast<float>(cell.column), static_cast<float>(cell.row)},
                             cell_size);
    }
    [[nodiscard]] Bounds bounds_of(const Chunk& chunk) const {
        return {corner_of(chunk.first),
                corner_of({chunk.first.column + chunk.columns, chunk.first.row + chunk.rows})};
    }
};

/// It points into itself, so it stays where it is made.
struct Map {
    std::deque<std::filesystem::path> files{};
    std::deque<Tileset> all_tilesets{};
    std::deque<TilesetList> tileset_lists{};
    std::vector<MapPicture> pictures{};
    /// What each class stands for, from the project and the game.
    std::map<std::string, Traits, std::less<>> classes{};
    /// The names of the project's classes and enums.
    std::set<std::string> project_types{};
    /// Every class and tag that the files use or define.
    std::set<std::string> class_names{};

    Traits traits{};
    Vec2 cell_size{};
    /// In pixels; set only for a single, finite Tiled map.
    std::optional<Vec2> size{};
    Bounds bounds{};
    std::vector<MapLevel> levels{};
    std::vector<Layer> layers{};
    Warnings warnings{};
};

/// Whether `wanted` is `name`, alone or after the name of the layer's level and a slash.
[[nodiscard]] inline bool answers_to(const Map& map, const Layer& layer, std::string_view name,
                                     std::string_view wanted) {
    if (wanted == name) return true;
    return layer.level && wanted.ends_with(name) &&
           wanted.substr(0, wanted.size() - name.size()) == map.levels[*layer.level].name + "/";
}

}  // namespace thud::files::tiled
