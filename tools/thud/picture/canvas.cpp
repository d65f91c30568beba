#include "canvas.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <numbers>

#include <fmt/format.h>

#include <thud/png_size.hpp>

namespace thud::command {
namespace {

Vec2 size_of(cairo_surface_t* surface) {
    return {static_cast<float>(cairo_image_surface_get_width(surface)),
            static_cast<float>(cairo_image_surface_get_height(surface))};
}

cairo_status_t append_bytes(void* target, const unsigned char* bytes, unsigned size) noexcept {
    try {
        static_cast<std::string*>(target)->append(bytes, bytes + size);
        return CAIRO_STATUS_SUCCESS;
    } catch (const std::bad_alloc&) {
        return CAIRO_STATUS_NO_MEMORY;
    }
}

void check(cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return;
    throw Error(std::string("cannot draw the picture: ") + cairo_status_to_string(status));
}

/// Text that is not UTF-8, such as an old file's name, would make cairo give up on the picture.
std::string drawable(std::string text, cairo_t* context) {
    cairo_glyph_t* glyphs = nullptr;
    int count = 0;
    const cairo_status_t status =
        cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(context), 0, 0, text.c_str(), -1,
                                         &glyphs, &count, nullptr, nullptr, nullptr);
    cairo_glyph_free(glyphs);
    if (status == CAIRO_STATUS_INVALID_STRING) {
        std::ranges::replace_if(
            text, [](unsigned char c) { return c > 0x7F; }, '?');
    }
    return text;
}

cairo_surface_t* decode_png(const std::filesystem::path& path) {
    const Vec2 size = png_size(path);
    if (double{size.x} * size.y > Image::most_pixels) {
        throw Error(fmt::format("the image '{}' has more than the limit of {:.0f} pixels to draw",
                                path.string(), Image::most_pixels));
    }
    return cairo_image_surface_create_from_png(path.c_str());
}

}  // namespace

Image::Image(const std::filesystem::path& path) : surface_(decode_png(path)) {
    if (cairo_surface_status(surface_.get()) != CAIRO_STATUS_SUCCESS) {
        throw Error("the image '" + path.string() + "' is not a readable PNG file");
    }
}

Vec2 Image::size() const {
    return size_of(surface_.get());
}

Image Image::cropped(const PixelRect& region) const {
    const int width = cairo_image_surface_get_width(surface_.get());
    const int height = cairo_image_surface_get_height(surface_.get());
    if (region.width > width - region.x || region.height > height - region.y) {
        throw Error(
            fmt::format("region must be inside the {} by {} image, but is {} by {} at ({}, {})",
                        width, height, region.width, region.height, region.x, region.y));
    }
    Image frame(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, region.width, region.height));
    const std::unique_ptr<cairo_t, CairoDeleter> context(cairo_create(frame.surface_.get()));
    cairo_set_source_surface(context.get(), surface_.get(), -region.x, -region.y);
    cairo_paint(context.get());
    check(cairo_status(context.get()));
    return frame;
}

Image Image::keyed(std::optional<Color> color) const {
    const int width = cairo_image_surface_get_width(surface_.get());
    const int height = cairo_image_surface_get_height(surface_.get());
    Image copy = cropped({0, 0, width, height});
    if (!color) return copy;
    cairo_surface_t* const surface = copy.surface_.get();
    cairo_surface_flush(surface);
    const std::span pixels{reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface)),
                           static_cast<std::size_t>(width) * height};
    std::ranges::replace(pixels, 0xFF000000U | color->red << 16U | color->green << 8U | color->blue,
                         0U);
    cairo_surface_mark_dirty(surface);
    return copy;
}

Canvas::Canvas(int width, int height)
    : surface_(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height)),
      context_(cairo_create(surface_.get())) {
    check(cairo_status(context_.get()));
    cairo_set_line_join(context_.get(), CAIRO_LINE_JOIN_ROUND);
    cairo_select_font_face(context_.get(), "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           CAIRO_FONT_WEIGHT_NORMAL);
    // Text tuned for this machine's screen would have coloured fringes on any other.
    cairo_font_options_t* const options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(context_.get(), options);
    cairo_font_options_destroy(options);
}

Vec2 Canvas::size() const {
    return size_of(surface_.get());
}

void Canvas::fill(std::span<const Outline> outlines, Color color) {
    trace(outlines);
    use(color);
    cairo_fill(context_.get());
}

void Canvas::stroke(std::span<const Outline> outlines, const Pen& pen) {
    constexpr std::array dashes{6.0, 4.0};
    trace(outlines);
    use(pen.color);
    cairo_set_line_width(context_.get(), pen.width);
    cairo_set_dash(context_.get(), dashes.data(), pen.dashed ? int{dashes.size()} : 0, 0);
    cairo_stroke(context_.get());
}

void Canvas::stroke_silhouette(std::span<const Outline> outlines, Pen pen) {
    Bounds area = Bounds::empty();
    for (const Outline& outline : outlines) {
        for (const Vec2 point : outline) area = merged(area, point);
    }
    if (area.is_empty()) return;
    area = grown(area, pen.width + 1);

    // Strokes every outline on a layer of its own, and rubs out all that lies inside them.
    cairo_t* const context = context_.get();
    cairo_save(context);
    cairo_rectangle(context, area.min.x, area.min.y, area.size().x, area.size().y);
    cairo_clip(context);
    cairo_push_group(context);
    pen.width *= 2;
    stroke(outlines, pen);
    cairo_set_operator(context, CAIRO_OPERATOR_CLEAR);
    fill(outlines, pen.color);
    cairo_pop_group_to_source(context);
    cairo_paint(context);
    cairo_restore(context);
}

void Canvas::rectangle(const Bounds& area, Color color) {
    cairo_rectangle(context_.get(), area.min.x, area.min.y, area.size().x, area.size().y);
    use(color);
    cairo_fill(context_.get());
}

void Canvas::line(Vec2 from, Vec2 to, const Pen& pen) {
    cairo_move_to(context_.get(), from.x, from.y);
    cairo_line_to(context_.get(), to.x, to.y);
    stroke({}, pen);
}

void Canvas::dot(Vec2 center, float radius, Color color) {
    cairo_arc(context_.get(), center.x, center.y, radius, 0, 2 * std::numbers::pi);
    use(color);
    cairo_fill(context_.get());
}

void Canvas::image(const Image& image, const Affine& placement, float opacity) {
    const Vec2 size = image.size();
    const Affine map = placement * Affine::scaling({1 / size.x, 1 / size.y});
    // Too small to see, and cairo would give up on the whole picture.
    if (length(map.x_axis) < 1e-3F || length(map.y_axis) < 1e-3F) return;
    const cairo_matrix_t matrix{map.x_axis.x, map.x_axis.y, map.y_axis.x,
                                map.y_axis.y, map.origin.x, map.origin.y};
    // Enlarged pixel art should stay crisp.
    const bool enlarged = length(map.x_axis) >= 2 && length(map.y_axis) >= 2;

    cairo_t* const context = context_.get();
    cairo_save(context);
    cairo_transform(context, &matrix);
    cairo_set_source_surface(context, image.surface_.get(), 0, 0);
    cairo_pattern_set_filter(cairo_get_source(context),
                             enlarged ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_PAD);
    cairo_rectangle(context, 0, 0, size.x, size.y);
    cairo_clip(context);
    cairo_paint_with_alpha(context, opacity);
    cairo_restore(context);
}

void Canvas::tile(const Image& sheet, const Bounds& part, const Affine& placement, float opacity) {
    if (!contains({{}, sheet.size()}, part) || std::min(part.size().x, part.size().y) < 1) return;
    const Vec2 reach = (abs_each(placement.x_axis) + abs_each(placement.y_axis)) / 2;
    if (!meet(Bounds::around(map_point(placement, {0.5F, 0.5F}), reach), {{}, size()})) return;

    // It shares the sheet's pixels, and filtering cannot reach the tiles around it.
    const int stride = cairo_image_surface_get_stride(sheet.surface_.get());
    unsigned char* const corner = cairo_image_surface_get_data(sheet.surface_.get()) +
                                  static_cast<std::ptrdiff_t>(part.min.y) * stride +
                                  static_cast<std::ptrdiff_t>(part.min.x) * 4;
    const Image view(cairo_image_surface_create_for_data(corner, CAIRO_FORMAT_ARGB32,
                                                         static_cast<int>(part.size().x),
                                                         static_cast<int>(part.size().y), stride));
    cairo_set_antialias(context_.get(), CAIRO_ANTIALIAS_NONE);
    image(view, placement, opacity);
    cairo_set_antialias(context_.get(), CAIRO_ANTIALIAS_DEFAULT);
}

void Canvas::text(const std::string& text, Vec2 baseline, float height, Color color) {
    cairo_t* const context = context_.get();
    cairo_set_font_size(context, height);
    cairo_move_to(context, baseline.x, baseline.y);
    use(color);
    cairo_show_text(context, drawable(text, context).c_str());
    cairo_new_path(context);
}

float Canvas::text_width(const std::string& text, float height) {
    cairo_t* const context = context_.get();
    cairo_set_font_size(context, height);
    cairo_text_extents_t extents{};
    cairo_text_extents(context, drawable(text, context).c_str(), &extents);
    return static_cast<float>(extents.x_advance);
}

std::span<const std::uint32_t> Canvas::pixels() const {
    check(cairo_status(context_.get()));
    cairo_surface_t* const surface = surface_.get();
    cairo_surface_flush(surface);
    // Rows of four-byte pixels need no padding.
    return {reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(surface)),
            static_cast<std::size_t>(cairo_image_surface_get_width(surface)) *
                cairo_image_surface_get_height(surface)};
}

std::string Canvas::png() const {
    check(cairo_status(context_.get()));
    std::string bytes;
    check(cairo_surface_write_to_png_stream(surface_.get(), append_bytes, &bytes));
    return bytes;
}

void Canvas::trace(std::span<const Outline> outlines) {
    for (const Outline& outline : outlines) {
        cairo_new_sub_path(context_.get());
        for (const Vec2 point : outline) cairo_line_to(context_.get(), point.x, point.y);
        cairo_close_path(context_.get());
    }
}

void Canvas::use(Color color) {
    cairo_set_source_rgba(context_.get(), color.red / 255.0, color.green / 255.0,
                          color.blue / 255.0, color.alpha / 255.0);
}

}  // namespace thud::command

// Fontconfig, which cairo uses for text, stores its caches as offsets that LeakSanitizer cannot
// follow, and SDL leaves Xlib's copy of a window title that is not ASCII unfreed. A sanitized build
// looks these two up by name, and no other build calls them.
// NOLINTBEGIN(*-identifier-naming)
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libfontconfig\nleak:libX11";
}
extern "C" const char* __lsan_default_options() {
    return "print_suppressions=0";
}
// NOLINTEND(*-identifier-naming)
