#include <cmath>

#include "features/rigs.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(BeltsAndRolling);

BodyId add_roller(World& world, float speed, float resistance) {
    return world.create({.shape = Shape::circle(16),
                         .position = {0, floor_top - 16},
                         .velocity = {speed, 0},
                         .spin = radians(speed / 16),
                         .rolling_resistance = resistance});
}

TEST_P(BeltsAndRolling, TheTopOfABeltCarriesTowardPlusXWhicheverWayYPoints) {
    for (const YAxis y_axis : {YAxis::down, YAxis::up}) {
        World world = new_world({.y_axis = y_axis});
        const float up = y_axis == YAxis::up ? 1 : -1;
        const BodyId early = world.create(crate_at({-100, 16 * up}));
        world.create({.motion = Motion::fixed,
                      .shape = Shape::box({2000, 20}),
                      .position = {0, -10 * up},
                      .surface_speed = 120});
        const BodyId late = world.create(crate_at({100, 16 * up}));
        // Friction brings each up to speed at 0.6 g.
        run_steps(world, 6);
        EXPECT_NEAR(world.velocity(late).x, 0.6F * default_gravity / 10, 2 * tolerance().speed);
        run_steps(world, 60);
        EXPECT_THAT(world.velocity(early), is_near({120, 0}, 0.1F));
        EXPECT_THAT(world.velocity(late), is_near({120, 0}, 0.1F));
    }
}

TEST_P(BeltsAndRolling, ABeltThatIsStartedWakesItsLoadAndATreadDrivesItsOwnBody) {
    World world = new_world();
    const BodyId floor = add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    run_steps(world, 60);
    ASSERT_TRUE(world.asleep(crate));
    world.set_surface_speed(floor, -50);
    const BodyId tank =
        world.create({.position = {200, resting_y},
                      .parts = {{.shape = Shape::box({64, 32}), .surface_speed = 80}}});
    run_steps(world, 30);
    EXPECT_NEAR(world.velocity(crate).x, -50, 0.1F);
    EXPECT_NEAR(world.velocity(tank).x, 80 - 50, 0.1F);

    world.set_surface_speed(floor, 0);
    run_steps(world, 30);
    EXPECT_NEAR(world.velocity(crate).x, 0, 0.1F);
}

// A disc slows at two thirds of the resistance times g, since a third of its momentum is in its
// spin.
TEST_P(BeltsAndRolling, ARollingBallStopsWhereItShould) {
    for (const bool on_floor : {false, true}) {
        World world = new_world();
        BodyDef floor = floor_def();
        floor.rolling_resistance = on_floor ? 0.1F : 0.02F;
        world.create(floor);
        const BodyId ball = add_roller(world, 150, on_floor ? 0 : 0.1F);
        run_seconds(world, 3.5);
        EXPECT_NEAR(world.position(ball).x / (150 * 150 / (2 * 0.1F * default_gravity * 2 / 3)), 1,
                    0.03);
        EXPECT_TRUE(world.asleep(ball));
    }
}

TEST_P(BeltsAndRolling, ABallStaysOnASlopeThatIsLessThanItsResistance) {
    for (const float slope : {0.15F, 0.3F}) {
        World world = new_world({.gravity = {slope * default_gravity, default_gravity}});
        add_floor(world);
        const BodyId ball = add_roller(world, 0, 0.2F);
        run_seconds(world, 1);
        const float speed = std::max(slope - 0.2F, 0.0F) * default_gravity * 2 / 3;
        EXPECT_NEAR(world.velocity(ball).x, speed, tolerance().speed);
        EXPECT_EQ(world.asleep(ball), speed == 0);
    }
}

TEST_P(BeltsAndRolling, ThePairsLargerRadiusCountsAlsoIfItIsACapsules) {
    World world = new_world();
    world.create({.motion = Motion::fixed,
                  .shape = Shape::capsule({-2000, 0}, {2000, 0}, 50),
                  .position = {0, floor_top + 50}});
    const BodyId ball = add_roller(world, 150, 0.02F);
    const float radius = world.shape(ball).bounds().size().x / 2;
    run_seconds(world, 6);
    EXPECT_NEAR(
        world.position(ball).x / (3 * 150 * 150 / (4 * 0.02F * 50 / radius * default_gravity)), 1,
        0.05);
}

TEST_P(BeltsAndRolling, ABeltCarriesAMoverAsFarAsAWall) {
    for (const YAxis y_axis : {YAxis::down, YAxis::up}) {
        World world = new_world({.y_axis = y_axis});
        const float down = y_axis == YAxis::down ? 1 : -1;
        world.create({.motion = Motion::fixed,
                      .shape = Shape::box({1000, 20}),
                      .position = {0, 10 * down},
                      .surface_speed = 60});
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({20, 200}), .position = {110, 0}});
        const BodyId hero = world.create({.motion = Motion::kinematic,
                                          .shape = Shape::box({16, 32}),
                                          .position = {0, -16 * down}});
        const auto stand = [&](int steps) {
            for (int step = 0; step < steps; ++step) {
                move_and_slide(world, hero, {0, down}, {.platformer = true});
                world.step();
            }
            return world.position(hero).x;
        };
        EXPECT_NEAR(stand(61), 60, 0.1);
        // It is owed a slow frame's steps, and not those of a time when the game left it alone.
        run_steps(world, 12);
        EXPECT_NEAR(stand(1), 73, 0.1);
        run_steps(world, 300);
        EXPECT_NEAR(stand(1), 74, 0.1);
        EXPECT_NEAR(stand(60), 92, 0.1);
    }
}

}  // namespace
}  // namespace thud::test
