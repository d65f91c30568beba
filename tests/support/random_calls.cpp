#include "support/random_calls.hpp"

#include <array>

#include <thud/pixel_mask.hpp>

namespace thud::test {
namespace {

PixelMask notched_mask() {
    constexpr int side = 20;
    std::vector<std::uint8_t> pixels(std::size_t{4} * side * side, 255);
    for (int y = 0; y < 8; ++y) {
        for (int x = 6; x < 12; ++x) pixels[4 * (y * side + x) + 3] = 0;
    }
    return PixelMask::from_rgba(pixels, side, side);
}

}  // namespace

Shape shape_of_kind(int kind) {
    static const PixelMask mask = notched_mask();
    static const Shape wedge = Shape::polygon({{-12, 8}, {0, -10}, {12, 8}});
    static const std::array<Shape, shape_kinds> shapes{
        Shape::box({24, 20}).rotated(degrees(10)),
        Shape::circle(9).moved({2, 0}),
        Shape::capsule({-8, 0}, {8, 3}, 5),
        wedge,
        Shape::polygon({{-12, -12}, {-4, -12}, {-4, 4}, {12, 4}, {12, 12}, {-12, 12}}),
        Shape::compound({wedge, Shape::circle(6).moved({0, -12})}),
        Shape::chain({{-15, -5}, {0, 5}, {15, -5}}),
        mask,
        mask.shape().scaled({-1.5F, 1}),
        mask.outline().anchored({0, 0}),
        TileGrid::from_rows({"#.", "##"}, {10, 10}).shape().anchored({0.5F, 0.5F}),
        Shape{}};
    return shapes.at(kind);
}

Tile random_tile(Dice& dice) {
    if (dice.one_in(3)) return Tile::shaped(Shape::polygon({{0, 16}, {16, -2}, {16, 16}}));
    return dice.one_in(2) ? Tile::solid() : Tile::empty();
}

BodyDef random_body(Dice& dice) {
    const Motion motion = dice.one_in(5) ? static_cast<Motion>(dice.below(3)) : Motion::dynamic;
    return {
        .motion = motion,
        .shape = shape_of_kind(dice.below(shape_kinds)),
        .position = dice.place(),
        .angle = degrees(dice.between(-180, 180)),
        .velocity = motion == Motion::dynamic ? dice.around(dice.one_in(4) ? 2500 : 50) : Vec2{},
        .restitution = dice.one_in(4) ? 0.5F : 0,
        .sensor = dice.one_in(10),
        .seamless = dice.one_in(2),
        .user = UserData::from_id(dice.below(1000))};
}

JointDef random_joint(Dice& dice, const World& world, BodyId body, BodyId base) {
    JointDef def{.kind = static_cast<JointKind>(dice.below(7)), .body = body, .base = base};
    if (has_length(def.kind)) def.base_anchor = world.position(body) + Vec2{5, -30};
    if (def.kind == JointKind::hinge) def.angle_limits = AngleLimits{degrees(-30), degrees(70)};
    if (def.kind == JointKind::slider) def.travel_limits = TravelLimits{-20, 30};
    if (dice.one_in(2)) def.break_force = 2e6F;
    def.collide = dice.one_in(3);
    return def;
}

void edit_motion(World& world, Dice& dice, BodyId body) {
    const Vec2 near = world.position(body) + dice.around(10);
    // clang-format off
    switch (dice.below(14)) {
        case 0: return world.teleport(body, dice.place());
        case 1: return world.teleport(body, near, degrees(33.3));
        case 2: return world.move_to(body, near);
        case 3: return world.move_to(body, near, degrees(5));
        case 4: return world.set_velocity(body, dice.around(100));
        case 5: return world.set_spin(body, degrees(100));
        case 6: return world.apply_impulse(body, dice.around(5e4F));
        case 7: return world.apply_impulse(body, dice.around(5e4F), near);
        case 8: return world.apply_force(body, dice.around(1e6F));
        case 9: return world.apply_force(body, dice.around(1e6F), near);
        case 10: return world.apply_torque(body, 1e6F);
        case 11: return world.wake(body);
        case 12: return world.drop_through(body);
        default: return world.grab(body, near, static_cast<DragMode>(dice.below(2)));
    }
    // clang-format on
}

void edit_property(World& world, Dice& dice, BodyId body) {
    // clang-format off
    switch (dice.below(14)) {
        case 0: return world.set_motion(body, static_cast<Motion>(dice.below(3)));
        case 1: return world.set_shape(body, shape_of_kind(dice.below(shape_kinds)));
        case 2: return world.set_density(body, dice.between(0.5F, 3));
        case 3: return world.set_friction(body, dice.between(0, 1));
        case 4: return world.set_restitution(body, dice.between(0, 0.8F));
        case 5: return world.set_linear_damping(body, dice.between(0, 2));
        case 6: return world.set_angular_damping(body, dice.between(0, 2));
        case 7: return world.set_gravity_scale(body, dice.between(0, 2));
        case 8: return world.set_fixed_rotation(body, dice.one_in(2));
        case 9: return world.set_sensor(body, dice.one_in(2));
        case 10: return world.set_one_way(body, dice.one_in(2));
        case 11: return world.set_enabled(body, dice.one_in(2));
        case 12: return world.set_filter(body, {.category = 2, .mask = dice.one_in(2) ? 1U : 3U});
        default: return world.set_user(body, UserData::from_id(7));
    }
    // clang-format on
}

}  // namespace thud::test
