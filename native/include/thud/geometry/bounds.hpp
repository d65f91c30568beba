#pragma once

#include <limits>

#include <thud/geometry/pose.hpp>

namespace thud {

/// An upright bounding box, from its lowest x and y to its highest.
struct Bounds {
    Vec2 min{};
    Vec2 max{};

    /// Holds no point and meets nothing; the start value for `merged`.
    static constexpr Bounds empty() {
        constexpr float huge = (std::numeric_limits<float>::max)();
        return {{huge, huge}, {-huge, -huge}};
    }

    static constexpr Bounds around(Vec2 center, Vec2 half_size) {
        return {center - half_size, center + half_size};
    }

    [[nodiscard]] constexpr bool is_empty() const { return min.x > max.x; }
    [[nodiscard]] constexpr Vec2 size() const { return max - min; }
    [[nodiscard]] constexpr Vec2 center() const { return (min + max) * 0.5F; }

    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

inline namespace THUD_MATH {

/// True also for boxes that only touch, so that a broad phase misses nothing.
constexpr bool meet(const Bounds& a, const Bounds& b) {
    // One comparison rather than four: their outcomes are too random to predict.
    const Vec2 room = min_each(a.max - b.min, b.max - a.min);
    return detail::lesser(room.x, room.y) >= 0;
}

constexpr bool contains(const Bounds& outer, const Bounds& inner) {
    const Vec2 room = min_each(inner.min - outer.min, outer.max - inner.max);
    return detail::lesser(room.x, room.y) >= 0;
}

constexpr Bounds merged(const Bounds& a, const Bounds& b) {
    return {min_each(a.min, b.min), max_each(a.max, b.max)};
}

constexpr Bounds merged(const Bounds& bounds, Vec2 point) {
    return merged(bounds, Bounds{point, point});
}

constexpr Bounds grown(const Bounds& bounds, float margin) {
    return {bounds.min - Vec2{margin, margin}, bounds.max + Vec2{margin, margin}};
}

constexpr Bounds shifted(const Bounds& bounds, Vec2 offset) {
    return {bounds.min + offset, bounds.max + offset};
}

/// Everything that `bounds` covers while it moves by `travel`.
constexpr Bounds swept(const Bounds& bounds, Vec2 travel) {
    return {bounds.min + min_each(travel, {}), bounds.max + max_each(travel, {})};
}

/// Half the size of the upright box around a turned box.
constexpr Vec2 turned_half_size(Vec2 half_size, Rotation rotation) {
    const Vec2 turn = abs_each({rotation.cos, rotation.sin});
    return {dot(turn, half_size), turn.y * half_size.x + turn.x * half_size.y};
}

/// The upright box around `local` placed at `pose`. `local` must not be empty.
constexpr Bounds to_world(const Pose& pose, const Bounds& local) {
    return Bounds::around(to_world(pose, local.center()),
                          turned_half_size(local.size() * 0.5F, pose.rotation));
}

}  // namespace THUD_MATH

}  // namespace thud
