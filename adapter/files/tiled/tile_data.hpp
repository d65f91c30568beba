#pragma once

#include <cstdint>
#include <vector>

#include "element.hpp"

namespace thud::files::tiled {

/// A tile's number in a map, with its flips in the top four bits.
using Gid = std::uint32_t;

inline constexpr Gid flip_x_bit = 0x80000000;
inline constexpr Gid flip_y_bit = 0x40000000;
inline constexpr Gid swap_bit = 0x20000000;
/// The fourth bit turns hexagonal tiles, and may be left over in any map.
inline constexpr Gid last_gid = 0x0FFFFFFF;

/// 0 if there is none. Some tools write a flipped tile's as a negative number.
[[nodiscard]] Gid gid_of(const Element& element);

/// Exactly `count` of them, from the tag `data` itself or from one of its chunks.
[[nodiscard]] std::vector<Gid> read_gids(const Element& data, const Element& holder,
                                         std::size_t count);
/// The same for the `intGridCsv` of an LDtk layer, whose values have no flips.
[[nodiscard]] std::vector<Gid> read_int_grid_values(const Element& array, std::size_t count);

}  // namespace thud::files::tiled
