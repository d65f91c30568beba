#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <thud/color.hpp>
#include <thud/map_options.hpp>
#include <thud/map_properties.hpp>
#include <thud/world.hpp>

// Link thud::files to use this header.
namespace thud {

namespace files::tiled {
struct Level;
}

/// A level of an LDtk project, or a map of a Tiled world.
struct MapLevel {
    /// Its identifier, after `WORLD/` if the project has several; or its file's name without the
    /// extension.
    std::string name{};
    std::string class_name{};
    MapProperties properties{};
    /// In the world.
    Bounds bounds{};
};

/// A layer or a group of layers. Each `MapLevel` is a group too.
struct MapLayer {
    std::string name{};
    std::string class_name{};
    /// With those of its groups.
    MapProperties properties{};
    /// False also inside a hidden group. A hidden layer collides like any other.
    bool visible = true;
    /// Its tile grids, or the bodies of its objects. Empty until the map is added to a world.
    std::vector<BodyId> bodies{};
    /// An index into `TiledMap::levels`, if there are any.
    std::optional<std::size_t> level{};
};

/// An object of an object layer, or an entity of LDtk. Lengths are pixels.
struct MapObject {
    /// As Tiled shows it. Entities are numbered from 1 in each level.
    int id = 0;
    std::string name{};
    /// These two include what comes from its template and its tile.
    std::string class_name{};
    MapProperties properties{};
    /// An index into `TiledMap::layers`.
    std::size_t layer = 0;
    /// In the world: the point that Tiled shows as its x and y, and turns it about; or an entity's
    /// pivot.
    Vec2 position{};
    Angle angle{};
    Vec2 size{};
    /// Of a polygon or a polyline, in the world.
    std::vector<Vec2> points{};
    /// The first of `bodies`, or null.
    BodyId body{};
    /// Several if its tile's shapes are set up differently. None for text, and until the map is
    /// added to a world.
    std::vector<BodyId> bodies{};
    /// What LDtk's references to an entity hold.
    std::string iid{};
};

/// What a cell of a tile layer holds.
struct MapTile {
    std::string tileset{};
    /// Within its tileset.
    std::uint32_t id = 0;
    std::string class_name{};
    MapProperties properties{};
};

/// One of the bodies that a map makes.
struct MapBody {
    /// `object-ID` or `layer-NAME`, then `-2`, `-3` and so on if there are several. In a
    /// `MapLevel`, that comes after `LEVEL/`.
    std::string name{};
    BodyDef def{};
    /// Indices into `TiledMap::layers` and `TiledMap::objects`.
    std::size_t layer = 0;
    std::optional<std::size_t> object{};
    /// `FILE:LINE`, for messages.
    std::string origin{};
};

/// An image file that a map's art is cut from.
struct MapPicture {
    std::filesystem::path path{};
    /// In pixels, from the file's header. Zero if the file is missing or is not a PNG.
    Vec2 size{};
    /// The colour that stands for transparency.
    std::optional<Color> color_key{};
    /// `FILE:LINE`, for messages.
    std::string origin{};
};

/// One tile or image to draw.
struct MapSprite {
    /// An index into `TiledMap::pictures`, and the part of that picture, in its pixels.
    std::size_t picture = 0;
    Bounds source{};
    /// Takes the unit square, which is that part, to the world, or to the frame of `body`.
    Affine placement{};
    float opacity = 1;
    /// An index into `TiledMap::bodies`, for art that goes where a body goes.
    std::optional<std::size_t> body{};
};

/// A Tiled map, a Tiled world or an LDtk project, as bodies. Most games call `add_map`. To put one
/// map in several worlds, copy it. References and spans last as long as the map. Its bodies belong
/// to the world, and outlive it.
class TiledMap {
public:
    /// Reads the file for a world whose y points that way. If that is up, the bottom of
    /// the map is at y = 0; for an infinite map or one of levels, the editor's origin is. Throws
    /// `Error`, naming the file, the line and the cause, for a bad file and for one beyond
    /// <thud/limits.hpp>.
    explicit TiledMap(const std::filesystem::path& path, const MapOptions& options = {},
                      YAxis y_axis = YAxis::down);

    /// Creates the bodies, and fills in the handles of the objects and the layers. Throws `Error`,
    /// and adds nothing, if the world refuses one or its y points the other way.
    void add_to(World& world);
    /// Destroys those that are left. `world` must be the last that the map was added to.
    void remove_from(World& world);

    [[nodiscard]] const std::string& class_name() const;
    [[nodiscard]] const MapProperties& properties() const;
    /// In pixels. Of levels, the first map's or the project's default.
    [[nodiscard]] Vec2 tile_size() const;
    /// Of all tile layers, empty cells too.
    [[nodiscard]] std::size_t cell_count() const;
    /// In the world: the map's rectangle, or the one around its levels or an infinite map's chunks.
    [[nodiscard]] Bounds bounds() const;
    /// What was passed over, each as `FILE:LINE: cause`. Show them to whoever edits the map.
    [[nodiscard]] std::span<const std::string> warnings() const;

    /// Those that were loaded. A single Tiled map has none.
    [[nodiscard]] std::span<const MapLevel> levels() const { return levels_; }
    /// In the order of drawing, each group before its layers.
    [[nodiscard]] std::span<const MapLayer> layers() const { return layers_; }
    [[nodiscard]] std::span<const MapObject> objects() const { return objects_; }
    /// Each gives the first that fits, and throws `Error` if none does. The name of a layer or
    /// an object may come after `LEVEL/`, and an `iid` will do for that of an entity.
    [[nodiscard]] const MapLevel& level(std::string_view name) const;
    [[nodiscard]] const MapLayer& layer(std::string_view name) const;
    [[nodiscard]] const MapObject& object(std::string_view name) const;
    [[nodiscard]] const MapObject& object(int id) const;
    [[nodiscard]] const MapObject& object(std::string_view level_name, int id) const;
    /// What a body came from, also after it is destroyed. Null if it is not one of those.
    [[nodiscard]] const MapLayer* layer_of(BodyId body) const;
    [[nodiscard]] const MapObject* object_of(BodyId body) const;
    /// The tile that the file has in the cell at this point of the world, unless it moves and so
    /// became an object. It looks in every level that has such a layer. Throws as `layer` does.
    [[nodiscard]] std::optional<MapTile> tile_at(std::string_view layer_name, Vec2 point) const;

    /// What `add_to` creates.
    [[nodiscard]] std::span<const MapBody> bodies() const;
    /// The map, and the files other than pictures that it names.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

    [[nodiscard]] std::span<const MapPicture> pictures() const;
    /// Visits, from back to front, at least the visible art that meets `region`. Leaves out the
    /// layers whose cells or repeats are smaller than `least_size` pixels. A sprite lasts only
    /// for its call.
    void for_each_sprite(const Bounds& region, const std::function<void(const MapSprite&)>& visit,
                         float least_size = 1) const;

private:
    void forget_handles();

    std::shared_ptr<const files::tiled::Level> level_;
    std::vector<MapLayer> layers_;
    std::vector<MapObject> objects_;
    std::unordered_map<BodyId, std::size_t> index_by_id_;
    std::vector<MapLevel> levels_;
};

/// Reads a map and adds it to the world, whichever way that has y pointing. Throws as `TiledMap`.
TiledMap add_map(World& world, const std::filesystem::path& path, const MapOptions& options = {});

}  // namespace thud
