#include <thud/pixel_mask.hpp>

#include <limits>
#include <string>
#include <utility>

#include <thud/error.hpp>

#include "masks/image_frame.hpp"
#include "masks/mask_geometry.hpp"
#include "masks/mask_options.hpp"
#include "support/checks.hpp"

namespace thud {
namespace {

constexpr std::size_t rgba_bytes = 4;

std::string size_text(int width, int height) {
    return std::to_string(width) + " by " + std::to_string(height);
}

std::size_t checked_stride(int width, int height, const MaskOptions& options) {
    const std::size_t row_bytes = static_cast<std::size_t>(width) * rgba_bytes;
    const std::size_t stride = options.stride == 0 ? row_bytes : options.stride;
    if (stride < row_bytes) {
        throw Error("stride counts bytes, so it must be at least " + std::to_string(row_bytes) +
                    " for " + std::to_string(width) + " pixels, but is " + std::to_string(stride));
    }
    // A negative pitch arrives as a huge number.
    if (stride > static_cast<std::size_t>(std::numeric_limits<std::ptrdiff_t>::max() / height)) {
        throw Error("stride must not be negative or larger than memory, but is " +
                    std::to_string(static_cast<std::ptrdiff_t>(stride)));
    }
    return stride;
}

void check_tolerance(float tolerance) {
    detail::check_range("tolerance", tolerance, 0, PixelMask::max_side);
}

}  // namespace

PixelRect detail::checked_region(int width, int height, const MaskOptions& options) {
    check_range("threshold", options.threshold, 0, 255);
    if (width < 1 || height < 1) {
        throw Error("an image's size must be at least 1 by 1, but is " + size_text(width, height));
    }
    const PixelRect region = options.region.value_or(PixelRect{0, 0, width, height});
    if (region.x < 0 || region.y < 0 || region.width < 1 || region.height < 1 ||
        region.width > width - region.x || region.height > height - region.y) {
        throw Error("region must be one or more pixels inside the " + size_text(width, height) +
                    " image, but is " + size_text(region.width, region.height) + " at (" +
                    std::to_string(region.x) + ", " + std::to_string(region.y) + ")");
    }
    if (std::max(region.width, region.height) > PixelMask::max_side ||
        region.width * region.height > PixelMask::max_pixels) {
        throw Error("a mask's size must be at most " + std::to_string(PixelMask::max_side) +
                    " pixels a side and " + std::to_string(PixelMask::max_pixels) +
                    " in all, but is " + size_text(region.width, region.height));
    }
    return region;
}

PixelMask PixelMask::from_rgba(const void* pixels, int width, int height,
                               const MaskOptions& options) {
    const PixelRect region = detail::checked_region(width, height, options);
    const std::size_t stride = checked_stride(width, height, options);
    if (pixels == nullptr) throw Error("pixels must not be null");

    detail::BitGrid bits(region.width, region.height);
    for (int y = 0; y < region.height; ++y) {
        const std::uint8_t* row = static_cast<const std::uint8_t*>(pixels) +
                                  (region.y + y) * stride + region.x * rgba_bytes;
        for (int x = 0; x < region.width; ++x) {
            if (row[x * rgba_bytes + 3] >= options.threshold) bits.set(x, y);
        }
    }
    return {std::move(bits), options.y_axis};
}

PixelMask PixelMask::from_rgba(std::span<const std::uint8_t> pixels, int width, int height,
                               const MaskOptions& options) {
    static_cast<void>(detail::checked_region(width, height, options));
    const std::size_t needed =
        (height - 1) * checked_stride(width, height, options) + width * rgba_bytes;
    if (pixels.size() < needed) {
        throw Error("pixels must hold " + std::to_string(needed) + " bytes for a " +
                    size_text(width, height) + " image, but holds " +
                    std::to_string(pixels.size()));
    }
    return from_rgba(pixels.data(), width, height, options);
}

PixelMask::PixelMask(detail::BitGrid bits, YAxis y_axis)
    : data_(std::make_shared<detail::MaskData>(std::move(bits), y_axis)),
      shape_(detail::mask_shape(data_)) {}

int PixelMask::width() const {
    return data_->bits().width();
}

int PixelMask::height() const {
    return data_->bits().height();
}

bool PixelMask::solid(int x, int y) const {
    return data_->bits().at(x, y);
}

int PixelMask::solid_count() const {
    return data_->moments().count;
}

std::vector<OutlineRing> PixelMask::rings(float tolerance) const {
    check_tolerance(tolerance);
    return data_->rings(tolerance);
}

Shape PixelMask::outline(float tolerance) const {
    check_tolerance(tolerance);
    // Not `Shape{}`, which a sprite sync would take to mean the sprite's whole rectangle.
    if (solid_count() == 0) return shape_;
    return detail::framed(data_->outline(tolerance), {abs_each(data_->centering().origin)});
}

}  // namespace thud
