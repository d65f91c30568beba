#include "sync/placement.hpp"

#include "support/checks.hpp"

namespace thud::detail {
namespace {

void check_inputs(const SpriteReading& reading, const SpriteLook& look) {
    check_point("the sprite's size", reading.frame.size);
    check_point("the sprite's anchor", reading.frame.center);
    check_finite("the sprite's angle", reading.angle.degrees());
    check_point("the sprite's scale", look.scale);
    check_point("the x_axis of the sprite's parent", look.parent.x_axis);
    check_point("the y_axis of the sprite's parent", look.parent.y_axis);
    if (!look.trim) return;
    check_point("the sprite's trim", look.trim->min);
    check_point("the sprite's trim", look.trim->max);
}

// Rounding must not turn a box into a polygon, or take a mask off its pixel grid.
constexpr float rounding_noise = 1e-6F;

float snapped_to_one(float factor) {
    return std::abs(std::abs(factor) - 1) < rounding_noise ? std::copysign(1.0F, factor) : factor;
}

// Returns the turn in `axes`, and leaves the stretch and shear.
Rotation take_rotation(Affine& axes) {
    const Vec2 down = normalized(axes.y_axis, normalized(perpendicular(axes.x_axis), {0, 1}));
    const Rotation rotation{down.y, -down.x};
    const Vec2 across = unrotate(rotation, axes.x_axis);
    const bool sheared = std::abs(across.y) > rounding_noise * std::abs(across.x);
    axes = {{snapped_to_one(across.x), sheared ? across.y : 0},
            {0, snapped_to_one(length(axes.y_axis))}};
    return rotation;
}

}  // namespace

Placement place(const SpriteReading& reading, const SpriteLook& look) {
    check_inputs(reading, look);
    Placement placement{map_point(look.parent, reading.position), reading.angle};
    check_point("position", placement.position);

    Affine stretch{look.parent.x_axis, look.parent.y_axis};
    if (stretch != Affine{}) {
        stretch = stretch * Affine::placing({{}, reading.angle.rotation()});
        placement.angle = angle_of(take_rotation(stretch));
    }

    const SpriteFrame& frame = reading.frame;
    const Vec2 mirror{look.flip.x ? -1.0F : 1.0F, look.flip.y ? -1.0F : 1.0F};
    const Vec2 trim_offset = look.trim ? look.trim->center() - frame.size * 0.5F : Vec2{};
    placement.picture = {look.trim ? look.trim->size() : frame.size,
                         stretch * Affine::scaling(look.scale) * Affine::moving(frame.center) *
                             Affine::scaling(mirror) * Affine::moving(trim_offset)};
    return placement;
}

Placement made_upright(const Placement& placement) {
    const auto& [size, to_body] = placement.picture;
    const Affine map = Affine::placing({{}, placement.angle.rotation()}) * to_body;
    const Vec2 box = abs_each(map.x_axis) * size.x + abs_each(map.y_axis) * size.y;
    return {placement.position, {}, {box, Affine::moving(map.origin)}};
}

Angle angle_under(const Affine& parent, Rotation rotation) {
    const Vec2 down = map_vector(inverse(parent), rotate(rotation, {0, 1}));
    return angle_of({down.y, -down.x});
}

bool collapsed(const Affine& parent) {
    constexpr float min_stretch = 1e-3F;
    const float longest = std::max(max_norm(parent.x_axis), max_norm(parent.y_axis));
    return std::abs(determinant(parent)) <= min_stretch * longest;
}

}  // namespace thud::detail
