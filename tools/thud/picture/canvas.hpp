#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <cairo.h>

#include <thud/scene.hpp>

#include "outline.hpp"

namespace thud::command {

struct CairoDeleter {
    void operator()(cairo_t* context) const { cairo_destroy(context); }
    void operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }
};

class Image {
public:
    /// In one image, and in all of a scene's, at four bytes each.
    static constexpr double most_pixels = 8192.0 * 16384;

    /// Throws `Error` unless the file is a readable PNG of at most `most_pixels`.
    explicit Image(const std::filesystem::path& path);

    [[nodiscard]] Vec2 size() const;
    /// One frame of a sheet. Throws `Error` unless `region` is inside the image.
    [[nodiscard]] Image cropped(const PixelRect& region) const;
    /// A copy with eight bits of alpha, in which that colour is transparent.
    [[nodiscard]] Image keyed(std::optional<Color> color) const;

private:
    friend class Canvas;

    explicit Image(cairo_surface_t* surface) : surface_(surface) {}

    std::unique_ptr<cairo_surface_t, CairoDeleter> surface_;
};

struct Pen {
    Color color{};
    float width = 1;
    bool dashed = false;
};

/// An opaque picture and the few antialiased marks that we draw on it, in its own pixels.
class Canvas {
public:
    Canvas(int width, int height);

    [[nodiscard]] Vec2 size() const;

    void fill(std::span<const Outline> outlines, Color color);
    void stroke(std::span<const Outline> outlines, const Pen& pen);
    /// A line just outside what the outlines cover together, with none between them.
    void stroke_silhouette(std::span<const Outline> outlines, Pen pen);
    void rectangle(const Bounds& area, Color color);
    void line(Vec2 from, Vec2 to, const Pen& pen);
    void dot(Vec2 center, float radius, Color color);
    /// `placement` takes the unit square, which is the whole image, to the picture.
    void image(const Image& image, const Affine& placement, float opacity);
    /// The same for a part of a `keyed` sheet, with hard edges so that no line shows between tiles.
    /// Draws nothing unless the part is inside the sheet.
    void tile(const Image& sheet, const Bounds& part, const Affine& placement, float opacity);
    void text(const std::string& text, Vec2 baseline, float height, Color color);
    [[nodiscard]] float text_width(const std::string& text, float height);

    /// 0x..RRGGBB, top row first. Valid until the next mark.
    [[nodiscard]] std::span<const std::uint32_t> pixels() const;
    /// The bytes of a PNG file.
    [[nodiscard]] std::string png() const;

private:
    void trace(std::span<const Outline> outlines);
    void use(Color color);

    std::unique_ptr<cairo_surface_t, CairoDeleter> surface_;
    std::unique_ptr<cairo_t, CairoDeleter> context_;
};

}  // namespace thud::command
