#include <random>

#include "native/rigs.hpp"

namespace thud::test {
namespace {

TEST(NativeImpacts, AnElasticBallKeepsItsHeightForAMinute) {
    World world = native_world();
    add_floor(world);
    const BodyId ball = world.create(
        {.shape = Shape::circle(8), .position = {0, floor_top - 208}, .restitution = 1});
    run_seconds(world, 58);
    EXPECT_NEAR(min_y(world, ball, 120), floor_top - 208, 3);
}

TEST(NativeImpacts, ABallBouncesOffARestingCrateAsOffTheFloor) {
    World world = native_world();
    add_floor(world);
    add_tower(world, 1);
    constexpr float touching = floor_top - crate_size - 10;
    const BodyId ball = world.create(
        {.shape = Shape::circle(10), .position = {0, touching - 200}, .restitution = 0.8F});
    run_steps(world, 45);
    EXPECT_NEAR(min_y(world, ball, 55), touching - 200 * 0.64F, 5);
}

TEST(NativeImpacts, AnElasticCrowdNeitherGainsEnergyNorLosesMuch) {
    World world = native_world({});
    for (const float side : {-210.0F, 210.0F}) {
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({20, 440}), .position = {side, 0}});
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({440, 20}), .position = {0, side}});
    }
    std::mt19937 random(1);
    const auto speed = [&] { return static_cast<float>(random() % 4000) - 2000; };
    for (int row = -3; row <= 3; ++row) {
        for (int column = -3; column <= 3; ++column) {
            world.create(
                {.shape = Shape::circle(10),
                 .position = Vec2{static_cast<float>(column), static_cast<float>(row)} * 50,
                 .velocity = {speed(), speed()},
                 .friction = 0,
                 .restitution = 1});
        }
    }
    const auto energy = [&] {
        double sum = 0;
        for (const BodyId body : world.bodies()) sum += length_squared(world.velocity(body));
        return sum;
    };
    const double before = energy();
    run_seconds(world, 10);
    EXPECT_THAT(energy() / before, testing::AllOf(testing::Gt(0.9), testing::Lt(1.001)));
}

TEST(NativeImpacts, ATallStackThatLandsInOnePieceDoesNotSpringBack) {
    World world = native_world();
    add_floor(world);
    const BodyId top = add_tower(world, 20, {0, floor_top}, 2).back();
    run_steps(world, 20);
    constexpr float ideal = resting_y - 19 * crate_size;
    EXPECT_GT(min_y(world, top, 120), ideal - 1);
    EXPECT_NEAR(world.position(top).y, ideal, 1.5);
}

/// How fast a disc leaves the one that strikes it at 100 px/s, when each is flanked by others.
float rebound_among(int flankers, float restitution) {
    World world = make_world({.backend = "native", .gravity = Vec2{}});
    std::array<BodyId, 2> discs;
    for (std::size_t i = 0; i < 2; ++i) {
        const float side = i == 0 ? -1 : 1;
        BodyDef def{.shape = Shape::circle(10),
                    .position = {side * 12, 0},
                    .velocity = {side * -50, 0},
                    .friction = 0,
                    .restitution = restitution};
        discs.at(i) = world.create(def);
        def.shape = Shape::circle(2);
        def.density = 0.001F;
        for (int j = 0; j < flankers; ++j) {
            def.position =
                Vec2{side * 12, 0} + rotate(degrees(25 * j - 37).rotation(), {side * 12.2F, 0});
            world.create(def);
        }
    }
    run_steps(world, 6);
    return world.velocity(discs[1]).x - world.velocity(discs[0]).x;
}

TEST(NativeImpacts, OnlyInACrowdDoesAReboundBelowTheBounceSpeedCountForNothing) {
    EXPECT_NEAR(rebound_among(0, 0.3F), 30, 1);
    EXPECT_NEAR(rebound_among(2, 0.3F), 30, 1);
    EXPECT_NEAR(rebound_among(4, 0.3F), 0, 1);
    EXPECT_NEAR(rebound_among(4, 0.8F), 80, 1);
}

// It lands at 280 px/s, so friction can take up to 168 px/s of its slide.
TEST(NativeImpacts, ABoxThatLandsWhileSlidingLosesWhatFrictionCanTake) {
    for (const float speed : {80.0F, 300.0F}) {
        World world = make_world({.backend = "native"});
        add_floor(world);
        BodyDef def = crate_at({0, resting_y - 40});
        def.velocity = {speed, 0};
        const BodyId crate = world.create(def);
        run_steps(world, 19);
        EXPECT_NEAR(world.velocity(crate).x,
                    std::max(speed - 0.6F * default_gravity * 19 / 60, 0.0F), 5);
    }
}

}  // namespace
}  // namespace thud::test
