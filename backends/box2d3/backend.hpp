#pragma once

#include <thud/backend/backend.hpp>

namespace thud {

/// The backend on Box2D 3.1.
[[nodiscard]] Backend box2d3_backend();

}  // namespace thud
