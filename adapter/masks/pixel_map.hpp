#pragma once

#include <thud/geometry/affine.hpp>

namespace thud::detail {

struct PixelPoint {
    double x = 0;
    double y = 0;

    [[nodiscard]] static PixelPoint of(Vec2 v) { return {v.x, v.y}; }
    [[nodiscard]] static PixelPoint corner(int column, int row) {
        return {static_cast<double>(column), static_cast<double>(row)};
    }
    [[nodiscard]] Vec2 rounded() const { return {static_cast<float>(x), static_cast<float>(y)}; }
};

/// An `Affine` in doubles, to or from an image's columns and rows. Floats would blur the line
/// between two pixels of a large or scaled mask.
struct PixelMap {
    PixelPoint x_axis{1, 0};
    PixelPoint y_axis{0, 1};
    PixelPoint origin{};

    [[nodiscard]] static PixelMap of(const Affine& map) {
        return {PixelPoint::of(map.x_axis), PixelPoint::of(map.y_axis), PixelPoint::of(map.origin)};
    }
    [[nodiscard]] static PixelMap of(const Pose& pose) { return of(Affine::placing(pose)); }

    [[nodiscard]] PixelPoint vector(PixelPoint v) const {
        return {x_axis.x * v.x + y_axis.x * v.y, x_axis.y * v.x + y_axis.y * v.y};
    }

    [[nodiscard]] PixelPoint point(PixelPoint p) const {
        const PixelPoint offset = vector(p);
        return {offset.x + origin.x, offset.y + origin.y};
    }

    [[nodiscard]] double determinant() const { return x_axis.x * y_axis.y - x_axis.y * y_axis.x; }

    [[nodiscard]] PixelMap inverse() const {
        const double area = determinant();
        PixelMap result{{y_axis.y / area, -x_axis.y / area}, {-y_axis.x / area, x_axis.x / area}};
        result.origin = result.vector({-origin.x, -origin.y});
        return result;
    }
};

/// `inner` first, then `outer`.
[[nodiscard]] inline PixelMap operator*(const PixelMap& outer, const PixelMap& inner) {
    return {outer.vector(inner.x_axis), outer.vector(inner.y_axis), outer.point(inner.origin)};
}

}  // namespace thud::detail
