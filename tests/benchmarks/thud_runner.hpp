#pragma once

#include <thud/backend/backend.hpp>
#include <thud/shape.hpp>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {

/// In pixels.
[[nodiscard]] Shape shape_of(const SceneBody& body);

/// Runs scenes as a game would: with the backend's default tuning, a sprite for each body, and a
/// `SpriteSync` that polls them all.
[[nodiscard]] Runner thud_runner(const Backend& backend);

}  // namespace thud::benchmark
