#pragma once

#include <map>

#include "../tiled/assembly.hpp"
#include "fitting.hpp"
#include "json.hpp"

namespace thud::files::ldtk {

struct TilesetDef {
    /// A list of one, in which a tile's gid is its id plus 1.
    const tiled::TilesetList* list = nullptr;
    const tiled::Tileset* tileset = nullptr;
};

struct LayerDef {
    /// For an IntGrid: a tileset with no art, in which a value is its own gid and id.
    const tiled::TilesetList* values = nullptr;
    /// Where in its cell a tile of another size goes.
    Vec2 tile_pivot{};
    /// The array that each such layer must have. Empty for an IntGrid, which has had two.
    std::string_view contents{};
};

struct EntityDef {
    Vec2 size{};
    bool ellipse = false;
    Fitting fitting{};
    /// Old versions list them only here.
    std::vector<std::string> tags{};
};

/// A project's `defs`, by their uids.
struct Definitions {
    std::map<std::int64_t, TilesetDef> tilesets{};
    std::map<std::int64_t, LayerDef> layers{};
    std::map<std::int64_t, EntityDef> entities{};
    tiled::Tally tags{limits::map_tags, "tags on a project's tiles and entities"};
};

[[nodiscard]] Definitions read_definitions(const Element& defs, tiled::Assembly& assembly);

[[nodiscard]] std::vector<std::string> tags_of(const Element& owner, std::string_view key);
/// A tag is a property that is true, and a class that counts for less than those before it.
void add_tags(std::span<const std::string> tags, const tiled::Origin& origin, tiled::Map& map,
              tiled::Traits& traits);

}  // namespace thud::files::ldtk
