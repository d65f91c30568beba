#pragma once

#include <map>
#include <utility>

#include "model.hpp"
#include "source_files.hpp"

namespace thud::files::tiled {

/// Fills a `Map` from its files. It holds the rules of the format that are not geometry.
class Reader {
public:
    /// Both must outlive it.
    Reader(Map& map, const MapOptions& options) : map_(map), options_(options), files_(map.files) {}

    void read(const std::filesystem::path& path);

private:
    // read_map.cpp
    void read_map(const Element& root);
    void read_layers(const Element& parent, const Layer& group);
    [[nodiscard]] Layer read_layer(const Element& element, const Layer& group);
    void read_tiles(const Element& element, Layer& layer);
    void read_chunk(const Element& data, const Element& holder, const Element& sized, Layer& layer);
    void lift_moving_tiles(Layer& layer);
    void number_objects();

    // read_traits.cpp
    void read_classes();
    /// `class_name` is given, because which attribute holds it depends on the tag.
    [[nodiscard]] Traits read_traits(const Element& element, std::string class_name,
                                     const Traits& base = {}) const;

    // read_tileset.cpp
    [[nodiscard]] TilesetList read_tilesets(const Element& parent);
    [[nodiscard]] const Tileset* read_tileset(const Element& element);
    void read_sheet(const Element& element, const Element& image, Tileset& tileset);
    void read_entry(const Element& element, Tileset& tileset);
    [[nodiscard]] std::size_t read_picture(const Element& image);

    // read_object.cpp
    [[nodiscard]] std::vector<Object> read_objects(const Element& group, const TilesetList& list);
    [[nodiscard]] Object read_object(const Element& element, const TilesetList& list);
    [[nodiscard]] const Object& read_template(const Element& instance);

    Map& map_;
    const MapOptions& options_;
    SourceFiles files_;
    /// By `identity_of`, so that each file is read once.
    std::map<std::filesystem::path, const Tileset*> tilesets_;
    std::map<std::filesystem::path, Object> templates_;
    std::map<std::pair<std::filesystem::path, std::string>, std::size_t> pictures_;
    Tally objects_{limits::map_objects, "objects in a map"};
    Tally tile_kinds_{limits::map_tile_kinds, "different tiles in a map's layers"};
    /// Refuses early what would be refused once its shapes were made.
    Tally points_{limits::map_points, "points in a map's shapes"};
    Tally cells_{limits::map_cells, "cells in a map's tile layers"};
};

}  // namespace thud::files::tiled
