#include "mask_cache.hpp"

#include <thud/mask_file.hpp>
#include <thud/png_size.hpp>

#include "masks/mask_options.hpp"
#include "support/counts.hpp"

namespace thud::files {
namespace {

detail::BitGrid cut(const detail::BitGrid& sheet, const PixelRect& region) {
    detail::BitGrid bits(region.width, region.height);
    for (int y = 0; y < region.height; ++y) {
        for (int x = 0; x < region.width; ++x) {
            if (sheet.at(region.x + x, region.y + y)) bits.set(x, y);
        }
    }
    return bits;
}

}  // namespace

const PixelMask& MaskCache::mask(const std::filesystem::path& png, const MaskOptions& options) {
    // The library's own reader has the best words for what is wrong with a file or a region.
    const auto explained = [&](const auto& call) {
        try {
            return call();
        } catch (const Error&) {
            static_cast<void>(load_solid_mask(png, options));
            throw;
        }
    };
    const Vec2 size = png_size(png);
    const PixelRect region = explained([&] {
        return detail::checked_region(static_cast<int>(size.x), static_cast<int>(size.y), options);
    });
    const detail::BitGrid& bits = sheet(png, options.threshold);
    if (const auto known = masks_.find({&bits, region}); known != masks_.end())
        return known->second;

    count_pixels(1.0 * region.width * region.height);
    const PixelMask mask = explained([&] {
        PixelMask frame(cut(bits, region), options.y_axis);
        if (frame.solid_count() == 0) throw Error("no pixel is solid");
        return frame;
    });
    return masks_.try_emplace({&bits, region}, mask).first->second;
}

const Shape& MaskCache::outline(const PixelMask& mask, float tolerance) {
    const auto known = outlines_.find({&mask, tolerance});
    if (known != outlines_.end()) return known->second;
    count_pixels(1.0 * mask.width() * mask.height());
    return outlines_.try_emplace({&mask, tolerance}, mask.outline(tolerance)).first->second;
}

const detail::BitGrid& MaskCache::sheet(const std::filesystem::path& png, int threshold) {
    const auto known = sheets_.find({png, threshold});
    if (known != sheets_.end()) return known->second;
    const Vec2 size = png_size(png);
    count_pixels(double{size.x} * size.y);
    return sheets_.try_emplace({png, threshold}, read_sheet(png, threshold)).first->second;
}

void MaskCache::count_pixels(double count) {
    pixels_ += static_cast<std::size_t>(count);
    detail::check_count(pixels_, limits::scene_pixels, "pixels in a scene's images and masks");
}

}  // namespace thud::files
