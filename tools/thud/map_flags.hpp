#pragma once

#include <functional>
#include <vector>

#include <thud/map_options.hpp>

#include "command_line.hpp"

namespace thud::command {

/// What the flags change in the options of each map, in their order.
using MapEdits = std::vector<std::function<void(MapOptions&)>>;

/// `options`, and then a flag for each field of `MapOptions`. Those store into `edits`, which must
/// outlive them.
[[nodiscard]] std::vector<Option> with_map_flags(MapEdits& edits, std::vector<Option> options);

}  // namespace thud::command
