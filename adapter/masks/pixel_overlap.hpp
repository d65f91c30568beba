#pragma once

#include <span>

#include "masks/mask_data.hpp"

// Overlap tests in a mask's own columns and rows. None allocates or takes a square root.
namespace thud::detail {

/// The part of the mask's extent that `region` meets or touches, once `to_pixels` has mapped it.
[[nodiscard]] PixelBlock block_under(const MaskData& mask, const Bounds& region,
                                     const PixelMap& to_pixels);

/// `core` is a point, a segment or a convex polygon. Touching is not overlap, but the line between
/// two solid pixels is inside the mask.
[[nodiscard]] bool overlaps_core(const MaskData& mask, std::span<const Vec2> core,
                                 const PixelMap& to_pixels);

/// Compares a word of pixels at a time if `b_to_a` is only a shift.
[[nodiscard]] bool masks_overlap(const MaskData& a, const MaskData& b, const PixelMap& b_to_a);

}  // namespace thud::detail
