// Tilesets, their tiles and their pictures.

#include <algorithm>
#include <array>
#include <cmath>
#include <system_error>

#include "../text_file.hpp"
#include "reader.hpp"
#include "snap.hpp"

namespace thud::files::tiled {
namespace {

Vec2 read_alignment(const Element& tileset) {
    constexpr std::array<Vec2, 10> fractions{{{0, 1},
                                              {0, 0},
                                              {0.5F, 0},
                                              {1, 0},
                                              {0, 0.5F},
                                              {0.5F, 0.5F},
                                              {1, 0.5F},
                                              {0, 1},
                                              {0.5F, 1},
                                              {1, 1}}};
    return fractions.at(tileset.choice(
        "objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                            "bottomleft", "bottom", "bottomright"}));
}

Vec2 or_else(Vec2 size, Vec2 fallback) {
    return size.x > 0 && size.y > 0 ? size : fallback;
}

/// The columns and rows of tiles in a picture of this size.
Vec2 tiles_in(Vec2 picture, const Tileset& tileset) {
    const auto fit = [&](float room, float tile) {
        const float count = (room - tileset.margin + tileset.spacing) / (tile + tileset.spacing);
        return std::max(std::floor(count), 0.0F);
    };
    if (picture == Vec2{}) return {};
    return {fit(picture.x, tileset.tile_size.x), fit(picture.y, tileset.tile_size.y)};
}

}  // namespace

std::optional<TileUse> TilesetList::find(Gid gid, const Origin& origin) const {
    static const TileEntry plain;
    const Gid number = gid & last_gid;
    if (number == 0) return std::nullopt;
    const auto after = by_first_gid.upper_bound(number);
    if (after == by_first_gid.begin()) {
        origin.fail("the tile with gid " + std::to_string(number) + " is in no tileset");
    }
    const auto [first, tileset] = *std::prev(after);
    if (!tileset->fault.empty())
        throw Error(tileset->fault + "; a tile at " + origin.text() + " is from it");
    const std::uint32_t id = number - first;
    const auto entry = tileset->entries.find(id);
    const bool listed = entry != tileset->entries.end();
    return TileUse{tileset,
                   id,
                   listed ? &entry->second : &plain,
                   (gid & flip_x_bit) != 0,
                   (gid & flip_y_bit) != 0,
                   (gid & swap_bit) != 0,
                   !listed && id >= tileset->count.value_or(last_gid)};
}

TilesetList Reader::read_tilesets(const Element& parent) {
    TilesetList list;
    for (const Element& child : parent.children) {
        if (child.name != "tileset") continue;
        const auto first = static_cast<Gid>(child.whole("firstgid", 1, last_gid, 1));
        // An empty tileset shares its number with the next, so the later one wins.
        list.by_first_gid[first] = read_tileset(child);
    }
    return list;
}

Tileset& Reader::add_tileset(const Origin& origin) {
    origin.check_limit(map_.all_tilesets.size() + 1, limits::map_files, "tilesets in a map");
    return map_.all_tilesets.emplace_back();
}

const Tileset* Reader::read_tileset_file(const Element& reference) {
    const Origin from = reference.origin_of("source");
    const std::string_view source = reference.string("source");
    const std::filesystem::path path = path_from(from, source);
    const Tileset*& known = tilesets_[identity_of(path)];
    if (known != nullptr) return known;
    std::error_code error;
    if (std::filesystem::status(path, error).type() != std::filesystem::file_type::not_found) {
        return known = files_.with_file(path, "tileset", &from,
                                        [&](const Element& root) { return read_tileset(root); });
    }

    // Tiled opens the map all the same, with a stand-in.
    Tileset& tileset = add_tileset(from);
    tileset = {.name = to_utf8(path.stem()), .tile_size = {1, 1}, .fit_to_cell = true};
    if (source == ":/automap-tiles.tsx" || source == "qrc:/automap-tiles.tsx") {
        map_.warnings.add("automap", from.text() + ": the tileset " + shown(source) +
                                         " is built into Tiled; its tiles have no shapes or art");
    } else {
        tileset.fault =
            from.text() + ": cannot read the tileset '" + to_utf8(path) + "': " + error.message();
        map_.warnings.add("missing tileset", tileset.fault + "; no tile is from it");
    }
    return known = &tileset;
}

const Tileset* Reader::read_tileset(const Element& element) {
    if (!element.string("source").empty()) return read_tileset_file(element);

    Tileset& tileset = add_tileset(element.origin);
    tileset.name = element.label("name");
    tileset.traits = read_traits(element, element.label("class"));
    tileset.tile_size =
        max_each(or_else(element.size("tilewidth", "tileheight"), cell_size_), {1, 1});
    if (const Element* offset = element.child("tileoffset"))
        tileset.offset = offset->vec2("x", "y");
    tileset.alignment = read_alignment(element);
    tileset.fit_to_cell = element.choice("tilerendersize", {"tile", "grid"}) == 1;
    tileset.keep_aspect = element.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    if (element.has("tilecount")) {
        tileset.count = static_cast<std::uint32_t>(element.whole("tilecount", 0, last_gid));
    }
    if (const Element* image = element.child("image")) read_sheet(element, *image, tileset);
    for (const Element& child : element.children) {
        if (child.name == "tile") read_entry(child, tileset);
    }
    for (auto& [id, entry] : tileset.entries) {
        for (Object& shape : entry.shapes) {
            snap_to_edges(shape, entry.size.value_or(tileset.tile_size), options_.snap);
        }
    }
    return &tileset;
}

void Reader::read_sheet(const Element& element, const Element& image, Tileset& tileset) {
    const Vec2 gaps = element.size("margin", "spacing");
    tileset.margin = gaps.x;
    tileset.spacing = gaps.y;
    tileset.sheet = read_picture(image);
    // Tiled cuts up the picture that it finds, even if that has grown since the file was saved.
    const Vec2 found = tiles_in(map_.pictures[*tileset.sheet].size, tileset);
    const Vec2 declared = tiles_in(image.size("width", "height"), tileset);
    tileset.columns = static_cast<std::uint32_t>(found.x);
    // Whether a map loads must not depend on a picture, unless that has more tiles than declared.
    if (!tileset.count && declared == Vec2{}) return;
    const double most = std::max({double{found.x} * found.y, double{declared.x} * declared.y,
                                  static_cast<double>(tileset.count.value_or(0))});
    tileset.count = static_cast<std::uint32_t>(std::min<double>(most, last_gid));
}

void Reader::read_entry(const Element& element, Tileset& tileset) {
    element.require({"id"});
    TileEntry& entry =
        tileset.entries[static_cast<std::uint32_t>(element.whole("id", 0, last_gid))];
    // Old JSON gives a tile's properties apart from the rest of it.
    Traits traits = read_traits(element, element.label("type", element.label("class")));
    if (!traits.class_name.empty()) entry.traits.class_name = std::move(traits.class_name);
    if (element.child("properties") != nullptr) {
        entry.traits.properties = std::move(traits.properties);
        entry.traits.settings = traits.settings;
    }
    if (const Element* group = element.child("objectgroup"))
        entry.shapes = read_objects(*group, {});

    const Element* image = element.child("image");
    if (image == nullptr) return;
    const std::size_t picture = read_picture(*image);
    const Vec2 found = map_.pictures[picture].size;
    const Vec2 part = element.size("width", "height");
    const Vec2 corner = element.size("x", "y");
    entry.size = max_each(
        or_else(part, or_else(image->size("width", "height"), or_else(found, tileset.tile_size))),
        {1, 1});
    entry.cutout = {picture, {corner, corner + or_else(part, found)}};
}

std::size_t Reader::read_picture(const Element& image) {
    const std::filesystem::path path = path_from(image.origin, image.string("source"));
    std::string key = image.label("trans");
    if (key.starts_with('#')) key.erase(0, 1);
    return assembly_.add_picture(path, key, image.origin);
}

}  // namespace thud::files::tiled
