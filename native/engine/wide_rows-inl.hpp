// Moves rows between memory and vectors. Highway includes this once for each target, hence the
// unusual guard.
#if defined(THUD_WIDE_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_WIDE_ROWS_INL
#undef THUD_WIDE_ROWS_INL
#else
#define THUD_WIDE_ROWS_INL
#endif

#include <hwy/highway.h>

#include "engine/contact_lanes.hpp"
#include "engine/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, block_lanes>;
using Wide = hn::Vec<Floats>;

struct WideRow {
    Wide x;
    Wide y;
    Wide angular;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE WideRow load_rows(const Row* rows, const std::uint32_t* indices) {
    const Row& row = rows[*indices];
    return {hn::Set(Floats{}, row.linear.x), hn::Set(Floats{}, row.linear.y),
            hn::Set(Floats{}, row.angular)};
}

HWY_INLINE void store_rows(const WideRow& wide, Row* rows, const std::uint32_t* indices) {
    rows[*indices] = {{hn::GetLane(wide.x), hn::GetLane(wide.y)}, hn::GetLane(wide.angular)};
}

#else

// Whole rows are loaded and then transposed, which is several times faster than a gather
// instruction. Each 128-bit part of the vector takes every fourth row.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_every_fourth(Tag tag, const Row* rows, const std::uint32_t* indices) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::Load(tag, &rows[*indices].linear.x);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_every_fourth(half, rows, indices + hn::MaxLanes(half)),
                           load_every_fourth(half, rows, indices));
    }
}

template <class Tag>
HWY_INLINE void store_every_fourth(Tag tag, hn::Vec<Tag> parts, Row* rows,
                                   const std::uint32_t* indices) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        hn::Store(parts, tag, &rows[*indices].linear.x);
    } else {
        const hn::Half<Tag> half;
        store_every_fourth(half, hn::LowerHalf(half, parts), rows, indices);
        store_every_fourth(half, hn::UpperHalf(half, parts), rows, indices + hn::MaxLanes(half));
    }
}

HWY_INLINE Wide lower_pairs(Wide a, Wide b) {
    const hn::Repartition<std::uint64_t, Floats> pairs;
    return hn::BitCast(Floats{},
                       hn::InterleaveLower(pairs, hn::BitCast(pairs, a), hn::BitCast(pairs, b)));
}

HWY_INLINE Wide upper_pairs(Wide a, Wide b) {
    const hn::Repartition<std::uint64_t, Floats> pairs;
    return hn::BitCast(Floats{},
                       hn::InterleaveUpper(pairs, hn::BitCast(pairs, a), hn::BitCast(pairs, b)));
}

HWY_INLINE WideRow load_rows(const Row* rows, const std::uint32_t* indices) {
    const Floats tag;
    const Wide first = load_every_fourth(tag, rows, indices);
    const Wide second = load_every_fourth(tag, rows, indices + 1);
    const Wide third = load_every_fourth(tag, rows, indices + 2);
    const Wide fourth = load_every_fourth(tag, rows, indices + 3);
    const Wide linear_low = hn::InterleaveLower(tag, first, second);
    const Wide linear_high = hn::InterleaveLower(tag, third, fourth);
    return {lower_pairs(linear_low, linear_high), upper_pairs(linear_low, linear_high),
            lower_pairs(hn::InterleaveUpper(tag, first, second),
                        hn::InterleaveUpper(tag, third, fourth))};
}

HWY_INLINE void store_rows(const WideRow& wide, Row* rows, const std::uint32_t* indices) {
    const Floats tag;
    const Wide linear_low = hn::InterleaveLower(tag, wide.x, wide.y);
    const Wide linear_high = hn::InterleaveUpper(tag, wide.x, wide.y);
    const Wide angular_low = hn::InterleaveLower(tag, wide.angular, hn::Zero(tag));
    const Wide angular_high = hn::InterleaveUpper(tag, wide.angular, hn::Zero(tag));
    store_every_fourth(tag, lower_pairs(linear_low, angular_low), rows, indices);
    store_every_fourth(tag, upper_pairs(linear_low, angular_low), rows, indices + 1);
    store_every_fourth(tag, lower_pairs(linear_high, angular_high), rows, indices + 2);
    store_every_fourth(tag, upper_pairs(linear_high, angular_high), rows, indices + 3);
}

#endif

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
