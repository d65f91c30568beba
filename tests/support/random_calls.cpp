#include "support/random_calls.hpp"

#include <array>

#include <thud/pixel_mask.hpp>

#include "model/joint_kinds.hpp"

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

BodyPart random_part(Dice& dice) {
    BodyPart part{.name = dice.one_in(2) ? "head" : "feet",
                  .shape = shape_of_kind(dice.below(5)).moved(dice.around(12)),
                  .sensor = dice.one_in(2)};
    if (dice.one_in(3)) part.density = dice.between(0.5F, 3);
    if (dice.one_in(3)) part.friction = dice.between(0, 1);
    // Every body's mask has this bit, so a part never meets what its body would not.
    if (dice.one_in(3)) part.mask = 1;
    return part;
}

ForceField random_field(Dice& dice) {
    return {dice.around(100), dice.between(0, 3), dice.between(0, 2), dice.between(-500, 500),
            dice.between(0, 20)};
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
    JointDef def{.kind = detail::all_joint_kinds.at(dice.below(detail::all_joint_kinds.size())),
                 .body = body,
                 .base = base};
    if (has_length(def.kind)) def.base_anchor = world.position(body) + Vec2{5, -30};
    if (def.kind == JointKind::hinge) def.angle_limits = AngleLimits{degrees(-30), degrees(70)};
    if (def.kind == JointKind::slider) def.travel_limits = TravelLimits{-20, 30};
    if (detail::traits_of(def.kind).spring_is_optional) def.sprung = dice.one_in(3);
    if (detail::traits_of(def.kind).has_ratio) def.ratio = dice.between(0.5F, 2);
    if (def.kind == JointKind::target) def.motor = {.max_torque = 1e7F, .max_force = 1e6F};
    if (dice.one_in(2)) def.break_force = 2e6F;
    def.collide = dice.one_in(3);
    return def;
}

}  // namespace thud::test
