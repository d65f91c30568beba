// Pieces and fixed bodies that abut are one solid, with no flag to set.

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(OneSolid);

BodyId add_solid(World& world, const Shape& shape, bool one_way = false) {
    return world.create({.motion = Motion::fixed, .shape = shape, .one_way = one_way});
}

/// An upright 16 by 32 box with no friction, on the floor.
BodyId add_runner(World& world, float x, float speed) {
    return world.create({.shape = Shape::box({16, 32}),
                         .position = {x, floor_top - 16},
                         .velocity = {speed, 0},
                         .friction = 0,
                         .fixed_rotation = true});
}

/// Whether a runner gets 10 px up a ramp that begins at x = 100.
bool climbs(World world, float slope_degrees, bool one_way, float start, float speed) {
    add_floor(world);
    const Rotation slope = degrees(slope_degrees).rotation();
    add_solid(
        world,
        Shape::polygon(
            {{100, floor_top}, {260, floor_top - 160 * slope.sin / slope.cos}, {260, floor_top}}),
        one_way);
    const BodyId runner = add_runner(world, start, speed);
    for (int step = 0; step < 60 && world.position(runner).x < 220; ++step) {
        world.step();
        if (world.position(runner).y < floor_top - 26) return true;
    }
    return false;
}

TEST_P(OneSolid, ABoxRidesUpARampOnTheFloorWhereverAStepEnds) {
    for (const bool one_way : {false, true}) {
        for (const float slope : {15.0F, 26.565F, 40.0F}) {
            for (const float speed : {300.0F, 700.0F, 1500.0F}) {
                for (int phase = 0; phase < 10; ++phase) {
                    EXPECT_TRUE(climbs(new_world(), slope, one_way,
                                       20 + static_cast<float>(phase) * speed / 600, speed))
                        << one_way << ' ' << slope << ' ' << speed << ' ' << phase;
                }
            }
        }
    }
}

TEST_P(OneSolid, ABlockThatIsPutBesideAnotherLaterLeavesNoSeam) {
    World world = new_world();
    add_solid(world, Rect{{-100, floor_top}, {200, 32}});
    const BodyId moved = add_solid(world, Rect{{300, 1000}, {200, 32}});
    const BodyId runner = add_runner(world, 0, 0);
    run_steps(world, 5);
    add_solid(world, Rect{{100, floor_top}, {200, 32}});
    world.teleport(moved, {0, floor_top - 1000});
    EXPECT_THAT(run_steps(world, 2), testing::IsEmpty());
    world.set_velocity(runner, {213, 0});
    run_seconds(world, 2);
    EXPECT_THAT(world.velocity(runner), is_near({213, 0}, tolerance().speed));
}

TEST_P(OneSolid, ARayHitsWhereTwoCornersMeet) {
    const std::array<std::uint8_t, 16> pixels{0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 0};
    const Shape mask = PixelMask::from_rgba(pixels, 2, 2).shape().scaled({16, 16}).moved({16, 16});
    const std::vector<std::vector<Shape>> levels{
        {TileGrid::from_rows({".#", "#."}, {16, 16})},
        {mask},
        {Rect{{16, 0}, {16, 16}}, Rect{{0, 16}, {16, 16}}}};
    for (const std::vector<Shape>& level : levels) {
        World world = new_world();
        for (const Shape& shape : level) add_solid(world, shape);
        const std::optional<Hit> hit = world.cast_ray({8, 8}, {24, 24});
        ASSERT_TRUE(hit);
        EXPECT_THAT(hit->point, is_near({16, 16}, 0.03F));
        EXPECT_THAT(hit->normal, is_near(normalized({-1, -1}), 0.01F));
    }
}

TEST_P(OneSolid, ARayDownAJoinHitsAndOneAlongTheOutsideDoesNot) {
    World world = new_world();
    const BodyId left = add_solid(world, Rect{{0, 0}, {32, 32}});
    add_solid(world, Rect{{32, 0}, {32, 32}});
    const std::optional<Hit> hit = world.cast_ray({32, -50}, {32, 50});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->normal, (Vec2{0, -1}));
    EXPECT_NEAR(hit->fraction, 0.5F, 1e-4F);
    EXPECT_EQ(world.cast_ray_all({32, -50}, {32, 50}).size(), 2U);
    EXPECT_TRUE(world.cast_ray({32, 10}, {32, 50})->started_inside());
    EXPECT_FALSE(world.cast_ray({-10, 0}, {100, 0}));
    EXPECT_FALSE(world.cast_ray({32, -50}, {32, 50}, {.ignore = left}));

    // These touch the same line, but are apart along it.
    add_solid(world, Rect{{100, 0}, {32, 32}});
    add_solid(world, Rect{{132, 33}, {32, 32}});
    EXPECT_FALSE(world.cast_ray({132, -50}, {132, 100}));
}

TEST_P(OneSolid, ACastThatLandsOnAJoinGetsTheNormalOfTheSurface) {
    World world = new_world();
    add_solid(world, Rect{{0, 0}, {32, 32}});
    add_solid(world, Rect{{32, 0}, {32, 32}});
    const Shape diamond = Shape::polygon({{0, 0}, {-4, -10}, {0, -20}, {4, -10}});
    for (const Shape& shape : {Shape::point(), diamond, Shape{Rect{{-10, -10}, {10, 10}}}}) {
        for (const Vec2 way : {Vec2{0, 20}, Vec2{20, 20}, Vec2{40, 10}, Vec2{-40, 10}}) {
            const std::optional<Hit> hit = world.cast_shape(shape, {Vec2{32, 0} - way}, way * 2);
            ASSERT_TRUE(hit);
            EXPECT_NEAR(hit->fraction, 0.5F, 1e-3F);
            EXPECT_THAT(hit->normal, is_near({0, -1}, 1e-3F)) << way.x;
        }
    }
}

}  // namespace
}  // namespace thud::test
