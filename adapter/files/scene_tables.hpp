#pragma once

#include <vector>

#include <thud/scene.hpp>

#include "value.hpp"

// One reader for each kind of table in a scene. Each throws `Error` at the offending line.
namespace thud::files {

/// Placed by its anchor and offset.
[[nodiscard]] Shape read_shape(const Value& table);
[[nodiscard]] Shape read_mask(const Value& table);
[[nodiscard]] Shape read_outline(const Value& table);
[[nodiscard]] Shape read_tiles(const Value& table);
[[nodiscard]] Color read_color(const Value& value);
[[nodiscard]] std::vector<SceneBody> read_bodies(const Value& array);
[[nodiscard]] std::vector<SceneJoint> read_joints(const Value& array,
                                                  const std::vector<SceneBody>& bodies);
[[nodiscard]] std::vector<SceneAction> read_actions(const Value& array,
                                                    const std::vector<SceneBody>& bodies);

}  // namespace thud::files
