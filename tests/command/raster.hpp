#pragma once

#include <cairo.h>

#include <cstring>
#include <filesystem>
#include <memory>
#include <vector>

#include "support/support.hpp"

namespace thud::test {

inline constexpr std::uint32_t pure_red = 0xFF0000;
inline constexpr std::uint32_t pure_blue = 0x0000FF;

/// A decoded picture.
struct Raster {
    int width = 0;
    /// 0xAARRGGBB, top row first.
    std::vector<std::uint32_t> pixels;

    [[nodiscard]] int height() const { return static_cast<int>(pixels.size()) / width; }

    /// Where it has exactly this colour.
    [[nodiscard]] std::vector<Vec2> find(std::uint32_t rgb) const {
        std::vector<Vec2> found;
        const std::uint32_t* pixel = pixels.data();
        for (int y = 0, rows = height(); y < rows; ++y) {
            for (int x = 0; x < width; ++x) {
                if ((*pixel++ & 0xFFFFFFU) != rgb) continue;
                found.push_back({static_cast<float>(x), static_cast<float>(y)});
            }
        }
        return found;
    }

    [[nodiscard]] Bounds extent_of(std::uint32_t rgb) const {
        Bounds extent = Bounds::empty();
        for (const Vec2 pixel : find(rgb)) extent = merged(extent, pixel);
        return extent;
    }
};

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

inline Raster read_png(const std::filesystem::path& png) {
    const Surface surface(cairo_image_surface_create_from_png(png.c_str()), cairo_surface_destroy);
    if (cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS) {
        throw std::runtime_error("cannot read " + png.string());
    }
    Raster raster{cairo_image_surface_get_width(surface.get()), {}};
    raster.pixels.resize(static_cast<std::size_t>(raster.width) *
                         cairo_image_surface_get_height(surface.get()));
    std::memcpy(raster.pixels.data(), cairo_image_surface_get_data(surface.get()),
                raster.pixels.size() * sizeof(std::uint32_t));
    return raster;
}

/// The colours must be premultiplied by their alpha.
inline void write_png(Raster raster, const std::filesystem::path& png) {
    const Surface surface(cairo_image_surface_create_for_data(
                              reinterpret_cast<unsigned char*>(raster.pixels.data()),
                              CAIRO_FORMAT_ARGB32, raster.width, raster.height(), raster.width * 4),
                          cairo_surface_destroy);
    ASSERT_EQ(cairo_surface_write_to_png(surface.get(), png.c_str()), CAIRO_STATUS_SUCCESS);
}

}  // namespace thud::test
