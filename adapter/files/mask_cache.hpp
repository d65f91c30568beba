#pragma once

#include <filesystem>
#include <map>
#include <utility>

#include <thud/pixel_mask.hpp>

#include "masks/bit_grid.hpp"

namespace thud::files {

/// The pixels of a whole PNG that have at least this alpha. Throws as `load_mask` does.
[[nodiscard]] detail::BitGrid read_sheet(const std::filesystem::path& png, int threshold);

/// Lets a scene decode each image once, and cut and trace each frame once, however many bodies
/// name them. Every call has the same `y_axis`.
class MaskCache {
public:
    /// As `load_solid_mask`.
    [[nodiscard]] const PixelMask& mask(const std::filesystem::path& png,
                                        const MaskOptions& options);
    /// Of a mask from this cache.
    [[nodiscard]] const Shape& outline(const PixelMask& mask, float tolerance);

private:
    [[nodiscard]] const detail::BitGrid& sheet(const std::filesystem::path& png, int threshold);
    void count_pixels(double count);

    std::map<std::pair<std::filesystem::path, int>, detail::BitGrid> sheets_;
    std::map<std::pair<const detail::BitGrid*, PixelRect>, PixelMask> masks_;
    std::map<std::pair<const PixelMask*, float>, Shape> outlines_;
    std::size_t pixels_ = 0;
};

}  // namespace thud::files
