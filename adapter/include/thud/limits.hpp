#pragma once

#include <cstddef>

/// Input beyond these is refused with an `Error`.
namespace thud::limits {

// Numbers

/// Positions and sizes, in pixels. A body that moves past it is disabled where it last was.
inline constexpr float coordinate = 4e6F;
/// The smallest radius, side or length of a shape, in pixels.
inline constexpr float min_size = 0.01F;
/// In px/s, along each axis. A simulated body that goes faster is slowed to it.
inline constexpr float speed = 1e6F;
/// In radians a second. A simulated body that spins faster is slowed to it.
inline constexpr float spin = 1e4F;
/// Gravity, and force divided by mass, in px/s².
inline constexpr float acceleration = 1e8F;
inline constexpr float min_density = 1e-6F;
inline constexpr float max_density = 1e6F;
/// Friction, damping and gravity scale.
inline constexpr float coefficient = 1e4F;
/// A mass that is given, and an impulse that breaks a body.
inline constexpr float min_mass = 1e-6F;
inline constexpr float max_mass = 1e18F;
inline constexpr float impulse = 1e24F;
/// How many times more or less inertia a body may be given than its shapes would have.
inline constexpr float inertia_factor = 1e3F;

// A world

inline constexpr std::size_t bodies = 2'000'000;
inline constexpr std::size_t joints = 2'000'000;
inline constexpr std::size_t body_parts = 255;
/// Convex pieces, counting a shape again for each body that has it. A tile grid counts as one.
inline constexpr std::size_t world_pieces = 32'000'000;

// A shape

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

// A scene file. The first four hold for a config file too.

inline constexpr std::size_t scene_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t scene_values = 32'000'000;
/// Brackets inside each other, and the parts of one dotted key.
inline constexpr std::size_t scene_nesting = 32;
/// The dots in the keys of one table and those near it. The parser is slow with more.
inline constexpr std::size_t scene_dotted_keys = 20'000;
/// Of a scene's different images and of the different masks cut from them.
inline constexpr std::size_t scene_pixels = std::size_t{1} << 31U;
inline constexpr std::size_t scene_maps = 1000;

// A snapshot or a recording

inline constexpr std::size_t snapshot_bytes = std::size_t{2} << 30U;
/// Blocks of 16 by 16 cells, in all the different tile grids.
inline constexpr std::size_t snapshot_tile_blocks = std::size_t{1} << 24U;
/// Convex pieces, in all the different shaped tiles.
inline constexpr std::size_t snapshot_tile_pieces = std::size_t{1} << 24U;

// A Tiled map, a Tiled world or an LDtk project, together with the files that it names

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
/// Each level of a world or a project counts as one more.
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
/// LDtk's placed tiles, and the parts that entities and backgrounds are drawn in.
inline constexpr std::size_t map_sprites = 4'000'000;
/// LDtk's tags, on the tiles of all tilesets and on each placed entity.
inline constexpr std::size_t map_tags = 1'000'000;
/// Different tiles with tags or data that LDtk has stacked in one cell of one layer.
inline constexpr std::size_t map_tile_stack = 64;
/// The counts in the braces of one of a Tiled world's patterns, multiplied with its length.
inline constexpr std::size_t map_pattern_size = 2000;
/// Warnings after these are only counted.
inline constexpr std::size_t map_warnings = 100;

}  // namespace thud::limits
