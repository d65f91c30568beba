#pragma once

#include <thud/backend/backend.hpp>

namespace thud {

/// The backend on Box2D 2.4.
[[nodiscard]] Backend box2d2_backend();

}  // namespace thud
