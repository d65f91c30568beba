#include <algorithm>
#include <cmath>
#include <vector>

#include <thud/thud.hpp>

#include "features/rigs.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(FieldsAndBlasts);
THUD_ON_EVERY_BACKEND(GivenMass);

BodyId add_field(World& world, const Shape& shape, Vec2 position, const ForceField& field) {
    return world.create({.motion = Motion::fixed,
                         .shape = shape,
                         .position = position,
                         .sensor = true,
                         .field = field});
}

TEST_P(FieldsAndBlasts, WhatFloatsSinksByItsDensityLevelsOutAndFallsAsleep) {
    World world = new_world();
    const BodyId pool =
        add_field(world, Shape::box({2000, 400}), {0, 200}, {.drag = 4, .density = 2});
    const BodyId raft = world.create({.shape = Shape::box({100, 20}),
                                      .position = {0, -30},
                                      .angle = degrees(20),
                                      .density = 0.5F});
    const BodyId ball = world.create({.shape = Shape::circle(15), .position = {300, -30}});
    const BodyId cork =
        world.create({.shape = Shape::box({40, 10}), .position = {-300, -8}, .density = 0.05F});
    run_seconds(world, 10);

    EXPECT_NEAR(world.bounds(raft).max.y, 20 * 0.5F / 2, 0.1F);
    EXPECT_NEAR(world.angle(raft).degrees(), 0, 0.2F);
    EXPECT_NEAR(world.position(ball).y, 0, 0.1F);
    EXPECT_NEAR(world.bounds(cork).max.y, 10 * 0.05F / 2, 0.1F);
    EXPECT_TRUE(all_asleep(world, std::vector{raft, ball, cork}));

    world.set_field(pool, std::nullopt);
    run_steps(world, 30);
    EXPECT_GT(world.position(raft).y, 100);
}

TEST_P(FieldsAndBlasts, WindTakesALightBodyAlongSooner) {
    World world = weightless_world();
    add_field(world, Shape::box({2000, 2000}), {}, {.flow = {200, 0}, .drag = 1});
    const BodyId light = world.create({.shape = Shape::circle(10), .density = 0.5F});
    const BodyId heavy =
        world.create({.shape = Shape::box({20, 20}), .position = {0, 100}, .density = 4});
    run_seconds(world, 1);
    EXPECT_THAT(world.velocity(light), is_near({200 * (1 - std::exp(-2.0F)), 0}, 0.5F));
    EXPECT_THAT(world.velocity(heavy), is_near({200 * (1 - std::exp(-0.25F)), 0}, 0.5F));
}

TEST_P(FieldsAndBlasts, AnOrbitKeepsItsRadiusForAMinute) {
    World world = weightless_world();
    add_field(world, Shape::circle(1000), {}, {.pull = 2700, .pull_radius = 100});
    // There the pull is 300 px/s², which is the speed squared over the radius.
    const BodyId moon =
        world.create({.shape = Shape::circle(5), .position = {300, 0}, .velocity = {0, 300}});
    float worst = 0;
    for (int step = 0; step < 3600; ++step) {
        world.step();
        worst = std::max(worst, std::abs(length(world.position(moon)) - 300));
    }
    EXPECT_LT(worst, 3);
}

TEST_P(FieldsAndBlasts, WhatLandsOnAPlanetFallsAsleep) {
    World world = weightless_world();
    world.create({.motion = Motion::fixed, .shape = Shape::circle(100)});
    add_field(world, Shape::circle(400), {}, {.pull = 500});
    const BodyId lander = world.create(crate_at({-150, 0}));
    const BodyId outside = world.create(crate_at({410, 0}));
    run_seconds(world, 2);
    EXPECT_THAT(world.position(lander), is_near({-116, 0}, tolerance().rest));
    EXPECT_TRUE(world.asleep(lander));
    EXPECT_EQ(world.position(outside), (Vec2{410, 0}));
}

TEST_P(FieldsAndBlasts, AnExplosionPushesByWidthAndDistanceUnlessAWallShields) {
    for (const bool shielded : {true, false}) {
        World world = weightless_world();
        const BodyId open = world.create({.shape = Shape::box({10, 10}), .position = {105, 0}});
        const BodyId hidden = world.create({.shape = Shape::box({10, 10}), .position = {-105, 0}});
        const BodyId half = world.create({.shape = Shape::box({10, 10}), .position = {0, 105}});
        world.create({.shape = Shape::box({10, 10}), .position = {0, -210}});
        world.create({.motion = Motion::fixed, .shape = Shape::box({4, 40}), .position = {-50, 0}});
        world.create({.motion = Motion::fixed, .shape = Shape::box({20, 4}), .position = {10, 50}});

        const auto hits = world.explode({.radius = 200, .impulse = 4000, .shielded = shielded});
        // Half the impulse, over 10 px, on a mass of 100.
        EXPECT_THAT(world.velocity(open), is_near({200, 0}, 1));
        EXPECT_THAT(world.velocity(hidden), is_near({shielded ? 0.0F : -200.0F, 0}, 1));
        EXPECT_NEAR(world.velocity(half).y, shielded ? 100 : 200, 1);
        ASSERT_EQ(hits.size(), shielded ? 2U : 3U);
        EXPECT_THAT(hits[0].impulse, is_near(world.velocity(open) * 100, 1));
    }
}

TEST_P(FieldsAndBlasts, AChargeInAWallsSkinStaysOnItsSideAndOneDeeperDoesNot) {
    for (const float depth : {0.0F, 0.01F, 0.018F, 0.023F}) {
        World world = weightless_world();
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({40, 400}), .position = {20, 0}});
        const BodyId before = world.create({.shape = Shape::box({10, 10}), .position = {-80, 0}});
        const BodyId behind = world.create({.shape = Shape::box({10, 10}), .position = {80, 0}});
        const Vec2 center{depth * world.config().pixels_per_meter, 0};
        world.explode({.center = center, .radius = 200, .impulse = 4000});
        EXPECT_LT(world.velocity(before).x, -100) << depth;
        EXPECT_EQ(world.velocity(behind).x > 0, depth > 0.02F) << depth;
    }
}

TEST_P(FieldsAndBlasts, BadOnesAreRefusedAndChangeNothing) {
    World world = new_world();
    const BodyId crate = world.create(crate_at({}));
    const BodyId pool = add_field(world, Shape::circle(50), {}, {.density = 1});
    const std::uint64_t before = world.state_hash();
    EXPECT_ERROR(world.set_field(crate, ForceField{}), "sensor");
    EXPECT_ERROR(world.set_sensor(pool, false), "field");
    EXPECT_ERROR(world.set_field(pool, ForceField{.drag = -3}), "drag", "-3");
    EXPECT_ERROR(world.explode({.radius = 0}), "radius");
    EXPECT_ERROR(world.set_mass(crate, 0), "mass");
    EXPECT_ERROR(world.set_inertia(crate, 1e-3F), "inertia", "0.001");
    EXPECT_ERROR(world.set_rolling_resistance(crate, -1), "rolling_resistance", "-1");
    EXPECT_ERROR(world.apply_angular_impulse(pool, 1), "dynamic");
    EXPECT_EQ(world.state_hash(), before);
}

TEST_P(GivenMass, ItRulesHowTheBodyMoves) {
    World world = weightless_world();
    const BodyId body = world.create(crate_at({}));
    const float spread = world.inertia(body) / world.mass(body);
    world.set_mass(body, 50);
    EXPECT_FLOAT_EQ(world.inertia(body), 50 * spread);
    world.set_center_of_mass(body, {10, 0});
    world.set_inertia(body, 2000);

    world.apply_angular_impulse(body, 2000 * degrees(180).radians());
    world.apply_force(body, {0, 50 * 60});
    run_steps(world, 60);
    EXPECT_THAT(world.velocity(body), is_near({0, 1}, tolerance().flight));
    EXPECT_THAT(world.center_of_mass(body), is_near({10, 1}, tolerance().flight));
    EXPECT_THAT(world.position(body), is_near({20, 1}, tolerance().flight));
    EXPECT_THAT(world.velocity_at(body, {20, 1}),
                is_near({0, 1 + 10 * degrees(180).radians()}, 0.2F));

    world.set_mass(body, std::nullopt);
    EXPECT_FLOAT_EQ(world.mass(body), crate_size * crate_size);
}

TEST_P(GivenMass, ABodyMayBeKeptAwakeAndAForceMayLetItSleep) {
    World world = new_world();
    add_floor(world);
    const BodyId alert = world.create(crate_at({0, resting_y}));
    const BodyId leant_on = world.create(crate_at({100, resting_y}));
    world.set_can_sleep(alert, false);
    world.on_step([&] { world.apply_force_if_awake(leant_on, {100 * world.mass(leant_on), 0}); });
    run_seconds(world, 1.5);
    EXPECT_FALSE(world.asleep(alert));
    EXPECT_TRUE(world.asleep(leant_on));
}

TEST(ClosestPointsOf, ShapesApartAndOverlapping) {
    const auto found =
        closest_points(Rect{{0, 0}, {10, 10}}, Circle{{40, 50}, 5}).value_or(ClosestPoints{});
    EXPECT_NEAR(found.distance, 45, 1e-3F);
    EXPECT_THAT(found.on_a, is_near({10, 10}, 1e-3F));
    EXPECT_THAT(found.on_b, is_near({37, 46}, 1e-3F));

    const Shape level = TileGrid::from_rows({"#...#"}, {100, 100});
    EXPECT_NEAR(closest_points(level, Vec2{280, 50}).value_or(ClosestPoints{}).distance, 120,
                1e-3F);
    EXPECT_EQ(closest_points(level, Vec2{50, 50}).value_or(ClosestPoints{.distance = 1}).distance,
              0);
    EXPECT_FALSE(closest_points(Shape{}, Vec2{}));
}

}  // namespace
}  // namespace thud::test
