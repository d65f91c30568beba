#pragma once

#include <cstddef>

/// A Tiled map that goes past one of these is refused with an `Error`. Each counts the map
/// together with its tilesets and templates.
namespace thud::limits {

inline constexpr std::size_t map_files = 10'000;
inline constexpr std::size_t map_file_bytes = std::size_t{256} << 20U;
/// XML tags and attributes, or JSON values other than the numbers of tile data.
inline constexpr std::size_t map_values = 16'000'000;
/// Tags inside tags, or JSON objects and arrays inside each other.
inline constexpr std::size_t map_nesting = 100;
/// Files that each name the next.
inline constexpr std::size_t map_reference_depth = 16;
/// Of a name or a class.
inline constexpr std::size_t map_name_bytes = 1000;
inline constexpr std::size_t map_layers = 10'000;
inline constexpr std::size_t map_pictures = 100'000;
/// Those in tilesets and templates too.
inline constexpr std::size_t map_objects = 1'000'000;
inline constexpr std::size_t map_polygon_points = 10'000;
/// Of all shapes, counting a template's or a tile's again for each object that uses it.
inline constexpr std::size_t map_points = 4'000'000;
/// Of all tile layers, empty cells too. At four bytes each, this also limits decompression.
inline constexpr std::size_t map_cells = std::size_t{1} << 25U;
/// Different tiles, counted again for each layer and each way that they are flipped.
inline constexpr std::size_t map_tile_kinds = 1'000'000;
/// The convex pieces in all cells; a solid square is one.
inline constexpr std::size_t map_tile_pieces = std::size_t{1} << 24U;
/// The tile grids that the layers become, and the cells of those.
inline constexpr std::size_t map_grids = 10'000;
inline constexpr std::size_t map_grid_cells = std::size_t{1} << 27U;

}  // namespace thud::limits
