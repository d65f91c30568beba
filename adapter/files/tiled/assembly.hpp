#pragma once

#include <map>
#include <span>
#include <utility>

#include "model.hpp"
#include "source_files.hpp"

namespace thud::files::tiled {

/// A `Map` that is being filled, and the rules that hold whichever editor made it.
class Assembly {
public:
    /// Both must outlive it.
    Assembly(Map& target, const MapOptions& given)
        : map(target), options(given), files(target.files) {}

    /// Works out what the properties set, and warns of those that cannot be used.
    [[nodiscard]] Traits traits_from(const MapProperties& own, std::string class_name,
                                     const Traits& base = {});
    /// Gives a layer what comes from its group, its class and the options.
    void inherit(Layer& layer, const Layer& group) const;
    void add_layer(Layer layer);
    /// Adds a level, and returns the group that holds its layers.
    Layer add_level(const std::string& name, const Traits& traits, const Bounds& bounds,
                    const Origin& origin);
    /// A chunk of a layer, with no tiles yet.
    [[nodiscard]] Chunk make_chunk(const Layer& layer, Cell first, int columns, int rows,
                                   const Origin& origin);
    /// `color_key` is hexadecimal, or empty.
    [[nodiscard]] std::size_t add_picture(const std::filesystem::path& path,
                                          const std::string& color_key, const Origin& origin);
    /// Looks a tile up, and warns if its tileset no longer has it.
    [[nodiscard]] std::optional<TileUse> find_tile(const TilesetList& list, Gid gid,
                                                   const Origin& origin);
    /// A crate that is painted as a tile has to move on its own, so it becomes a tile object.
    void lift_moving_tiles(Layer& layer);
    [[nodiscard]] bool moves_alone(const Layer& layer, const TileUse& tile) const;

    /// Which of the levels `options.levels` asks for. Each comes with the names that it answers to.
    [[nodiscard]] std::vector<bool> choose_levels(std::span<const std::vector<std::string>> names,
                                                  const Origin& origin);
    /// Once every layer is there.
    void finish(const Origin& origin);

    Map& map;
    const MapOptions& options;
    SourceFiles files;
    Tally objects{limits::map_objects, "objects in a map"};
    /// The layers that any level may have, if that is known without reading it.
    std::optional<std::set<std::string, std::less<>>> defined_layers;

private:
    [[nodiscard]] bool may_be_left_out(std::string_view layer_name) const;
    void check_layer_names(const Origin& origin);
    void check_class_names(const Origin& origin);
    void number_objects(std::span<Layer> layers);

    std::vector<std::string> levels_left_out_;
    std::map<std::pair<std::filesystem::path, std::string>, std::size_t> pictures_;
    Tally tile_kinds_{limits::map_tile_kinds, "different tiles in a map's layers"};
    Tally cells_{limits::map_cells, "cells in a map's tile layers"};
};

}  // namespace thud::files::tiled
