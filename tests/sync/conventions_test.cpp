#include <numbers>

#include "sync/sprites.hpp"

namespace thud::test {
namespace {

struct RadianTraits : SpriteTraits<Sprite> {
    static Angle angle(const Sprite& s) { return radians(s.degrees); }
    static void set_angle(Sprite& s, Angle to) { s.degrees = to.radians(); }
};

template <Turn turn>
struct TurningTraits : SpriteTraits<Sprite> {
    static constexpr Turn positive_turn = turn;
};

struct UpwardTraits : SpriteTraits<Sprite> {
    static constexpr YAxis y_axis = YAxis::up;
};

struct PointTraits {
    static Vec2 position(const Vec2& point) { return point; }
    static void set_position(Vec2& point, Vec2 to) { point = to; }
};

Vec2 landing_place(World world, Sprite ground, Sprite crate) {
    SpriteSync<Sprite> sync{world};
    sync.add(ground, {.motion = Motion::fixed});
    sync.add(crate);
    for (int frame = 0; frame < 180; ++frame) sync.advance(1.0 / 60);
    return crate.position;
}

/// The y that the far end of a 100 px arm has when its sprite's angle is 90°.
template <Turn turn>
float tip_after_quarter_turn(World world) {
    Sprite arm{.size = {100, 2}, .anchor = {0, 0.5F}, .degrees = 90};
    SpriteSync<Sprite, TurningTraits<turn>> sync{world};
    const BodyId body = sync.add(arm, {.motion = Motion::kinematic});
    const float tip = to_world(world.pose(body), Vec2{100, 0}).y;

    // The same angle must come back, for the same direction.
    world.teleport(body, {5, 0});
    world.step();
    EXPECT_EQ(arm.writes, 1);
    EXPECT_NEAR(arm.degrees, 90, 0.01);
    return tip;
}

THUD_ON_EVERY_BACKEND(SpriteConventions);

TEST_P(SpriteConventions, ASpriteLandsOnTheFloorWhateverItsAnchor) {
    EXPECT_THAT(
        landing_place(new_world(), floor_sprite(), {.position = {100, 0}, .anchor = {0, 0}}),
        is_near({100, 368}, tolerance().rest));
    EXPECT_THAT(landing_place(new_world(), floor_sprite(), {.position = {116, 16}}),
                is_near({116, 384}, tolerance().rest));
    EXPECT_THAT(
        landing_place(new_world(), floor_sprite(), {.position = {116, 32}, .anchor = {0.5F, 1}}),
        is_near({116, 400}, tolerance().rest));
}

TEST_P(SpriteConventions, ASpriteLandsOnTheFloorWhenYPointsUp) {
    const Sprite ground{.position = {-1000, 0}, .size = {2000, 100}, .anchor = {0, 1}};
    EXPECT_THAT(landing_place(new_world({.y_axis = YAxis::up}), ground, {.position = {116, 384}}),
                is_near({116, 16}, tolerance().rest));
}

TEST_P(SpriteConventions, ASpriteTurnsAboutItsAnchor) {
    World world = weightless_world();
    Sprite plank{.position = {100, 100}, .size = {60, 20}, .anchor = {0, 0}, .degrees = 90};
    SpriteSync<Sprite> sync{world};
    expect_bounds(world.bounds(sync.add(plank)), {80, 100}, {100, 160});
}

TEST_P(SpriteConventions, APivotTurnsASpriteAboutAnotherPoint) {
    World world = weightless_world();
    Sprite plank{.position = {100, 100}, .size = {60, 20}, .anchor = {0, 0}, .degrees = 90};
    SpriteSync<Sprite, MiddlePivotTraits> sync{world};
    const BodyId body = sync.add(plank, {.spin = degrees(45)});
    expect_bounds(world.bounds(body), {120, 80}, {140, 140});

    run_seconds(world, 1);
    EXPECT_THAT(plank.position, is_near({100, 100}, tolerance().query));
    EXPECT_NEAR(plank.degrees, 135, 0.1);
}

TEST_P(SpriteConventions, AnglesMayBeRadians) {
    World world = weightless_world();
    Sprite wheel{.degrees = std::numbers::pi_v<float> / 2};
    SpriteSync<Sprite, RadianTraits> sync{world};
    const BodyId body = sync.add(wheel, {.spin = radians(1)});
    EXPECT_NEAR(world.angle(body).degrees(), 90, 0.01);
    run_seconds(world, 1);
    EXPECT_NEAR(wheel.degrees, std::numbers::pi / 2 + 1, 0.002);
}

TEST_P(SpriteConventions, ClockwiseMeansClockwiseOnScreenForEitherYAxis) {
    const Config up{.y_axis = YAxis::up};
    EXPECT_FLOAT_EQ(tip_after_quarter_turn<Turn::clockwise>(new_world()), 100);
    EXPECT_FLOAT_EQ(tip_after_quarter_turn<Turn::counterclockwise>(new_world()), -100);
    EXPECT_FLOAT_EQ(tip_after_quarter_turn<Turn::clockwise>(new_world(up)), -100);
    EXPECT_FLOAT_EQ(tip_after_quarter_turn<Turn::counterclockwise>(new_world(up)), 100);
}

TEST_P(SpriteConventions, AWorldWithTheOtherYAxisIsRefused) {
    using UpwardSync = SpriteSync<Sprite, UpwardTraits>;
    World down = new_world();
    EXPECT_ERROR(UpwardSync{down}, "y_axis = \"up\"");
    World up = new_world({.y_axis = YAxis::up});
    EXPECT_NO_THROW(UpwardSync{up});
}

TEST_P(SpriteConventions, AGivenShapeSitsAtTheSpritesCentre) {
    World world = new_world();
    Sprite ball{.position = {100, 100}, .anchor = {0, 0}};
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(ball, {.shape = Shape::circle(10)});
    expect_bounds(world.bounds(body), {106, 106}, {126, 126});
}

TEST_P(SpriteConventions, SetShapeFitsAResizedSprite) {
    World world = weightless_world();
    Sprite box{.position = {100, 100}, .anchor = {0, 0}};
    SpriteSync<Sprite, MiddlePivotTraits> sync{world};
    const BodyId body = sync.add(box);
    box.size = {80, 10};
    sync.set_shape(box);
    expect_bounds(world.bounds(body), {100, 100}, {180, 110});
    sync.set_shape(box, Shape::circle(5));
    expect_bounds(world.bounds(body), {135, 100}, {145, 110});
}

TEST_P(SpriteConventions, TwoTraitsAreEnoughGivenAShape) {
    World world = new_world();
    add_floor(world);
    Vec2 particle{50, 300};
    SpriteSync<Vec2, PointTraits> sync{world};
    EXPECT_ERROR(sync.add(particle), "shape", "size");
    sync.add(particle, {.shape = Shape::circle(4)});
    play(world, 2);
    EXPECT_THAT(particle, is_near({50, floor_top - 4}, tolerance().rest));
}

TEST_P(SpriteConventions, ASpriteWithNoAngleStaysUpright) {
    World world = new_world();
    Widget ledge{.x = 0, .y = 100};
    Widget overhanging{.x = 28, .y = 60};
    SpriteSync<Widget> sync{world};
    sync.add(ledge, {.motion = Motion::fixed});
    EXPECT_ERROR(sync.add(overhanging, {.spin = degrees(10)}), "spin", "set_angle");
    const BodyId body = sync.add(overhanging);
    play(world, 2);
    EXPECT_EQ(overhanging.x, 28);
    EXPECT_EQ(overhanging.y, 68);
    EXPECT_NEAR(world.angle(body).degrees(), 0, 0.001);
}

TEST_P(SpriteConventions, RoundingToWholePixelsDoesNotHoldABodyBack) {
    World world = new_world({.gravity = Vec2{}, .sleep = false});
    Widget widget;
    SpriteSync<Widget> sync{world};
    sync.add(widget, {.velocity = {12, 0}});
    play(world, 2);
    EXPECT_EQ(widget.x, 24);
}

}  // namespace
}  // namespace thud::test
