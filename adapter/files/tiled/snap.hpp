#pragma once

#include "model.hpp"

namespace thud::files::tiled {

/// Does what `MapOptions::snap` asks for, to one of a tile's shapes.
void snap_to_edges(Object& shape, Vec2 tile_size, float reach);

}  // namespace thud::files::tiled
