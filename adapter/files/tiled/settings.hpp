#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model.hpp"

// How properties and classes set up bodies.
namespace thud::files::tiled {

[[nodiscard]] std::vector<std::string> setting_names();
/// Ignores the properties that are the game's own. One with a value that makes no sense for a body
/// is taken for such, with a warning in `map`; if it has the prefix, it fails at its line.
[[nodiscard]] BodySettings read_settings(const MapProperties& properties, std::string_view prefix,
                                         Map& map);

/// `top`, with what it leaves unset taken from `base`.
[[nodiscard]] BodySettings over(BodySettings top, const BodySettings& base);
[[nodiscard]] BodySettings class_settings(const Map& map, std::string_view class_name);
/// Its own, over its class's.
[[nodiscard]] BodySettings settings_of(const Map& map, const Traits& traits);
/// For a tile in a layer, or for an object of that class which shows the tile.
[[nodiscard]] BodySettings tile_settings(const Map& map, const Layer& layer, const TileUse& tile,
                                         std::string_view class_name);
/// Its own, over the defaults of its class.
[[nodiscard]] MapProperties properties_of(const Map& map, const Traits& traits);

/// Whether a tile with no shapes collides as its rectangle.
[[nodiscard]] bool fills_its_box(const BodySettings& settings);
[[nodiscard]] bool moves(const BodySettings& settings);
/// With no shape, at the origin.
[[nodiscard]] BodyDef def_of(const BodySettings& settings);

}  // namespace thud::files::tiled
