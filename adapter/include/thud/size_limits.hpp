#pragma once

#include <cstddef>

/// How much a world, a shape or a file may hold. More is refused with an `Error`. Numbers are
/// limited in <thud/limits.hpp>, and Tiled maps in <thud/map_limits.hpp>.
namespace thud::limits {

inline constexpr std::size_t bodies = 2'000'000;
inline constexpr std::size_t joints = 2'000'000;
/// Convex pieces, counting a shape again for each body that has it. A tile grid counts as one.
inline constexpr std::size_t world_pieces = 32'000'000;

/// Of a polygon with its holes, a traced outline or a chain.
inline constexpr std::size_t shape_points = 1'000'000;
/// Convex pieces, counting a part again for each time that it is used.
inline constexpr std::size_t compound_pieces = 1'000'000;
inline constexpr std::size_t tile_pieces = 100'000;
/// Compounds and shaped tiles inside each other.
inline constexpr std::size_t shape_nesting = 400;
/// Unbroken stretches of solid pixels, in all the rows of a mask.
inline constexpr std::size_t mask_runs = 2'000'000;
/// The width or height of a PNG that a mask is cut from.
inline constexpr std::size_t png_side = 32'768;

/// These four hold for a config file too.
inline constexpr std::size_t scene_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t scene_values = 32'000'000;
/// Brackets inside each other, and the parts of one dotted key.
inline constexpr std::size_t scene_nesting = 32;
/// The dots in the keys of one table and those near it. The parser is slow with more.
inline constexpr std::size_t scene_dotted_keys = 20'000;
/// Of a scene's different images and of the different masks cut from them.
inline constexpr std::size_t scene_pixels = std::size_t{1} << 31U;
inline constexpr std::size_t scene_maps = 1000;

/// These three hold for a recording too.
inline constexpr std::size_t snapshot_bytes = std::size_t{2} << 30U;
/// Blocks of 16 by 16 cells, in all the different tile grids.
inline constexpr std::size_t snapshot_tile_blocks = std::size_t{1} << 24U;
/// Convex pieces, in all the different shaped tiles.
inline constexpr std::size_t snapshot_tile_pieces = std::size_t{1} << 24U;

}  // namespace thud::limits
