#pragma once

#include "../tiled/assembly.hpp"

// LDtk's projects, read into the same `Map` as Tiled's. The format is described at ldtk.io/json.
namespace thud::files::ldtk {

/// `root` must have `defs`. `y_axis` is for the points in fields, which the game gets in the world.
void read_project(const tiled::Element& root, YAxis y_axis, tiled::Assembly& assembly);

}  // namespace thud::files::ldtk
