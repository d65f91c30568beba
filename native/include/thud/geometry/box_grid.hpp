#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <thud/geometry/proxy.hpp>

namespace thud {

/// Boxes sorted into uniform grids, one for each range of sizes, and built afresh in linear time.
/// Neither the world nor a box has a size limit. Results are exact, and are appended.
class BoxGrid {
public:
    /// No box may be empty.
    void build(std::span<const Proxy> proxies);
    void query(const Bounds& region, std::vector<std::uint32_t>& found) const;
    /// Calls `visit(id)` for each box that meets `region`, with no list to allocate.
    template <class Visit>
    void for_each(const Bounds& region, Visit visit) const {
        for_each(region, &visit,
                 [](void* context, std::uint32_t id) { (*static_cast<Visit*>(context))(id); });
    }
    /// Each pair of boxes that meet, once.
    void find_pairs(std::vector<IdPair>& found) const;

private:
    void for_each(const Bounds& region, void* context, void (*visit)(void*, std::uint32_t)) const;

    /// A box belongs to the cell of its lowest corner, and is no larger than a cell.
    struct Level {
        /// Of the lowest corners.
        Bounds corners;
        float cell_size = 0;
        double cells_per_pixel = 0;
        /// A cell's bucket is `(row * stride + column) & bucket_mask`. Where the cells far
        /// outnumber the boxes, distant cells share a bucket.
        std::uint32_t stride = 0;
        std::uint32_t bucket_mask = 0;
        /// Bucket `i` holds `sorted[starts[i]]` up to `sorted[starts[i + 1]]`.
        std::vector<std::uint32_t> starts;
        std::vector<Proxy> sorted;

        void lay_out(std::size_t count);
        void fill(std::span<const Proxy> proxies, float size_limit);
        [[nodiscard]] std::uint32_t column_of(double x) const;
        [[nodiscard]] std::uint32_t row_of(double y) const;
        [[nodiscard]] std::uint32_t bucket_of(const Bounds& bounds) const;
        template <class Visit>
        void for_buckets(std::uint32_t first, std::uint32_t count, Visit&& visit) const;
        template <class Visit>
        void query(const Bounds& region, Visit&& visit) const;
        void find_pairs(std::vector<IdPair>& found) const;
    };

    /// Levels past `level_count_` are kept for their storage.
    std::vector<Level> levels_;
    std::size_t level_count_ = 0;
    std::vector<Proxy> oversized_;
};

}  // namespace thud
