#pragma once

#include <vector>

#include "masks/bit_grid.hpp"

namespace thud::detail {

/// Outlines are in whole eighths of a pixel, so that tests of sidedness are exact.
inline constexpr int traced_units = 8;

struct TracedPoint {
    int x = 0;
    int y = 0;
};

using TracedRing = std::vector<TracedPoint>;

/// The corners of each 8-connected island and 4-connected hole. No two edges touch.
[[nodiscard]] std::vector<TracedRing> trace_rings(const BitGrid& bits);

[[nodiscard]] bool is_hole(const TracedRing& ring);

/// Drops corners that are within `tolerance` pixels of what is left. Each ring keeps its bounds,
/// stays clear of itself and the others, and encloses the same rings as before.
[[nodiscard]] std::vector<TracedRing> simplified(const std::vector<TracedRing>& rings,
                                                 float tolerance);

}  // namespace thud::detail
