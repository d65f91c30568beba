// Each test here does the arithmetic of its twin in overlaps.hpp, so that the two round alike.

#include <thud/geometry/shape_batch.hpp>

#include <utility>

#include "geometry/wide_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/shape_batch.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thud::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Wide = hn::Vec<Floats>;
using Mask = hn::Mask<Floats>;

/// A vector's worth of shapes within a block.
struct Lanes {
    const BatchColumn* columns;
    std::size_t first;

    HWY_INLINE Wide operator[](std::size_t field) const {
        return hn::Load(Floats{}, &columns[field].values[first]);
    }
};

struct Circles {
    Wide x, y, radius;

    HWY_INLINE static Circles load(Lanes at) { return {at[0], at[1], at[2]}; }
};

struct Rects {
    Wide x, y, width, height;

    HWY_INLINE static Rects load(Lanes at) { return {at[0], at[1], at[2], at[3]}; }
};

struct RotatedRects {
    Wide x, y, width, height, cos, sin;

    HWY_INLINE static RotatedRects load(Lanes at) {
        return {at[0], at[1], at[2], at[3], at[4], at[5]};
    }
};

HWY_INLINE Wide half(Wide value) {
    return value * hn::Set(Floats{}, 0.5F);
}

HWY_INLINE Mask overlap(const Circles& a, const Circles& b) {
    const Wide x = b.x - a.x;
    const Wide y = b.y - a.y;
    const Wide radius = a.radius + b.radius;
    return x * x + y * y < radius * radius;
}

// `x` and `y` are how far a circle's centre is beyond a box's sides; negative between them.
HWY_INLINE Mask reaches_box(Wide x, Wide y, Wide radius) {
    const Wide zero = hn::Zero(Floats{});
    const Wide gap_x = hn::Max(x, zero);
    const Wide gap_y = hn::Max(y, zero);
    return hn::Or(gap_x * gap_x + gap_y * gap_y < radius * radius, hn::Max(x, y) < zero);
}

HWY_INLINE Wide beyond(Wide start, Wide size, Wide point) {
    const Wide end = start + size;
    return hn::Max(hn::Min(start, end) - point, point - hn::Max(start, end));
}

HWY_INLINE Mask overlap(const Rects& rect, const Circles& circle) {
    return reaches_box(beyond(rect.x, rect.width, circle.x), beyond(rect.y, rect.height, circle.y),
                       circle.radius);
}

HWY_INLINE Mask spans_overlap(Wide start_a, Wide size_a, Wide start_b, Wide size_b) {
    const Wide end_a = start_a + size_a;
    const Wide end_b = start_b + size_b;
    return hn::And(hn::Min(start_b, end_b) < hn::Max(start_a, end_a),
                   hn::Min(start_a, end_a) < hn::Max(start_b, end_b));
}

HWY_INLINE Mask overlap(const Rects& a, const Rects& b) {
    return hn::And(spans_overlap(a.x, a.width, b.x, b.width),
                   spans_overlap(a.y, a.height, b.y, b.height));
}

// How far the offset `x`, `y` from a rectangle's centre is beyond each pair of its sides.
struct Beyond {
    Wide across, down;
};

HWY_INLINE Beyond beyond(const RotatedRects& rect, Wide x, Wide y) {
    return {hn::Abs(rect.cos * x + rect.sin * y) - half(hn::Abs(rect.width)),
            hn::Abs(rect.cos * y - rect.sin * x) - half(hn::Abs(rect.height))};
}

HWY_INLINE Mask overlap(const RotatedRects& rect, const Circles& circle) {
    const Beyond gap = beyond(rect, circle.x - rect.x, circle.y - rect.y);
    return reaches_box(gap.across, gap.down, circle.radius);
}

// `cos` and `sin` are the magnitudes of those of the turn between the two.
HWY_INLINE Mask reaches_across(const RotatedRects& rect, const RotatedRects& other, Wide x, Wide y,
                               Wide cos, Wide sin) {
    const Beyond gap = beyond(rect, x, y);
    const Wide half_width = half(hn::Abs(other.width));
    const Wide half_height = half(hn::Abs(other.height));
    return hn::And(gap.across < cos * half_width + sin * half_height,
                   gap.down < sin * half_width + cos * half_height);
}

HWY_INLINE Mask overlap(const RotatedRects& a, const RotatedRects& b) {
    const Wide x = b.x - a.x;
    const Wide y = b.y - a.y;
    const Wide cos = hn::Abs(a.cos * b.cos + a.sin * b.sin);
    const Wide sin = hn::Abs(a.cos * b.sin - a.sin * b.cos);
    return hn::And(reaches_across(a, b, x, y, cos, sin), reaches_across(b, a, x, y, cos, sin));
}

HWY_INLINE Mask overlap(const RotatedRects& a, const Rects& b) {
    return overlap(a, RotatedRects{b.x + half(b.width), b.y + half(b.height), b.width, b.height,
                                   hn::Set(Floats{}, 1), hn::Zero(Floats{})});
}

template <class A, class B>
HWY_NOINLINE std::size_t test_blocks(BatchSide a, BatchSide b, std::span<std::uint32_t> words) {
    std::size_t count = 0;
    for (std::uint32_t& word : words) {
        std::uint32_t bits = 0;
        for (std::size_t lane = 0; lane < batch_block; lane += hn::Lanes(Floats{})) {
            const Mask hit = overlap(A::load({a.columns, lane}), B::load({b.columns, lane}));
            std::array<std::uint8_t, 8> bytes{};
            hn::StoreMaskBits(Floats{}, hit, bytes.data());
            bits |= (bytes[0] | std::uint32_t{bytes[1]} << 8U) << lane;
        }
        word = bits;
        count += hwy::PopCount(bits);
        a.columns += a.stride;
        b.columns += b.stride;
    }
    return count;
}

// `a` does not rank below `b`. Returns how many bits it set.
std::size_t test_on_target(const BatchSide& a, const BatchSide& b, std::span<std::uint32_t> words) {
    if (a.rank == simple_rank<Circle>) return test_blocks<Circles, Circles>(a, b, words);
    if (a.rank == simple_rank<Rect>) {
        return b.rank == simple_rank<Circle> ? test_blocks<Rects, Circles>(a, b, words)
                                             : test_blocks<Rects, Rects>(a, b, words);
    }
    if (b.rank == simple_rank<Circle>) return test_blocks<RotatedRects, Circles>(a, b, words);
    return b.rank == simple_rank<Rect> ? test_blocks<RotatedRects, Rects>(a, b, words)
                                       : test_blocks<RotatedRects, RotatedRects>(a, b, words);
}

}  // namespace
}  // namespace thud::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::detail {

HWY_EXPORT(test_on_target);

void BatchAccess::test(BatchSide a, BatchSide b, std::size_t size, BatchHits& hits) {
    if (a.rank < b.rank) std::swap(a, b);
    hits.words_.resize((size + batch_block - 1) / batch_block);
    hits.size_ = size;
    hits.count_ = HWY_DYNAMIC_DISPATCH(test_on_target)(a, b, hits.words_);
    if (size % batch_block == 0) return;
    // The last block was tested whole.
    const std::uint32_t past_end = hits.words_.back() & ~0U << size % batch_block;
    hits.words_.back() ^= past_end;
    hits.count_ -= static_cast<std::size_t>(std::popcount(past_end));
}

}  // namespace thud::detail
#endif
