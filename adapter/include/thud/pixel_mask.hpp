#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <thud/config.hpp>
#include <thud/optional.hpp>
#include <thud/shape.hpp>

namespace thud {

namespace detail {
class BitGrid;
class MaskData;
}  // namespace detail

/// Whole pixels, from an image's top-left corner.
struct PixelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): Clang 14 mistakes the comparison with zero
    friend constexpr auto operator<=>(const PixelRect&, const PixelRect&) = default;
};

/// Which pixels of an image make a mask.
struct MaskOptions {
    /// A pixel with at least this alpha, from 0 to 255, is solid.
    int threshold = 128;
    /// Bytes from the start of one row to the next; 0 if the rows have no padding.
    std::size_t stride = 0;
    /// One frame of an atlas. Unset, the whole image.
    Optional<PixelRect, int, int, int, int> region{};
    /// The world's. The image's first row is put at the top of the screen.
    YAxis y_axis = YAxis::down;
};

/// One closed line of a mask's outline, in the frame of its shape.
struct OutlineRing {
    /// An island's run in the positive direction (+x toward +y), and a hole's against it.
    std::vector<Vec2> points{};
    bool hole = false;
};

/// The solid pixels of an image, each a unit square, with the image's centre at the origin. Use it
/// wherever a `Shape` is wanted. It never changes, is cheap to copy, and threads may share it.
///
/// A mask with no solid pixel is valid, and meets nothing.
class PixelMask {
public:
    /// The largest mask, in pixels. The atlas that it is cut from may be larger.
    static constexpr int max_side = 16384;
    static constexpr int max_pixels = 8192 * 8192;

    /// Reads four bytes a pixel, the last of them alpha, top row first, and keeps no pointer to
    /// them. Throws `Error` for a null pointer, or a size or an option that is out of range.
    [[nodiscard]] static PixelMask from_rgba(const void* pixels, int width, int height,
                                             const MaskOptions& options = {});
    /// Also throws if there are too few bytes.
    [[nodiscard]] static PixelMask from_rgba(std::span<const std::uint8_t> pixels, int width,
                                             int height, const MaskOptions& options = {});
    /// For the library's image readers.
    PixelMask(detail::BitGrid bits, YAxis y_axis);

    /// In pixels: the region's, if one was given.
    [[nodiscard]] int width() const;
    [[nodiscard]] int height() const;
    /// By column and row of the image, whatever `y_axis` is. False outside it.
    [[nodiscard]] bool solid(int x, int y) const;
    [[nodiscard]] int solid_count() const;

    /// Exact to the pixel however it is turned, scaled or mirrored. Its anchor is a fraction of
    /// the whole image. A solid body of this shape pushes with `outline()`.
    [[nodiscard]] const Shape& shape() const { return shape_; }
    operator Shape() const { return shape_; }  // NOLINT(*-explicit-*): `.shape = mask`

    /// The edge of every island and hole, simplified by up to `tolerance` pixels. No ring is
    /// dropped, crosses another or touches it. Solid pixels that share a corner are one island,
    /// joined by a neck that adds under 0.1 px. Throws `Error` if `tolerance` is negative.
    [[nodiscard]] std::vector<OutlineRing> rings(float tolerance = 1) const;
    /// What those rings enclose. Its anchor too is a fraction of the whole image. Throws as `rings`
    /// does, and for an outline beyond `limits`.
    [[nodiscard]] Shape outline(float tolerance = 1) const;

private:
    std::shared_ptr<const detail::MaskData> data_;
    Shape shape_;
};

}  // namespace thud
