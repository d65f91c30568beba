// Vectors, turns and poses, one in each lane. Each function rounds as its scalar namesake does.
// Highway includes this once for each target, hence the unusual guard.
#if defined(THUD_WIDE_GEOMETRY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_WIDE_GEOMETRY_INL
#undef THUD_WIDE_GEOMETRY_INL
#else
#define THUD_WIDE_GEOMETRY_INL
#endif

#include <cstring>

#include "engine/wide_bodies-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {

using Which = hn::Mask<Floats>;

struct WideVec2 {
    Wide x;
    Wide y;
};

struct WideRotation {
    Wide cos;
    Wide sin;
};

struct WidePose {
    WideVec2 position;
    WideRotation rotation;
};

HWY_INLINE WideVec2 operator+(const WideVec2& a, const WideVec2& b) {
    return {a.x + b.x, a.y + b.y};
}
HWY_INLINE WideVec2 operator-(const WideVec2& a, const WideVec2& b) {
    return {a.x - b.x, a.y - b.y};
}
HWY_INLINE WideVec2 operator-(const WideVec2& v) {
    return {hn::Neg(v.x), hn::Neg(v.y)};
}
HWY_INLINE WideVec2 operator*(const WideVec2& v, Wide factor) {
    return {v.x * factor, v.y * factor};
}
HWY_INLINE WideVec2 operator/(const WideVec2& v, Wide divisor) {
    return {v.x / divisor, v.y / divisor};
}

HWY_INLINE Wide dot(const WideVec2& a, const WideVec2& b) {
    return a.x * b.x + a.y * b.y;
}
HWY_INLINE Wide cross(const WideVec2& a, const WideVec2& b) {
    return a.x * b.y - a.y * b.x;
}
HWY_INLINE WideVec2 perpendicular(const WideVec2& v) {
    return {hn::Neg(v.y), v.x};
}
HWY_INLINE Wide length_squared(const WideVec2& v) {
    return dot(v, v);
}
HWY_INLINE Wide max_norm(const WideVec2& v) {
    return hn::Max(hn::Abs(v.x), hn::Abs(v.y));
}
HWY_INLINE Wide sum_norm(const WideVec2& v) {
    return hn::Abs(v.x) + hn::Abs(v.y);
}
HWY_INLINE WideVec2 lerp(const WideVec2& from, const WideVec2& to, Wide fraction) {
    return from + (to - from) * fraction;
}
HWY_INLINE Wide clamped(Wide value, Wide low, Wide high) {
    return hn::Min(hn::Max(value, low), high);
}
HWY_INLINE Wide at_least_zero(Wide value) {
    return hn::Max(value, hn::Zero(Floats{}));
}

HWY_INLINE WideVec2 rotate(const WideRotation& r, const WideVec2& v) {
    return {r.cos * v.x - r.sin * v.y, r.sin * v.x + r.cos * v.y};
}
HWY_INLINE WideVec2 unrotate(const WideRotation& r, const WideVec2& v) {
    return {r.cos * v.x + r.sin * v.y, r.cos * v.y - r.sin * v.x};
}
HWY_INLINE WideVec2 to_world(const WidePose& pose, const WideVec2& local) {
    return pose.position + rotate(pose.rotation, local);
}
HWY_INLINE WideVec2 to_local(const WidePose& pose, const WideVec2& world) {
    return unrotate(pose.rotation, world - pose.position);
}
HWY_INLINE WidePose inverse(const WidePose& pose) {
    return {to_local(pose, {splat(0), splat(0)}), {pose.rotation.cos, hn::Neg(pose.rotation.sin)}};
}

/// `chosen` in the lanes of `which`, and `other` in the rest.
HWY_INLINE Wide choose(Which which, Wide chosen, Wide other) {
    return hn::IfThenElse(which, chosen, other);
}
HWY_INLINE WideVec2 choose(Which which, const WideVec2& chosen, const WideVec2& other) {
    return {choose(which, chosen.x, other.x), choose(which, chosen.y, other.y)};
}
HWY_INLINE WidePose choose(Which which, const WidePose& chosen, const WidePose& other) {
    return {choose(which, chosen.position, other.position),
            {choose(which, chosen.rotation.cos, other.rotation.cos),
             choose(which, chosen.rotation.sin, other.rotation.sin)}};
}

HWY_INLINE Which both(Which first, Which second) {
    return hn::And(first, second);
}
HWY_INLINE Which either(Which first, Which second) {
    return hn::Or(first, second);
}
HWY_INLINE Which except(Which which, Which left_out) {
    return hn::AndNot(left_out, which);
}
HWY_INLINE Which no_lanes() {
    return hn::FirstN(Floats{}, 0);
}

HWY_INLINE WideVec2 nearest_on_segment(const WideVec2& a, const WideVec2& b,
                                       const WideVec2& point) {
    const WideVec2 along = b - a;
    const Wide reach = dot(point - a, along);
    const Wide whole = length_squared(along);
    return choose(reach <= splat(0), a, choose(reach >= whole, b, a + along * (reach / whole)));
}

/// Four floats that follow each other in each of a vector's worth of items.
using Quad = std::array<Wide, 4>;

#if HWY_TARGET == HWY_SCALAR

template <class Item>
HWY_INLINE Quad load_quads(const Item* const* items, std::size_t offset) {
    std::array<float, 4> floats{};
    std::memcpy(floats.data(), reinterpret_cast<const std::byte*>(*items) + offset, sizeof floats);
    return {splat(floats[0]), splat(floats[1]), splat(floats[2]), splat(floats[3])};
}

#else

template <class Tag, class Item>
HWY_INLINE hn::Vec<Tag> load_every_fourth_quad(Tag tag, const Item* const* items,
                                               std::size_t offset) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::LoadU(tag, reinterpret_cast<const float*>(
                                  reinterpret_cast<const std::byte*>(*items) + offset));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_every_fourth_quad(half, items + hn::MaxLanes(half), offset),
                           load_every_fourth_quad(half, items, offset));
    }
}

/// `offset` is in bytes.
template <class Item>
HWY_INLINE Quad load_quads(const Item* const* items, std::size_t offset) {
    const Floats tag;
    const Wide first = load_every_fourth_quad(tag, items, offset);
    const Wide second = load_every_fourth_quad(tag, items + 1, offset);
    const Wide third = load_every_fourth_quad(tag, items + 2, offset);
    const Wide fourth = load_every_fourth_quad(tag, items + 3, offset);
    const Wide front_low = hn::InterleaveLower(tag, first, second);
    const Wide front_high = hn::InterleaveLower(tag, third, fourth);
    const Wide back_low = hn::InterleaveUpper(tag, first, second);
    const Wide back_high = hn::InterleaveUpper(tag, third, fourth);
    return {lower_pairs(front_low, front_high), upper_pairs(front_low, front_high),
            lower_pairs(back_low, back_high), upper_pairs(back_low, back_high)};
}

#endif

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
