#include <numbers>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Forces);

constexpr float pi = std::numbers::pi_v<float>;
constexpr float crate_mass = crate_size * crate_size;
constexpr float crate_inertia = crate_mass * crate_size * crate_size / 6;

TEST_P(Forces, MassIsDensityTimesAreaAtAnyScale) {
    for (const float scale : {10.0F, 50.0F}) {
        World world = new_world({.pixels_per_meter = scale});
        const auto mass_of = [&](const Shape& shape) {
            return world.mass(world.create({.shape = shape, .density = 2}));
        };
        EXPECT_NEAR(mass_of(Shape::box({10, 20})), 400, 0.01);
        EXPECT_NEAR(mass_of(Shape::circle(10)), 200 * pi, 0.01);
        EXPECT_NEAR(mass_of(Shape::polygon({{0, 0}, {30, 0}, {0, 10}})), 300, 0.01);
        EXPECT_NEAR(mass_of(Shape::capsule({0, 0}, {20, 0}, 5)), 400 + 50 * pi, 0.01);
        EXPECT_NEAR(mass_of(Shape::point()), pi / 2, 0.01);
        EXPECT_NEAR(mass_of(Shape::segment({0, 0}, {20, 0})), 40 + pi / 2, 0.01);
    }
}

TEST_P(Forces, AnImpulseActsAtOnce) {
    World world = weightless_world();
    const BodyId crate = world.create(crate_at({0, 0}));
    world.apply_impulse(crate, Vec2{60, -30} * crate_mass);
    EXPECT_THAT(world.velocity(crate), is_near({60, -30}, tolerance().flight));
    EXPECT_EQ(world.spin(crate).radians(), 0);
    run_seconds(world, 1);
    EXPECT_THAT(world.position(crate), is_near({60, -30}, tolerance().flight));
}

TEST_P(Forces, AnImpulseOffTheCentreOfMassAlsoTurnsTheBody) {
    struct Case {
        Shape shape;
        Vec2 center;
        float inertia_per_mass;
    };
    for (const Case& each :
         {Case{Shape::box({30, 12}), {0, 0}, (900.0F + 144) / 12},
          Case{Shape::circle(10).moved({40, 0}), {40, 0}, 100.0F / 2},
          Case{Shape::polygon({{0, 0}, {30, 0}, {0, 60}}), {10, 20}, (900.0F + 3600) / 18}}) {
        World world = weightless_world();
        const Vec2 place{100, 200};
        const BodyId body = world.create({.shape = each.shape, .position = place});
        world.apply_impulse(body, {0, 20 * world.mass(body)}, place + each.center + Vec2{5, 0});
        world.step();
        EXPECT_THAT(world.velocity(body), is_near({0, 20}, tolerance().flight));
        EXPECT_NEAR(world.spin(body).radians(), 5 * 20 / each.inertia_per_mass, 0.001);
    }
}

TEST_P(Forces, ForcesAddUpAndLastOneStep) {
    World world = weightless_world();
    const BodyId crate = world.create(crate_at({0, 0}));
    world.apply_force(crate, {600 * crate_mass, 0});
    world.apply_force(crate, {600 * crate_mass, 300 * crate_mass});
    EXPECT_EQ(world.velocity(crate), Vec2{});
    run_steps(world, 3);
    EXPECT_THAT(world.velocity(crate), is_near({20, 5}, tolerance().flight));
}

TEST_P(Forces, AForceActsThroughEveryStepOfAnAdvance) {
    World world = weightless_world();
    const BodyId crate = world.create(crate_at({0, 0}));
    world.apply_force(crate, {600 * crate_mass, 0});
    ASSERT_EQ(world.advance(0.06), 3);
    EXPECT_NEAR(world.velocity(crate).x, 30, tolerance().flight);
    world.advance(0.06);
    EXPECT_NEAR(world.velocity(crate).x, 600 * 0.06, tolerance().flight);
}

TEST_P(Forces, AForceActsForItsFrameEvenIfThatRunsNoStep) {
    for (int forced_frame = 0; forced_frame < 6; ++forced_frame) {
        World world = weightless_world();
        const BodyId crate = world.create(crate_at({0, 0}));
        for (int frame = 0; frame < 12; ++frame) {
            if (frame == forced_frame) {
                world.apply_force(crate, {1440 * crate_mass, 0});
                world.apply_torque(crate, 144 * crate_inertia);
            }
            world.advance(1.0 / 144);
        }
        EXPECT_NEAR(world.velocity(crate).x, 10, tolerance().flight) << forced_frame;
        EXPECT_NEAR(world.spin(crate).radians(), 1, 0.001) << forced_frame;
    }
}

TEST_P(Forces, ASteadyForceGivesTheSameBitsAtAnyFrameRateAndNothingDuringAPause) {
    std::vector<Vec2> ends;
    for (const int frames_per_second : {30, 60, 144}) {
        World world = weightless_world();
        const BodyId crate = world.create(crate_at({0, 0}));
        for (int frame = 0; frame < frames_per_second; ++frame) {
            world.set_paused(true);
            world.apply_force(crate, {0, 5000 * crate_mass});
            world.advance(0.1);
            world.set_paused(false);
            world.apply_force(crate, {77.7F * crate_mass, 0});
            world.advance(1.0 / frames_per_second);
        }
        ends.push_back(world.position(crate));
    }
    EXPECT_THAT(ends, testing::Each(Vec2{ends[0].x, 0}));
}

TEST_P(Forces, AForceCanHoldABodyAgainstGravity) {
    World world = new_world();
    const BodyId crate = world.create(crate_at({0, 0}));
    for (int step = 0; step < 120; ++step) {
        world.apply_force(crate, {0, -default_gravity * crate_mass});
        world.step();
    }
    EXPECT_THAT(world.position(crate), is_near({0, 0}, tolerance().flight));
}

TEST_P(Forces, ATorqueOrAForceAtAPointTurnsTheBody) {
    World world = weightless_world();
    const BodyId twisted = world.create(crate_at({0, 0}));
    const BodyId pulled = world.create(crate_at({100, 0}));
    world.apply_torque(twisted, 60 * crate_inertia);
    world.apply_force(pulled, {0, 6 * crate_inertia}, {110, 0});
    run_steps(world, 2);
    EXPECT_NEAR(world.spin(twisted).radians(), 1, 0.001);
    EXPECT_EQ(world.velocity(twisted), Vec2{});
    EXPECT_NEAR(world.spin(pulled).radians(), 1, 0.001);
    EXPECT_NEAR(world.velocity(pulled).y, crate_inertia / crate_mass / 10, tolerance().flight);
}

TEST_P(Forces, ANewDensityOrShapeChangesTheMassAndKeepsTheVelocity) {
    World world = weightless_world();
    const BodyId crate = world.create({.shape = Shape::box({32, 32}), .velocity = {5, 0}});
    world.step();
    world.set_density(crate, 4);
    world.set_shape(crate, Shape::box({16, 32}));
    EXPECT_FLOAT_EQ(world.mass(crate), 2 * crate_mass);
    world.apply_force(crate, {1200 * crate_mass, 0});
    world.step();
    EXPECT_THAT(world.velocity(crate), is_near({15, 0}, tolerance().flight));
}

TEST_P(Forces, NothingTurnsABodyWithFixedRotation) {
    World world = new_world();
    add_floor(world);
    const BodyId crate = world.create({.shape = Shape::box({32, 32}),
                                       .position = {0, 300},
                                       .angle = degrees(20),
                                       .spin = radians(5),
                                       .fixed_rotation = true});
    world.set_spin(crate, radians(3));
    world.apply_torque(crate, 60 * crate_inertia);
    world.apply_impulse(crate, {10 * crate_mass, 0}, {0, 280});
    run_seconds(world, 2);
    EXPECT_NEAR(world.angle(crate).degrees(), 20, 0.001);
    EXPECT_EQ(world.spin(crate).radians(), 0);
    EXPECT_NEAR(world.bounds(crate).max.y, floor_top, tolerance().rest);

    world.set_fixed_rotation(crate, false);
    run_seconds(world, 3);
    EXPECT_NEAR(world.angle(crate).degrees(), 0, 1);
}

TEST_P(Forces, FixingTheRotationStopsASpin) {
    World world = weightless_world();
    const BodyId crate = world.create({.shape = Shape::box({32, 32}), .spin = degrees(60)});
    run_seconds(world, 0.5);
    world.set_fixed_rotation(crate, true);
    run_seconds(world, 0.5);
    EXPECT_NEAR(world.angle(crate).degrees(), 30, 0.05);
}

}  // namespace
}  // namespace thud::test
