#pragma once

#include <thud/backend/backend.hpp>

namespace thud {

/// The backend on Chipmunk2D 7.
[[nodiscard]] Backend chipmunk_backend();

}  // namespace thud
