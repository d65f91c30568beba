#pragma once

#include <thud/shape.hpp>

namespace thud::detail {

/// The rectangle of the image that a shape was made from, as it has been moved, turned and scaled.
struct ImageFrame {
    Vec2 half_size{};
    Affine placement{};

    [[nodiscard]] Bounds bounds() const {
        return Bounds::around(placement.origin, abs_each(placement.x_axis) * half_size.x +
                                                    abs_each(placement.y_axis) * half_size.y);
    }
};

/// `shape`, which must not be empty, with anchors that are a fraction of `frame`.
[[nodiscard]] Shape framed(Shape shape, const ImageFrame& frame);

}  // namespace thud::detail
