#pragma once

#include <cstdint>

namespace thud {

/// What a dragged body does to the dynamic bodies in its way. Other bodies always stop it.
enum class DragMode : std::uint8_t {
    /// It shoves them along, until they are stopped themselves.
    push,
    /// They stop it, as a wall would.
    block,
};

/// What a body does when it is let go.
enum class Release : std::uint8_t {
    /// It goes on at the speed that it was being dragged.
    thrown,
    /// It starts from rest.
    dropped,
};

}  // namespace thud
