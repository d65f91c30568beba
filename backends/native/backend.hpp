#pragma once

#include <thud/backend/backend.hpp>

namespace thud {

[[nodiscard]] Backend native_backend();

}  // namespace thud
