#pragma once

#include <thud/pixel_mask.hpp>

namespace thud::detail {

/// The part of an image of this size that makes the mask. Throws `Error` if it is not inside the
/// image or is too large, or if the threshold is out of range.
[[nodiscard]] PixelRect checked_region(int width, int height, const MaskOptions& options);

}  // namespace thud::detail
