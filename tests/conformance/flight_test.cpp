#include <cmath>
#include <thud/geometry/simulation.hpp>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Flight);

/// How far semi-implicit Euler steps carry a body from rest, for each px/s² of acceleration.
float fall_per_acceleration(float seconds, float steps_per_second = 60) {
    const float substep = 1 / (steps_per_second * SimulationSettings::flight_substeps);
    return seconds * (seconds + substep) / 2;
}

TEST_P(Flight, AFallMatchesTheClosedForm) {
    World world = new_world();
    const BodyId crate = world.create(crate_at({0, 0}));
    run_seconds(world, 1);
    EXPECT_THAT(world.position(crate),
                is_near({0, default_gravity * fall_per_acceleration(1)}, tolerance().flight));
    EXPECT_THAT(world.velocity(crate), is_near({0, default_gravity}, tolerance().flight));
}

TEST_P(Flight, AThrowFollowsAParabolaAtAnyStepRateAndScale) {
    const Vec2 gravity{100, 500};
    const Vec2 launch{200, -400};
    for (const float rate : {30.0F, 60.0F, 144.0F}) {
        for (const float scale : {10.0F, 50.0F, 400.0F}) {
            SCOPED_TRACE(testing::Message() << rate << " steps/s, " << scale << " px/m");
            World world = new_world(
                {.gravity = gravity, .steps_per_second = rate, .pixels_per_meter = scale});
            const BodyId ball = world.create({.shape = Shape::circle(8), .velocity = launch});
            run_seconds(world, 1);
            EXPECT_THAT(
                world.position(ball),
                is_near(launch + gravity * fall_per_acceleration(1, rate), tolerance().flight));
        }
    }
}

TEST_P(Flight, DefaultGravityPointsToTheBottomOfTheScreen) {
    EXPECT_EQ(new_world().gravity(), (Vec2{0, default_gravity}));
    World world = new_world({.y_axis = YAxis::up});
    const BodyId ball = world.create(ball_at({0, 0}));
    run_seconds(world, 0.5);
    EXPECT_THAT(world.velocity(ball), is_near({0, -default_gravity / 2}, tolerance().flight));
}

TEST_P(Flight, GravityScaleMultipliesGravity) {
    for (const float scale : {0.0F, 0.5F, 2.0F, -1.0F}) {
        World world = new_world();
        const BodyId made = world.create({.shape = Shape::circle(8), .gravity_scale = scale});
        const BodyId edited = world.create(ball_at({100, 0}));
        world.set_gravity_scale(edited, scale);
        run_seconds(world, 0.25);
        const Vec2 expected{0, scale * default_gravity / 4};
        EXPECT_THAT(world.velocity(made), is_near(expected, tolerance().flight));
        EXPECT_THAT(world.velocity(edited), is_near(expected, tolerance().flight));
    }
}

TEST_P(Flight, NewGravityActsFromTheNextStep) {
    World world = new_world();
    const BodyId ball = world.create(ball_at({0, 0}));
    run_seconds(world, 0.5);
    world.set_gravity({-200, 0});
    run_seconds(world, 0.5);
    EXPECT_EQ(world.gravity(), (Vec2{-200, 0}));
    EXPECT_THAT(world.velocity(ball), is_near({-100, default_gravity / 2}, tolerance().flight));
}

TEST_P(Flight, DampingSlowsExponentially) {
    World world = weightless_world();
    const BodyId made = world.create({.shape = Shape::circle(8),
                                      .velocity = {300, 0},
                                      .spin = radians(10),
                                      .linear_damping = 2,
                                      .angular_damping = 1});
    const BodyId edited = world.create({.shape = Shape::circle(8),
                                        .position = {0, 100},
                                        .velocity = {300, 0},
                                        .spin = radians(10)});
    world.set_linear_damping(edited, 2);
    world.set_angular_damping(edited, 1);
    run_seconds(world, 1);
    for (const BodyId body : {made, edited}) {
        EXPECT_THAT(world.velocity(body), is_near({300 * std::exp(-2.0F), 0}, tolerance().flight));
        EXPECT_NEAR(world.spin(body).radians(), 10 * std::exp(-1.0F), 0.01);
    }
}

TEST_P(Flight, APositiveSpinTurnsXTowardYAndTheAngleWraps) {
    World world = weightless_world();
    const BodyId crate = world.create({.shape = Shape::box({32, 32}), .spin = degrees(90)});
    run_seconds(world, 1);
    EXPECT_THAT(to_world(world.pose(crate), Vec2{10, 0}), is_near({0, 10}, tolerance().flight));
    run_seconds(world, 2);
    EXPECT_NEAR(world.angle(crate).degrees(), -90, 0.05);
}

TEST_P(Flight, AFastBodyIsNotSlowed) {
    World world = weightless_world();
    const BodyId ball = world.create(
        {.shape = Shape::circle(4), .velocity = {16'000, -12'000}, .spin = radians(100)});
    run_steps(world, 6);
    EXPECT_THAT(world.position(ball), is_near({1600, -1200}, tolerance().flight));
    EXPECT_THAT(world.velocity(ball), is_near({16'000, -12'000}, tolerance().flight));
    EXPECT_NEAR(world.spin(ball).radians(), 100, 0.01);
}

TEST_P(Flight, AnOffCentreShapeSpinsAboutItsCentreOfMass) {
    const Vec2 center{30, 10};
    for (const Shape& shape : {Shape::circle(8).moved(center), Shape::box({20, 8}).moved(center),
                               Shape::polygon({{0, 0}, {90, 0}, {0, 30}})}) {
        World world = weightless_world();
        const BodyId body = world.create({.shape = shape, .spin = degrees(180)});
        run_seconds(world, 1);
        EXPECT_THAT(world.position(body), is_near(center * 2, tolerance().flight));
        EXPECT_THAT(world.velocity(body), is_near({0, 0}, tolerance().flight));
    }
}

TEST_P(Flight, ABodyWithNoShapeMovesButMeetsNothing) {
    World world = new_world();
    add_floor(world);
    const BodyId ghost = world.create({.position = {0, floor_top - 10}});
    EXPECT_EQ(run_seconds(world, 1).size(), 0U);
    EXPECT_NEAR(world.position(ghost).y,
                floor_top - 10 + default_gravity * fall_per_acceleration(1), tolerance().flight);
}

}  // namespace
}  // namespace thud::test
