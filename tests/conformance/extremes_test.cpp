#include <cmath>
#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

// Debian builds its engines with assertions on, so input that reaches one ends the test run.
THUD_ON_EVERY_BACKEND(Extremes);

/// Steps the world, and fails if any body or contact gets a number that is not finite.
void expect_to_stay_finite(World& world, int steps = 20) {
    for (int step = 0; step < steps; ++step) {
        world.step();
        double sum = 0;
        for (const BodyId body : world.bodies()) {
            sum += sum_norm(world.position(body)) + sum_norm(world.velocity(body)) +
                   world.angle(body).radians() + world.spin(body).radians();
        }
        for (const BodyContact& contact : world.contacts()) {
            sum += sum_norm(contact.point) + contact.depth;
            ASSERT_NEAR(length(contact.normal), 1, 0.001) << "in step " << step;
        }
        for (const ContactEvent& event : world.events()) {
            sum += sum_norm(event.point) + event.approach_speed;
            ASSERT_NEAR(length(event.normal), 1, 0.001) << "in step " << step;
        }
        ASSERT_TRUE(std::isfinite(sum)) << "in step " << step;
    }
}

std::vector<Shape> awkward_shapes() {
    constexpr float tiny = limits::min_size;
    return {Shape::circle(tiny),
            Shape::box({tiny, tiny}),
            Shape::box({1000, tiny}),
            Shape::polygon({{0, 0}, {2 * tiny, 0}, {0, 2 * tiny}}),
            Shape::polygon({{0, 0}, {500, 0}, {250, 0.05F}}),
            Shape::polygon({{0, 0}, {50, 0}, {50.02F, 0.02F}, {50, 50}}),
            Shape::capsule({0, 0}, {tiny, 0}, 10),
            Shape::capsule({0, 0}, {100, 0}, tiny),
            Shape::segment({0, 0}, {tiny, 0}),
            Shape::segment({-50, 0}, {50, 0}),
            Shape::point(),
            Shape::circle(1).moved({1600, 0}),
            Shape::box({1, 1}).moved({1e5F, 1e5F}),
            Shape::circle(1e6F),
            Shape::box({1e6F, 1e6F})};
}

TEST_P(Extremes, AwkwardShapesMeetEachOtherAtAnyScale) {
    const std::vector<Shape> shapes = awkward_shapes();
    for (const float scale : {1.0F, 50.0F, 10'000.0F}) {
        for (std::size_t ground = 0; ground < shapes.size(); ++ground) {
            SCOPED_TRACE(testing::Message() << scale << " px/m, on shape " << ground);
            World world = new_world({.pixels_per_meter = scale});
            world.create({.motion = Motion::fixed, .shape = shapes[ground]});
            for (const Shape& shape : shapes) world.create({.shape = shape});
            expect_to_stay_finite(world, 4);
        }
    }
}

TEST_P(Extremes, TheSmallestShapesLandOnTheFloor) {
    World world = new_world();
    add_floor(world);
    for (const Shape& shape : {Shape::circle(limits::min_size), Shape::point(),
                               Shape::box({limits::min_size, limits::min_size})}) {
        const BodyId speck = world.create({.shape = shape, .position = {0, floor_top - 5}});
        run_seconds(world, 1);
        // A point is half a pixel thick on each side.
        EXPECT_NEAR(world.position(speck).y, floor_top, 0.5F + tolerance().rest);
        world.destroy(speck);
    }
}

TEST_P(Extremes, ACrateRestsAMillionPixelsFromTheOrigin) {
    World world = new_world();
    const Vec2 far{1e6F, -1e6F};
    world.create({.motion = Motion::fixed, .shape = Shape::box({400, 40}), .position = far});
    const BodyId crate = world.create(crate_at(far - Vec2{0, 60}));
    expect_to_stay_finite(world, 120);
    EXPECT_THAT(world.position(crate) - far, is_near({0, -36}, tolerance().rest));
}

TEST_P(Extremes, ACrateOfAnyDensityRestsOnTheFloor) {
    for (const float density : {limits::min_density, limits::max_density}) {
        World world = new_world();
        add_floor(world);
        const BodyId crate = world.create(crate_at({0, resting_y - 20}));
        world.set_density(crate, density);
        run_seconds(world, 1.5);
        EXPECT_THAT(world.position(crate), is_near({0, resting_y}, tolerance().rest)) << density;
    }
}

TEST_P(Extremes, TheLightestAndHeaviestBodiesMayMeet) {
    World world = new_world();
    add_floor(world);
    for (const Shape& shape : awkward_shapes()) {
        for (const float density : {limits::min_density, limits::max_density}) {
            world.create({.shape = shape, .position = {0, floor_top}, .density = density});
        }
    }
    expect_to_stay_finite(world);
}

TEST_P(Extremes, EveryNumberMayBeAtItsLimit) {
    for (const double rate : {1.0, 60.0, 10'000.0}) {
        SCOPED_TRACE(rate);
        World world =
            new_world({.gravity = Vec2{0, limits::acceleration}, .steps_per_second = rate});
        add_floor(world);
        for (const Motion motion : {Motion::dynamic, Motion::kinematic}) {
            for (const float coefficient : {0.0F, limits::coefficient}) {
                world.create({.motion = motion,
                              .shape = Shape::box({32, 32}),
                              .position = {0, resting_y},
                              .velocity = {0, limits::speed},
                              .spin = radians(limits::spin),
                              .friction = coefficient,
                              .restitution = 1,
                              .linear_damping = coefficient,
                              .angular_damping = coefficient,
                              .gravity_scale = coefficient});
            }
        }
        expect_to_stay_finite(world);
    }
}

TEST_P(Extremes, ACrateSurvivesBeingCrushed) {
    World world = new_world();
    add_floor(world);
    add_tower(world, 3);
    world.create({.motion = Motion::kinematic,
                  .shape = Shape::box({1000, 100}),
                  .position = {0, 240},
                  .velocity = {0, 200}});
    expect_to_stay_finite(world, 90);
}

TEST_P(Extremes, ABodyThatLeavesTheWorldIsDisabledWhereItLastWas) {
    for (const Motion motion : {Motion::dynamic, Motion::kinematic}) {
        World world = weightless_world();
        const BodyId body = world.create({.motion = motion,
                                          .shape = Shape::circle(8),
                                          .position = {limits::coordinate - 250, 0},
                                          .velocity = {6000, 0}});
        run_steps(world, 10);
        EXPECT_FALSE(world.enabled(body));
        // Floats are a quarter of a pixel apart here.
        EXPECT_NEAR(world.position(body).x, limits::coordinate - 50, 4);
    }
}

}  // namespace
}  // namespace thud::test
