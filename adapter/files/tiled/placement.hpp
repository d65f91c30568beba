#pragma once

#include "model.hpp"

// Where a tile's pixels go. Its shapes and its art both follow these maps, so they cannot part.
namespace thud::files::tiled {

/// In its own pixels.
[[nodiscard]] Vec2 natural_size(const TileUse& tile);
/// As a tile layer draws it.
[[nodiscard]] Vec2 size_in_cell(const TileUse& tile, Vec2 cell_size);
/// An old tile object has no size, and takes its tile's.
[[nodiscard]] Vec2 size_of(const Object& object);

/// From the tile's own pixels to those from the top left of its cell.
[[nodiscard]] Affine tile_in_cell(const TileUse& tile, Vec2 cell_size);
/// From the pixels of the object's tile to the object's own frame.
[[nodiscard]] Affine tile_in_object(const Object& object);
/// From the object's own frame to its layer's, or to its tile's for a collision shape.
[[nodiscard]] Affine object_in_parent(const Object& object);

}  // namespace thud::files::tiled
