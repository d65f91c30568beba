#pragma once

// The light header: worlds, shapes and sprite sync on the native backend. Link thud::native, and
// include any other header of thud::core, such as <thud/mover.hpp>, where it is used.

#include <thud/detail/standard.hpp>
#ifdef THUD_HAS_CPP20

// Leaves out the standard headers that the others bring in only because they always have.
#define THUD_LIGHT_HEADERS
#include <thud/sprite_sync.hpp>
#include <thud/world.hpp>
#undef THUD_LIGHT_HEADERS

namespace thud {

/// As `make_world`, but it links no other engine. Throws `Error` for a bad config, and if
/// `config.backend` is not `native`.
[[nodiscard]] World make_native_world(const Config& config = {});

}  // namespace thud

#endif
