#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include <thud/pixel_mask.hpp>

#include "masks/bit_grid.hpp"
#include "masks/pixel_map.hpp"

namespace thud::detail {

/// A stretch of solid pixels in one row. The same stretch in the rows from `top` up to `bottom`
/// makes one rectangle with it.
struct PixelRun {
    std::uint16_t left = 0;
    std::uint16_t right = 0;
    std::uint16_t top = 0;
    std::uint16_t bottom = 0;

    [[nodiscard]] PixelBlock block() const { return {{left, right}, {top, bottom}}; }
};

/// Of the solid pixels, in columns and rows.
struct PixelMoments {
    int count = 0;
    std::size_t rectangles = 0;
    PixelPoint center{};
    /// Second moments about the centre.
    double xx = 0;
    double xy = 0;
    double yy = 0;
};

/// What every moved, turned or scaled copy of a mask shares.
class MaskData {
public:
    MaskData(BitGrid bits, YAxis y_axis);

    [[nodiscard]] const BitGrid& bits() const { return bits_; }
    /// From columns and rows to the frame of `PixelMask::shape`.
    [[nodiscard]] const Affine& centering() const { return centering_; }
    /// The least block that holds every solid pixel.
    [[nodiscard]] const PixelBlock& extent() const { return extent_; }
    /// The corners of the solid pixels' convex hull.
    [[nodiscard]] std::span<const PixelPoint> hull() const { return hull_; }
    [[nodiscard]] const PixelMoments& moments() const { return moments_; }

    /// The runs of `row`, which must exist, that have a pixel in `columns`.
    [[nodiscard]] std::span<const PixelRun> runs(int row, PixelRange columns) const {
        const std::span<const PixelRun> all = runs(row);
        const auto first = std::ranges::upper_bound(all, columns.begin, {}, &PixelRun::right);
        return {first,
                std::ranges::lower_bound(first, all.end(), columns.end, {}, &PixelRun::left)};
    }

    /// Calls `visit(rectangle)` once for each merged rectangle that has a pixel in `block`, until
    /// it returns true, and returns whether it did. `block` must be inside the image.
    template <class Visit>
    bool any_rectangle(const PixelBlock& block, const Visit& visit) const {
        if (block.empty()) return false;
        for (int row = block.rows.begin; row < block.rows.end; ++row) {
            for (const PixelRun& run : runs(row, block.columns)) {
                const bool is_new = row == block.rows.begin || row == run.top;
                if (is_new && visit(run.block())) return true;
            }
        }
        return false;
    }

    [[nodiscard]] std::vector<OutlineRing> rings(float tolerance) const;
    /// What the rings enclose. There must be a solid pixel.
    [[nodiscard]] Shape outline(float tolerance) const;
    /// The outline that solid bodies push with, traced on first use.
    [[nodiscard]] const Shape& solid_outline() const;

private:
    [[nodiscard]] std::span<const PixelRun> runs(int row) const {
        return {runs_.begin() + row_starts_[row], runs_.begin() + row_starts_[row + 1]};
    }

    void find_runs();
    void merge_runs();
    void find_hull();
    void find_moments();

    BitGrid bits_;
    Affine centering_;
    std::vector<PixelRun> runs_;
    std::vector<int> row_starts_;
    PixelBlock extent_;
    std::vector<PixelPoint> hull_;
    PixelMoments moments_;
    mutable std::once_flag traced_;
    mutable Shape solid_outline_;
};

}  // namespace thud::detail
