#include <algorithm>
#include <cmath>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Materials);

BodyDef with_material(BodyDef def, float friction, float restitution) {
    def.friction = friction;
    def.restitution = restitution;
    return def;
}

/// How high a ball rises from the floor after its first bounce.
float rebound(World& world, BodyId ball) {
    for (int step = 0; step < 120 && world.velocity(ball).y >= 0; ++step) world.step();
    float height = 0;
    for (int step = 0; step < 60; ++step) {
        height = std::max(height, floor_top - world.bounds(ball).max.y);
        world.step();
    }
    return height;
}

float slide(World& world, BodyId crate, float speed) {
    const float start = world.position(crate).x;
    world.set_velocity(crate, {speed, 0});
    run_seconds(world, 2);
    return world.position(crate).x - start;
}

float braking_distance(float speed, float friction) {
    return speed * speed / (2 * friction * default_gravity);
}

constexpr Angle slope = degrees(30);

/// The speed that a body gains in its second second on the slope.
float acceleration_on_slope(World& world, const Shape& shape, float friction) {
    world.create({.motion = Motion::fixed,
                  .shape = Shape::box({4000, 100}).moved({0, 50}),
                  .angle = slope,
                  .friction = friction});
    const BodyId body = world.create({.shape = shape,
                                      .position = rotate(slope.rotation(), {0, -16}),
                                      .angle = slope,
                                      .friction = friction});
    run_seconds(world, 1);
    const float before = length(world.velocity(body));
    run_seconds(world, 1);
    return length(world.velocity(body)) - before;
}

TEST_P(Materials, ABallReboundsByTheSquareOfTheLargerRestitution) {
    for (const auto& [of_floor, of_ball] : {std::pair{0.5F, 0.5F}, {0.0F, 0.8F}, {0.8F, 0.3F}}) {
        World world = new_world();
        world.create(with_material(floor_def(), 0.5F, of_floor));
        const BodyId ball =
            world.create(with_material(ball_at({0, floor_top - 208}), 0.5F, of_ball));
        const float restitution = std::max(of_floor, of_ball);
        EXPECT_NEAR(rebound(world, ball), 200 * restitution * restitution, tolerance().rebound);
    }
}

TEST_P(Materials, NoRestitutionMeansNoBounce) {
    World world = new_world();
    add_floor(world);
    EXPECT_LT(rebound(world, world.create(ball_at({0, floor_top - 208}))), tolerance().rest);
}

TEST_P(Materials, OnlyAnImpactAboveOneMeterASecondBounces) {
    for (const auto& [speed, afterwards] : {std::pair{40.0F, 0.0F}, {60.0F, -60.0F}}) {
        World world = weightless_world();
        add_floor(world);
        const BodyId ball = world.create(with_material(ball_at({0, floor_top - 18}), 0, 1));
        world.set_velocity(ball, {0, speed});
        run_seconds(world, 0.5);
        EXPECT_NEAR(world.velocity(ball).y, afterwards, tolerance().speed);
    }
}

TEST_P(Materials, ABounceDoesNotDependOnWhenInAStepTheBallArrives) {
    for (int sixteenths = 0; sixteenths < 16; ++sixteenths) {
        const float gap = 8 + static_cast<float>(sixteenths) / 4;
        World world = weightless_world();
        add_floor(world);
        const BodyId ball = world.create(with_material(ball_at({0, floor_top - 8 - gap}), 0, 1));
        world.set_velocity(ball, {0, 240});
        run_steps(world, 10);
        EXPECT_NEAR(world.velocity(ball).y, -240, tolerance().speed) << "from " << gap << " px";
    }
}

TEST_P(Materials, ABoxSlidesByTheGeometricMeanOfTheFrictions) {
    for (const auto& [of_floor, of_crate] : {std::pair{0.5F, 0.5F}, {1.0F, 0.25F}, {0.1F, 0.9F}}) {
        World world = new_world();
        world.create(with_material(floor_def(), of_floor, 0.5F));
        const BodyId crate = world.create(with_material(crate_at({0, resting_y}), of_crate, 0.5F));
        EXPECT_NEAR(slide(world, crate, 300), braking_distance(300, std::sqrt(of_floor * of_crate)),
                    tolerance().slide);
    }
}

TEST_P(Materials, OneFrictionlessSurfaceLetsABoxCoast) {
    World world = new_world();
    world.create(with_material(floor_def(), 0, 0));
    EXPECT_NEAR(slide(world, world.create(crate_at({0, resting_y})), 300), 600, tolerance().rest);
}

TEST_P(Materials, ANewFrictionAppliesToAContactThatAlreadyHolds) {
    World world = new_world();
    const BodyId floor = add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    run_steps(world, 10);
    world.set_friction(floor, 0.1F);
    world.set_friction(crate, 0.4F);
    EXPECT_NEAR(slide(world, crate, 200), braking_distance(200, 0.2F), tolerance().slide);
}

TEST_P(Materials, ANewRestitutionAppliesToTheNextBounce) {
    World world = new_world();
    const BodyId floor = add_floor(world);
    const BodyId ball = world.create(ball_at({0, floor_top - 208}));
    run_steps(world, 10);
    world.set_restitution(floor, 0.5F);
    EXPECT_NEAR(rebound(world, ball), 50, tolerance().rebound);
}

TEST_P(Materials, ABoxSlidesDownASlopeThatItsFrictionCannotHold) {
    World world = new_world();
    const Rotation turn = slope.rotation();
    EXPECT_NEAR(acceleration_on_slope(world, Shape::box({32, 32}), 0.3F),
                default_gravity * (turn.sin - 0.3F * turn.cos), tolerance().speed);
}

TEST_P(Materials, ABoxStaysOnASlopeThatItsFrictionHolds) {
    World world = new_world();
    acceleration_on_slope(world, Shape::box({32, 32}), 0.8F);
    EXPECT_THAT(world.position(world.bodies().back()),
                is_near(rotate(slope.rotation(), {0, -16}), tolerance().rest));
}

TEST_P(Materials, ADiscRollsDownASlopeAtTwoThirdsOfTheFreeRate) {
    World world = new_world();
    EXPECT_NEAR(acceleration_on_slope(world, Shape::circle(16), 0.8F),
                default_gravity * slope.rotation().sin * 2 / 3, tolerance().speed);
}

TEST_P(Materials, AHeadOnHitKeepsMomentum) {
    for (const float restitution : {0.0F, 0.5F, 1.0F}) {
        World world = weightless_world();
        const BodyId heavy = world.create({.shape = Shape::circle(10),
                                           .velocity = {200, 0},
                                           .density = 3,
                                           .restitution = restitution});
        const BodyId light = world.create(ball_at({61, 0}, 10));
        run_seconds(world, 0.5);
        EXPECT_THAT(world.velocity(heavy), is_near({150 - 50 * restitution, 0}, tolerance().speed));
        EXPECT_THAT(world.velocity(light),
                    is_near({150 + 150 * restitution, 0}, tolerance().speed));
    }
}

TEST_P(Materials, EqualElasticDiscsPartAtARightAngle) {
    World world = weightless_world();
    const BodyId cue = world.create(with_material(ball_at({0, 0}, 20), 0, 1));
    const BodyId target = world.create(with_material(ball_at({60, 24}, 20), 0, 1));
    world.set_velocity(cue, {100, 0});
    run_seconds(world, 1);
    // They touch with their centres (32, 24) apart.
    EXPECT_THAT(world.velocity(target), is_near({64, 48}, tolerance().speed));
    EXPECT_THAT(world.velocity(cue), is_near({36, -48}, tolerance().speed));
}

}  // namespace
}  // namespace thud::test
