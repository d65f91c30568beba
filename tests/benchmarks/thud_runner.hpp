#pragma once

#include <thud/backend/backend.hpp>
#include <thud/body.hpp>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {

inline constexpr float pixels_per_meter = 50;

/// `body` in pixels.
[[nodiscard]] BodyDef definition_of(const SceneBody& body);

/// Runs scenes through Thud's public API, with the backend's default tuning.
[[nodiscard]] Runner thud_runner(const Backend& backend);

}  // namespace thud::benchmark
