#pragma once

#include <thud/backend/backend.hpp>
#include <thud/shape.hpp>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {

/// In pixels.
[[nodiscard]] Shape shape_of(const SceneBody& body);
[[nodiscard]] Shape shape_of(const GameBody& body);

/// Called through `World`, with no sprites.
[[nodiscard]] std::unique_ptr<Game> thud_game(const GameScene& scene, const Backend& backend,
                                              int threads);

/// Runs scenes as a game would: with the backend's default tuning, a sprite for each body, and a
/// `SpriteSync` that polls them all.
[[nodiscard]] Runner thud_runner(const Backend& backend);

}  // namespace thud::benchmark
