#pragma once

#include <span>

#include <thud/config_file.hpp>

#include "value.hpp"

namespace thud::files {

/// Checks the top-level keys of a config or scene, then lays its `[world]` table and
/// `THUD_BACKEND` over `base`.
[[nodiscard]] LayeredConfig read_world(const Value& root, LayeredConfig base,
                                       std::span<const BackendSchema> own_backends);

}  // namespace thud::files
