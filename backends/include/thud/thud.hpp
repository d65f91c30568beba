#pragma once

// Everything a game needs, apart from the toolkit bindings and <thud/compare.hpp>.

#include <thud/detail/standard.hpp>
#ifdef THUD_HAS_CPP20

#include <algorithm>
#include <cmath>

#include <thud/backends.hpp>
#include <thud/debug_draw.hpp>
#include <thud/depenetration.hpp>
#include <thud/geometry/shape_batch.hpp>
#include <thud/keyed_sync.hpp>
#include <thud/limits.hpp>
#include <thud/mover.hpp>
#include <thud/native.hpp>
#include <thud/pair_tests.hpp>
#include <thud/pixel_mask.hpp>
#include <thud/recording.hpp>
#include <thud/sprite_sync.hpp>
#include <thud/tile_grid.hpp>
#include <thud/world.hpp>

#ifdef THUD_HAS_FILES
#include <thud/config_file.hpp>
#include <thud/mask_file.hpp>
#include <thud/png_size.hpp>
#include <thud/scene.hpp>
#include <thud/snapshot_file.hpp>
#include <thud/tiled_map.hpp>
#endif

#endif
