#include "sync/fitting.hpp"

#include "support/checks.hpp"

namespace thud::detail {
namespace {

float at_least(float value, float least) {
    return std::copysign(std::max(std::abs(value), least), value);
}

Shape parallelogram(Vec2 across, float height, float thinnest) {
    const float width = at_least(across.x, thinnest);
    height = at_least(height, thinnest);
    if (across.y == 0) return Shape::box(abs_each({width, height}));
    return Shape::box({1, 1}).transformed({{width, across.y}, {0, height}});
}

}  // namespace

Shape fitted_shape(Fit fit, const Picture& picture, float thinnest) {
    if (fit == Fit::none) return {};
    const auto& [size, to_body] = picture;
    if (size.x < 0 || size.y < 0) refuse("the sprite's size", "zero or more", size);

    const Vec2 across = to_body.x_axis * size.x;
    const Vec2 down = to_body.y_axis * size.y;
    if (fit == Fit::rectangle || fit == Fit::upright_box) {
        return parallelogram(across, down.y, thinnest).moved(to_body.origin);
    }
    const float longest_side = std::max({length(across), length(down), limits::min_size});
    const float diameter = fit == Fit::enclosing_circle
                               ? std::max(length(across + down), length(across - down))
                               : std::abs(cross(across, down)) / longest_side;
    return Shape::circle(std::max(diameter, thinnest) / 2).moved(to_body.origin);
}

Shape placed_shape(const Shape& given, const Picture& picture, float thinnest) {
    const Bounds bounds = given.bounds();
    const Vec2 reach = merged(bounds, Vec2{}).size();
    Affine map = picture.to_body;
    map.x_axis.x = at_least(map.x_axis.x, thinnest / std::max(reach.x, thinnest));
    map.y_axis.y = at_least(map.y_axis.y, thinnest / std::max(reach.y, thinnest));
    try {
        return given.transformed(map);
    } catch (const Error&) {
        // A shape's fine detail can shrink below the limits before the whole of it does.
        if (std::min(std::abs(map.x_axis.x), std::abs(map.y_axis.y)) >= 1) throw;
        const Picture box{bounds.size(), map * Affine::moving(bounds.center())};
        return fitted_shape(Fit::rectangle, box, thinnest);
    }
}

bool alike(const Affine& a, const Affine& b) {
    const auto close = [](Vec2 u, Vec2 v) { return max_norm(u - v) <= 4e-6F * max_norm(u); };
    return close(a.x_axis, b.x_axis) && close(a.y_axis, b.y_axis) && close(a.origin, b.origin);
}

}  // namespace thud::detail
