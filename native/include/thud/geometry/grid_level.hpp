#pragma once

#include <cstdint>
#include <vector>

#include <thud/geometry/proxy.hpp>

namespace thud::detail {

/// Finds the bucket of a uniform grid that a point is in. Where the cells far outnumber the boxes,
/// distant cells share a bucket.
struct GridCells {
    Vec2 origin{};
    float cells_per_pixel = 0;
    std::uint32_t stride = 0;
    std::uint32_t bucket_mask = 0;

    /// Nothing lies before `origin`.
    [[nodiscard]] std::uint32_t column_of(float x) const {
        return static_cast<std::uint32_t>((x - origin.x) * cells_per_pixel);
    }
    [[nodiscard]] std::uint32_t row_of(float y) const {
        return static_cast<std::uint32_t>((y - origin.y) * cells_per_pixel);
    }
    [[nodiscard]] std::uint32_t bucket_of(Vec2 point) const {
        return (row_of(point.y) * stride + column_of(point.x)) & bucket_mask;
    }
};

/// One grid of a `BoxGrid`. A box belongs to the cell of its lowest corner, and is no larger than
/// a cell.
struct GridLevel {
    /// How many boxes are tested at once, at most.
    static constexpr std::uint32_t max_lanes = 8;

    /// Of the lowest corners.
    Bounds corners;
    float cell_size = 0;
    GridCells cells;
    /// Bucket `i` holds the boxes from `starts[i]` up to `starts[i + 1]`.
    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> ids;
    /// Each has `max_lanes` spare entries at the end.
    std::vector<float> min_x, min_y, max_x, max_y;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ids.size()); }
    [[nodiscard]] Bounds bounds(std::uint32_t box) const {
        return {{min_x[box], min_y[box]}, {max_x[box], max_y[box]}};
    }

    /// Appends each pair of boxes that meet, in an order that is the same on every CPU.
    void find_pairs(std::vector<IdPair>& found) const;
};

}  // namespace thud::detail
