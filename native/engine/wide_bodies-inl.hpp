// Moves solver bodies between memory and vectors. Highway includes this once for each target, hence
// the unusual guard.
#if defined(THUD_WIDE_BODIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_WIDE_BODIES_INL
#undef THUD_WIDE_BODIES_INL
#else
#define THUD_WIDE_BODIES_INL
#endif

#include <hwy/highway.h>

#include "engine/contact_lanes.hpp"
#include "engine/solver_bodies.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, block_lanes>;
using Wide = hn::Vec<Floats>;

struct WideSpatial {
    Wide x;
    Wide y;
    Wide angular;
};

/// The motion of both bodies of each constraint.
struct WidePair {
    WideSpatial a;
    WideSpatial b;
};

HWY_INLINE Wide splat(float value) {
    return hn::Set(Floats{}, value);
}

HWY_INLINE bool any_of(hn::Mask<Floats> mask) {
    return !hn::AllFalse(Floats{}, mask);
}

HWY_INLINE WideSpatial repeated(const Spatial& body) {
    return {splat(body.linear.x), splat(body.linear.y), splat(body.angular)};
}

HWY_INLINE Spatial first_of(const WideSpatial& wide) {
    return {{hn::GetLane(wide.x), hn::GetLane(wide.y)}, hn::GetLane(wide.angular)};
}

/// One bit for each lane.
HWY_INLINE unsigned bits_of(hn::Mask<Floats> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Floats{}, mask, bits.data());
    return bits[0] | unsigned{bits[1]} << 8U;
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE WideSpatial load_bodies_at(const Spatial* solver_bodies, const SlotOffset* slots) {
    return repeated(slots->in(solver_bodies));
}

HWY_INLINE void store_bodies_at(const WideSpatial& wide, Spatial* solver_bodies,
                                const SlotOffset* slots) {
    slots->in(solver_bodies) = first_of(wide);
}

#else

// Whole bodies are loaded and then transposed, which is several times faster than a gather
// instruction. Each 128-bit part of the vector takes every fourth body.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_every_fourth(Tag tag, const Spatial* solver_bodies,
                                          const SlotOffset* slots) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::Load(tag, &slots->in(solver_bodies).linear.x);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_every_fourth(half, solver_bodies, slots + hn::MaxLanes(half)),
                           load_every_fourth(half, solver_bodies, slots));
    }
}

template <class Tag>
HWY_INLINE void store_every_fourth(Tag tag, hn::Vec<Tag> parts, Spatial* solver_bodies,
                                   const SlotOffset* slots) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        hn::Store(parts, tag, &slots->in(solver_bodies).linear.x);
    } else {
        const hn::Half<Tag> half;
        store_every_fourth(half, hn::LowerHalf(half, parts), solver_bodies, slots);
        store_every_fourth(half, hn::UpperHalf(half, parts), solver_bodies,
                           slots + hn::MaxLanes(half));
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

HWY_INLINE WideSpatial load_bodies_at(const Spatial* solver_bodies, const SlotOffset* slots) {
    const Floats tag;
    const Wide first = load_every_fourth(tag, solver_bodies, slots);
    const Wide second = load_every_fourth(tag, solver_bodies, slots + 1);
    const Wide third = load_every_fourth(tag, solver_bodies, slots + 2);
    const Wide fourth = load_every_fourth(tag, solver_bodies, slots + 3);
    const Wide linear_low = hn::InterleaveLower(tag, first, second);
    const Wide linear_high = hn::InterleaveLower(tag, third, fourth);
    return {lower_pairs(linear_low, linear_high), upper_pairs(linear_low, linear_high),
            lower_pairs(hn::InterleaveUpper(tag, first, second),
                        hn::InterleaveUpper(tag, third, fourth))};
}

HWY_INLINE void store_bodies_at(const WideSpatial& wide, Spatial* solver_bodies,
                                const SlotOffset* slots) {
    const Floats tag;
    const Wide linear_low = hn::InterleaveLower(tag, wide.x, wide.y);
    const Wide linear_high = hn::InterleaveUpper(tag, wide.x, wide.y);
    const Wide angular_low = hn::InterleaveLower(tag, wide.angular, hn::Zero(tag));
    const Wide angular_high = hn::InterleaveUpper(tag, wide.angular, hn::Zero(tag));
    store_every_fourth(tag, lower_pairs(linear_low, angular_low), solver_bodies, slots);
    store_every_fourth(tag, upper_pairs(linear_low, angular_low), solver_bodies, slots + 1);
    store_every_fourth(tag, lower_pairs(linear_high, angular_high), solver_bodies, slots + 2);
    store_every_fourth(tag, upper_pairs(linear_high, angular_high), solver_bodies, slots + 3);
}

#endif

// Few vectors need it, so one copy serves every pass. It is `inline` only since this is a header.
inline HWY_NOINLINE void store_chosen(Wide x, Wide y, Wide angular, unsigned chosen,
                                      Spatial* solver_bodies, const SlotOffset* slots) {
    static constexpr std::array<SlotOffset, block_lanes> in_order{0, 1, 2,  3,  4,  5,  6,  7,
                                                                  8, 9, 10, 11, 12, 13, 14, 15};
    alignas(64) std::array<std::byte, block_lanes * sizeof(Spatial)> storage;
    auto* const bodies = reinterpret_cast<Spatial*>(storage.data());
    store_bodies_at({x, y, angular}, bodies, in_order.data());
    for (unsigned rest = chosen; rest != 0; rest &= rest - 1) {
        const std::size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero32(rest);
        slots[lane].in(solver_bodies) = bodies[lane];
    }
}

// Other slots are shared within a colour, and so perhaps with another thread.
HWY_INLINE void store_dynamic(const WideSpatial& wide, Wide inverse_mass, Spatial* solver_bodies,
                              const SlotOffset* slots) {
    const auto dynamic = inverse_mass > splat(0);
    if (HWY_LIKELY(hn::AllTrue(Floats{}, dynamic)))
        return store_bodies_at(wide, solver_bodies, slots);
    if (hn::AllFalse(Floats{}, dynamic)) return;
    store_chosen(wide.x, wide.y, wide.angular, bits_of(dynamic), solver_bodies, slots);
}

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
