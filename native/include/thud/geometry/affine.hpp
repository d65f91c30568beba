#pragma once

#include <thud/geometry/pose.hpp>

namespace thud {

/// Any mix of scaling, mirroring, turning, shearing and moving, given by where it takes the two
/// unit axes and the origin.
struct Affine {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin{};

    static constexpr Affine moving(Vec2 offset) { return {.origin = offset}; }
    static constexpr Affine scaling(Vec2 scale) { return {{scale.x, 0}, {0, scale.y}, {}}; }
    static constexpr Affine placing(const Pose& pose) {
        return {rotate(pose.rotation, {1, 0}), rotate(pose.rotation, {0, 1}), pose.position};
    }

    friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

inline namespace THUD_MATH {

constexpr Vec2 map_vector(const Affine& map, Vec2 v) {
    return map.x_axis * v.x + map.y_axis * v.y;
}
constexpr Vec2 map_point(const Affine& map, Vec2 p) {
    return map_vector(map, p) + map.origin;
}

/// The factor on areas; negative when the map mirrors.
constexpr float determinant(const Affine& map) {
    return cross(map.x_axis, map.y_axis);
}

/// `inner` first, then `outer`.
constexpr Affine operator*(const Affine& outer, const Affine& inner) {
    return {map_vector(outer, inner.x_axis), map_vector(outer, inner.y_axis),
            map_point(outer, inner.origin)};
}

/// The determinant must not be zero.
constexpr Affine inverse(const Affine& map) {
    const float area = determinant(map);
    Affine result{
        Vec2{map.y_axis.y, -map.x_axis.y} / area, Vec2{-map.y_axis.x, map.x_axis.x} / area, {}};
    result.origin = -map_vector(result, map.origin);
    return result;
}

}  // namespace THUD_MATH

}  // namespace thud
