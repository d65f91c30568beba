#include <gmock/gmock.h>

#include <thud/thud.hpp>

#include "support/support.hpp"

namespace thud {
namespace {

World world_with_floor() {
    World world = make_world({.backend = "native"});
    world.create({.motion = Motion::fixed, .shape = Shape::box({8000, 40}), .position = {0, 20}});
    return world;
}

TEST(NativeSolver, AnElasticBallKeepsItsSpeedOverHundredsOfBounces) {
    World world = make_world({.backend = "native", .gravity = Vec2{}});
    for (const float x : {-60.0F, 60.0F}) {
        world.create({.motion = Motion::fixed, .shape = Shape::box({20, 200}), .position = {x, 0}});
    }
    const BodyId ball =
        world.create({.shape = Shape::circle(6), .velocity = {700, 0}, .restitution = 1});
    for (int step = 0; step < 1800; ++step) world.step();
    EXPECT_NEAR(magnitude(world.velocity(ball).x), 700, 1);
}

TEST(NativeSolver, HoldsUpMoreBoxesOnOnePlankThanThereAreColours) {
    World world = world_with_floor();
    world.create({.shape = Shape::box({2000, 20}), .position = {0, -10}});
    std::vector<BodyId> boxes;
    for (int i = 0; i < 80; ++i) {
        boxes.push_back(world.create(
            {.shape = Shape::box({20, 20}), .position = {static_cast<float>(i) * 24 - 948, -35}}));
    }
    for (int step = 0; step < 180; ++step) world.step();
    for (const BodyId box : boxes) {
        EXPECT_NEAR(world.position(box).y, -30, 0.1);
        EXPECT_TRUE(world.asleep(box));
    }
}

// Far from the origin a lift's steps are rounded, always the same way.
TEST(NativeSolver, KeepsARiderOnALiftWhoseRoundingAddsUp) {
    World world = make_world({.backend = "native"});
    const BodyId lift = world.create({.motion = Motion::kinematic,
                                      .shape = Shape::box({100, 10}),
                                      .position = {0, 12'000},
                                      .velocity = {0, -6.05F}});
    const BodyId rider = world.create({.shape = Shape::box({20, 20}), .position = {0, 11'985}});
    test::run_steps(world, 3000);
    EXPECT_NEAR(world.position(lift).y, 11'697.5F, 2);
    EXPECT_NEAR(world.position(lift).y - world.position(rider).y, 15, 0.05F);
}

TEST(NativeSolver, LetsAFastBoxPassACornerThatItClears) {
    World world = make_world({.backend = "native", .gravity = Vec2{}});
    world.create({.motion = Motion::fixed, .shape = Shape::box({100, 100})});
    for (int phase = 0; phase < 20; ++phase) {
        const BodyId box = world.create({.shape = Shape::box({20, 20}),
                                         .position = {60.2F, -100 - static_cast<float>(phase)},
                                         .velocity = {0, 1200}});
        for (int step = 0; step < 10; ++step) world.step();
        EXPECT_EQ(world.velocity(box), (Vec2{0, 1200}));
        world.destroy(box);
    }
}

TEST(NativeSolver, SlidesABoxOverAFloorOfSeparateBoxes) {
    World world = make_world({.backend = "native"});
    for (int i = 0; i < 40; ++i) {
        world.create({.motion = Motion::fixed,
                      .shape = Shape::box({16, 16}),
                      .position = {static_cast<float>(i) * 16, 8}});
    }
    const BodyId box = world.create(
        {.shape = Shape::box({14, 14}), .position = {0, -7}, .velocity = {173, 0}, .friction = 0});
    for (int step = 0; step < 180; ++step) world.step();
    EXPECT_NEAR(world.position(box).x, 3 * 173, 1);
}

TEST(NativeSolver, DeflectsAFastGlancingHitAsGeometrySays) {
    // Centres 20 apart at impact and 12 apart sideways, so the normal is (0.8, 0.6).
    for (int phase = 0; phase < 10; ++phase) {
        World world = make_world({.backend = "native", .gravity = Vec2{}});
        const BodyId struck =
            world.create({.shape = Shape::circle(10), .position = {0, 12}, .friction = 0});
        world.create({.shape = Shape::circle(10),
                      .position = {-100 - 3 * static_cast<float>(phase), 0},
                      .velocity = {1800, 0},
                      .restitution = 1});
        for (int step = 0; step < 10; ++step) world.step();
        EXPECT_NEAR(world.velocity(struck).x, 1800 * 0.8 * 0.8, 12);
        EXPECT_NEAR(world.velocity(struck).y, 1800 * 0.8 * 0.6, 12);
    }
}

}  // namespace
}  // namespace thud
