#pragma once

#include <map>

#include "assembly.hpp"
#include "property_types.hpp"

namespace thud::files::tiled {

/// Fills a `Map` from Tiled's files. It holds the rules of the format that are not geometry.
class Reader {
public:
    /// It must outlive the reader.
    explicit Reader(Assembly& assembly)
        : assembly_(assembly),
          map_(assembly.map),
          options_(assembly.options),
          files_(assembly.files) {}

    /// Reads the classes and enums of the options, before anything that may use them.
    void read_classes();
    void read_map(const Element& root);
    void read_world(const Element& root);

private:
    // read_map.cpp
    /// What a map's tag says about all its layers. Returns its size, unless it is infinite.
    std::optional<Vec2> read_grid(const Element& root, Layer& top);
    /// Returns the map's rectangle, or the one around its chunks.
    Bounds read_contents(const Element& root, Layer top);
    void read_layers(const Element& parent, const Layer& group);
    [[nodiscard]] Layer read_layer(const Element& element, const Layer& group);
    void read_tiles(const Element& element, Layer& layer);
    void read_chunk(const Element& data, const Element& holder, const Element& sized, Layer& layer);

    // read_traits.cpp
    /// `class_name` is given, because which attribute holds it depends on the tag.
    [[nodiscard]] Traits read_traits(const Element& element, std::string class_name,
                                     const Traits& base = {});

    // read_tileset.cpp
    [[nodiscard]] TilesetList read_tilesets(const Element& parent);
    [[nodiscard]] const Tileset* read_tileset(const Element& element);
    [[nodiscard]] const Tileset* read_tileset_file(const Element& reference);
    [[nodiscard]] Tileset& add_tileset(const Origin& origin);
    void read_sheet(const Element& element, const Element& image, Tileset& tileset);
    void read_entry(const Element& element, Tileset& tileset);
    [[nodiscard]] std::size_t read_picture(const Element& image);

    // read_object.cpp
    [[nodiscard]] std::vector<Object> read_objects(const Element& group, const TilesetList& list);
    [[nodiscard]] Object read_object(const Element& element, const TilesetList& list);
    [[nodiscard]] const Object& read_template(const Element& instance);

    Assembly& assembly_;
    Map& map_;
    const MapOptions& options_;
    SourceFiles& files_;
    PropertyTypes types_;
    /// Of the map in hand.
    Vec2 cell_size_{};
    /// By `identity_of`, so that each file is read once.
    std::map<std::filesystem::path, const Tileset*> tilesets_;
    std::map<std::filesystem::path, Object> templates_;
    /// Refuses early what would be refused once its shapes were made.
    Tally points_{limits::map_points, "points in a map's shapes"};
};

}  // namespace thud::files::tiled
