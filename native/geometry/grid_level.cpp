#include <thud/geometry/grid_level.hpp>

#include <array>
#include <bit>

#include "geometry/wide_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/grid_level.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thud::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, GridLevel::max_lanes>;

/// `box` meets the box `first + i` for each bit `i` of `lanes`.
struct Hit {
    std::uint32_t box;
    std::uint32_t first;
    std::uint32_t lanes;
};

HWY_NOINLINE void append_pairs(const GridLevel& level, const Hit* hit, const Hit* end,
                               std::vector<IdPair>& found) {
    for (; hit != end; ++hit) {
        for (std::uint32_t lanes = hit->lanes; lanes != 0; lanes &= lanes - 1) {
            found.push_back({level.ids[hit->box], level.ids[hit->first + std::countr_zero(lanes)]});
        }
    }
}

// How many neighbours a box has, and whether it meets one, are too random to branch on. So it tests
// a whole vector of them, and always writes a hit, which the next overwrites if it is empty.
void find_pairs_on_target(const GridLevel& level, std::vector<IdPair>& found) {
    const Floats floats;
    const auto lane_count = static_cast<std::uint32_t>(hn::Lanes(floats));
    const GridCells cells = level.cells;
    const std::uint32_t* starts = level.starts.data();
    const float* min_x = level.min_x.data();
    const float* min_y = level.min_y.data();
    const float* max_x = level.max_x.data();
    const float* max_y = level.max_y.data();
    std::array<Hit, 128> hits{};
    Hit* next_hit = hits.data();

    for (std::uint32_t box = 0, count = level.size(); box < count; ++box) {
        const auto left = hn::Set(floats, min_x[box]);
        const auto top = hn::Set(floats, min_y[box]);
        const auto right = hn::Set(floats, max_x[box]);
        const auto bottom = hn::Set(floats, max_y[box]);
        const auto test_range = [&](std::uint32_t first, std::uint32_t end) HWY_ATTR {
            do {
                const auto across = hn::And(hn::LoadU(floats, min_x + first) <= right,
                                            left <= hn::LoadU(floats, max_x + first));
                const auto down = hn::And(hn::LoadU(floats, min_y + first) <= bottom,
                                          top <= hn::LoadU(floats, max_y + first));
                std::array<std::uint8_t, 8> bits{};
                hn::StoreMaskBits(floats, hn::And(across, down), bits.data());
                const std::uint32_t lanes =
                    bits[0] & ((1U << std::min(end - first, lane_count)) - 1);
                *next_hit = {box, first, lanes};
                next_hit += static_cast<std::ptrdiff_t>(lanes != 0);
                if (next_hit == &hits.back()) {
                    append_pairs(level, hits.data(), next_hit, found);
                    next_hit = hits.data();
                }
                first += lane_count;
            } while (HWY_UNLIKELY(first < end));
        };

        // Each box looks only forward: along its own row, and at three cells of the next.
        const std::uint32_t bucket = cells.bucket_of({min_x[box], min_y[box]});
        const std::uint32_t below = (bucket + cells.stride - 1) & cells.bucket_mask;
        if (HWY_LIKELY(std::max(bucket, below + 1) < cells.bucket_mask)) {
            test_range(box + 1, starts[bucket + 2]);
            test_range(starts[below], starts[below + 3]);
            continue;
        }
        // The buckets wrap round.
        test_range(box + 1, starts[bucket + 1]);
        for (const std::uint32_t other : {bucket + 1, below, below + 1, below + 2}) {
            test_range(starts[other & cells.bucket_mask], starts[(other & cells.bucket_mask) + 1]);
        }
    }
    append_pairs(level, hits.data(), next_hit, found);
}

}  // namespace
}  // namespace thud::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::detail {

HWY_EXPORT(find_pairs_on_target);

void GridLevel::find_pairs(std::vector<IdPair>& found) const {
    HWY_DYNAMIC_DISPATCH(find_pairs_on_target)(*this, found);
}

}  // namespace thud::detail
#endif
