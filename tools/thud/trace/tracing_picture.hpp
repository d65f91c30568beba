#pragma once

#include <span>
#include <string>

#include <thud/pixel_mask.hpp>

#include "../picture/canvas.hpp"

namespace thud::command {

/// The sprite on a chequered ground, with the rings that were traced from it on top.
[[nodiscard]] Canvas tracing_picture(const Image& sprite, std::span<const OutlineRing> rings,
                                     YAxis y_axis, const std::string& caption);

}  // namespace thud::command
