#pragma once

#include <vector>

#include "camera.hpp"

namespace thud::command {

/// A closed path in picture pixels.
using Outline = std::vector<Vec2>;

/// The edge of `piece` at `pose`, cut off a little outside the picture, since cairo's fixed-point
/// coordinates overflow on a vast shape. Points and segments get enough width to be seen.
[[nodiscard]] Outline outline_of(const Convex& piece, const Pose& pose, const Camera& camera);

}  // namespace thud::command
