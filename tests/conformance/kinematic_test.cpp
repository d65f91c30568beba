#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Kinematic);

/// Its top is at `floor_top`.
BodyId add_platform(World& world) {
    return world.create({.motion = Motion::kinematic,
                         .shape = Shape::box({200, 20}).anchored({0.5F, 0}),
                         .position = {0, floor_top}});
}

TEST_P(Kinematic, ItFollowsItsVelocityThroughWallsAndIgnoresGravity) {
    World world = new_world();
    world.create({.motion = Motion::fixed, .shape = Shape::box({20, 200}), .position = {50, 0}});
    const BodyId body = world.create({.motion = Motion::kinematic,
                                      .shape = Shape::box({10, 10}),
                                      .velocity = {120, 0},
                                      .spin = degrees(45)});
    run_seconds(world, 1);
    EXPECT_THAT(world.position(body), is_near({120, 0}, tolerance().flight));
    EXPECT_NEAR(world.angle(body).degrees(), 45, 0.05);
}

TEST_P(Kinematic, AVerySlowOneKeepsMovingAndCarriesItsRider) {
    World world = new_world();
    const BodyId platform = add_platform(world);
    const BodyId rider = world.create(crate_at({0, resting_y}));
    world.set_velocity(platform, {2, 0});
    run_seconds(world, 5);
    EXPECT_NEAR(world.position(platform).x, 10, tolerance().flight);
    EXPECT_THAT(world.position(rider), is_near({10, resting_y}, tolerance().rest));
}

TEST_P(Kinematic, OneSlowerThanSleepStillLiftsItsRider) {
    World world = new_world();
    const BodyId platform = add_platform(world);
    const BodyId rider = world.create(crate_at({0, resting_y}));
    world.set_velocity(platform, {0, -0.3F});
    run_seconds(world, 10);
    EXPECT_NEAR(world.position(rider).y, resting_y - 3, tolerance().rest);
}

TEST_P(Kinematic, ThingsSleepOnOneAtRestAndWakeWhenItMoves) {
    World world = new_world();
    const BodyId platform = add_platform(world);
    const std::vector<BodyId> stack = add_tower(world, 2);
    run_seconds(world, 2);
    EXPECT_TRUE(all_asleep(world, stack));
    EXPECT_FALSE(world.asleep(platform));

    world.set_velocity(platform, {0, 30});
    run_seconds(world, 1);
    EXPECT_NEAR(world.position(stack.front()).y, resting_y + 30, tolerance().rest);
    world.set_velocity(platform, {});
    run_seconds(world, 2);
    EXPECT_TRUE(all_asleep(world, stack));
}

TEST_P(Kinematic, MoveToArrivesInOneStepAndThenStandsStill) {
    World world = new_world();
    const BodyId platform = add_platform(world);
    world.set_velocity(platform, {-500, 0});
    world.move_to(platform, {30, 390}, degrees(20));
    EXPECT_EQ(world.position(platform), (Vec2{0, floor_top}));
    for (int step = 0; step < 3; ++step) {
        world.step();
        EXPECT_THAT(world.position(platform), is_near({30, 390}, tolerance().query));
        EXPECT_NEAR(world.angle(platform).degrees(), 20, 0.01);
    }
    EXPECT_EQ(world.velocity(platform), Vec2{});
}

TEST_P(Kinematic, MoveToSpreadsItsTravelOverTheStepsOfAnAdvance) {
    World world = weightless_world();
    const BodyId paddle =
        world.create({.motion = Motion::kinematic, .shape = Shape::box({32, 32})});
    const BodyId crate = world.create(crate_at({33, 0}));
    world.move_to(paddle, {24, 0});
    const int steps = world.advance(0.1);
    EXPECT_THAT(world.position(paddle), is_near({24, 0}, tolerance().query));
    EXPECT_NEAR(world.velocity(crate).x, 24 / (steps * world.step_seconds()), tolerance().speed);
}

TEST_P(Kinematic, ItPushesASleepingCrateAlongTheFloor) {
    for (const bool by_velocity : {true, false}) {
        World world = new_world();
        add_floor(world);
        const BodyId crate = world.create(crate_at({50, resting_y}));
        const BodyId pusher = world.create({.motion = Motion::kinematic,
                                            .shape = Shape::box({32, 30}),
                                            .position = {0, resting_y}});
        run_seconds(world, 1.5);
        ASSERT_TRUE(world.asleep(crate));
        if (by_velocity) world.set_velocity(pusher, {60, 0});
        for (int step = 1; step <= 120; ++step) {
            if (!by_velocity) world.move_to(pusher, {static_cast<float>(step), resting_y});
            world.step();
        }
        EXPECT_THAT(world.position(pusher), is_near({120, resting_y}, tolerance().flight));
        EXPECT_THAT(world.position(crate), is_near({152, resting_y}, tolerance().rest));
    }
}

TEST_P(Kinematic, MoveToCarriesARiderByFriction) {
    World world = new_world();
    const BodyId platform = add_platform(world);
    const BodyId rider = world.create(crate_at({0, resting_y}));
    run_seconds(world, 1);
    // It gathers speed at 72 px/s², well within the grip of 0.6 times gravity.
    Vec2 travel;
    for (int step = 1; step <= 100; ++step) {
        travel = Vec2{1, -0.5F} * (0.01F * static_cast<float>(step * step));
        world.move_to(platform, Vec2{0, floor_top} + travel);
        world.step();
    }
    EXPECT_THAT(world.position(rider), is_near(Vec2{0, resting_y} + travel, tolerance().rest));
}

TEST_P(Kinematic, MoveToInEachFrameIsSteadyAndCarriesARiderAtAnyFrameRate) {
    const std::vector<std::vector<double>> rhythms{
        {1.0 / 30}, {1.0 / 50}, {1.0 / 75}, {1.0 / 144}, {0.010, 0.023}, {0.016, 0.0174, 0.0166}};
    for (const Vec2 velocity : {Vec2{200, 0}, Vec2{200, -120}, Vec2{-200, 120}}) {
        for (const std::vector<double>& rhythm : rhythms) {
            SCOPED_TRACE(testing::Message() << rhythm[0] << " s, rising at " << -velocity.y);
            World world = new_world();
            const BodyId platform = add_platform(world);
            const BodyId rider = world.create(crate_at({0, resting_y}));
            world.set_velocity(rider, velocity);
            double seconds = 0;
            for (std::size_t frame = 0; seconds < 2; ++frame) {
                seconds += rhythm[frame % rhythm.size()];
                const Vec2 target = Vec2{0, floor_top} + velocity * static_cast<float>(seconds);
                world.move_to(platform, target);
                if (world.advance(rhythm[frame % rhythm.size()]) == 0) continue;
                ASSERT_EQ(world.position(platform), target);
                ASSERT_THAT(world.velocity(platform), is_near(velocity, 0.1F));
                ASSERT_EQ(count_ends(world.events()), 0);
            }
            const Vec2 carried = velocity * (static_cast<float>(world.step_count()) / 60);
            EXPECT_THAT(world.position(rider),
                        is_near(Vec2{0, resting_y} + carried, tolerance().rest));
        }
    }
}

TEST_P(Kinematic, ATurningOneTiltsItsRider) {
    World world = new_world();
    const BodyId platform = world.create(
        {.motion = Motion::kinematic, .shape = Shape::box({200, 20}), .spin = degrees(10)});
    const BodyId rider = world.create(crate_at({50, -26}));
    run_seconds(world, 2);
    EXPECT_NEAR(world.angle(rider).degrees(), 20, 1);
    EXPECT_THAT(to_local(world.pose(platform), world.position(rider)),
                is_near({50, -26}, tolerance().rest));
}

TEST_P(Kinematic, ATeleportMeetsNothingOnTheWay) {
    World world = weightless_world();
    const BodyId paddle =
        world.create({.motion = Motion::kinematic, .shape = Shape::box({32, 32})});
    const BodyId crate = world.create(crate_at({100, 0}));
    world.step();
    world.teleport(paddle, {200, 0});
    EXPECT_EQ(run_steps(world, 5).size(), 0U);
    EXPECT_THAT(world.position(crate), is_near({100, 0}, tolerance().query));
}

}  // namespace
}  // namespace thud::test
