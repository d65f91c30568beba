// Scenes with a closed-form answer, on which an engine has a known fault of its own. Each such
// difference is named in `engine_differences`, and in the manual's page on backends.

#include <array>
#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Accuracy);

struct Difference {
    std::string_view scene;
    std::string_view backend;
    /// What the engine gives in place of the right value.
    float value;
    /// How far it may be from that, as a share of it. Wider for a chaotic scene.
    float spread = 0.1F;
};

constexpr std::array engine_differences{
    Difference{"cradle", "box2d3", 250},
    Difference{"cradle with no gaps", "box2d2", 120},
    Difference{"cradle with no gaps", "box2d3", 139},
    Difference{"cradle with no gaps", "chipmunk", 120},
    Difference{"rack", "box2d3", 0.53F},
    Difference{"flat bounce, spin", "chipmunk", 19},
    Difference{"long bounce", "box2d2", 180},
    Difference{"gas", "box2d3", 0.75F, 0.2F},
    Difference{"pendulum", "box2d2", 0.65F},
    Difference{"near miss, events", "box2d3", 1},
    Difference{"near miss, speed aside", "box2d3", 147},
    Difference{"load", "box2d3", 0.53F},
    Difference{"far away", "box2d2", 0},
    Difference{"far away", "box2d3", 117},
};

/// A listed difference must stay as it is, and must still be one.
void expect_value(std::string_view scene, const std::string& backend, float got, float right,
                  float tolerance) {
    for (const Difference& known : engine_differences) {
        if (known.scene != scene || known.backend != backend) continue;
        EXPECT_NEAR(got, known.value, std::max(tolerance, known.spread * known.value)) << scene;
        EXPECT_GT(std::abs(got - right), tolerance) << scene << " is no longer a difference";
        return;
    }
    EXPECT_NEAR(got, right, tolerance) << scene;
}

World upright_world(const std::string& backend, float gravity) {
    return make_world({.backend = backend, .gravity = Vec2{0, -gravity}, .y_axis = YAxis::up});
}

BodyId add_elastic(World& world, const Shape& shape, Vec2 position, Vec2 velocity = {}) {
    return world.create({.shape = shape,
                         .position = position,
                         .velocity = velocity,
                         .friction = 0,
                         .restitution = 1});
}

void add_slab(World& world) {
    world.create({.motion = Motion::fixed, .shape = Shape::box({2000, 100}), .position = {0, -50}});
}

/// Of bodies that weigh alike and do not turn, as a multiple of `speed` squared.
float energy_of(const World& world, float speed) {
    float sum = 0;
    for (const BodyId body : world.bodies()) sum += length_squared(world.velocity(body) / speed);
    return sum;
}

float peak_in(World& world, BodyId body, int steps) {
    float peak = world.position(body).y;
    for (int step = 0; step < steps; ++step) {
        world.step();
        peak = std::max(peak, world.position(body).y);
    }
    return peak;
}

TEST_P(Accuracy, ACradlePassesTheBlowToItsLastBall) {
    for (const auto& [scene, pitch] :
         {std::pair{"cradle", 33.0F}, {"cradle with no gaps", 32.0F}}) {
        World world = upright_world(GetParam(), 0);
        BodyId last = add_elastic(world, Shape::circle(16), {-100, 0}, {300, 0});
        for (int i = 0; i < 4; ++i)
            last = add_elastic(world, Shape::circle(16), {pitch * static_cast<float>(i), 0});
        run_seconds(world, 1.5);
        expect_value(scene, GetParam(), world.velocity(last).x, 300, 3);
    }
}

TEST_P(Accuracy, ARackKeepsItsEnergy) {
    World world = upright_world(GetParam(), 0);
    add_elastic(world, Shape::circle(12), {-300, 0.5F}, {1500, 0});
    for (int row = 0; row < 5; ++row) {
        for (int i = 0; i <= row; ++i) {
            add_elastic(
                world, Shape::circle(12),
                {21.217622F * static_cast<float>(row), 12.25F * static_cast<float>(2 * i - row)});
        }
    }
    run_seconds(world, 1);
    expect_value("rack", GetParam(), energy_of(world, 1500), 1, 0.03F);
}

TEST_P(Accuracy, ABoxThatLandsFlatBouncesWithNoSpin) {
    World world = upright_world(GetParam(), default_gravity);
    add_slab(world);
    const BodyId box =
        world.create({.shape = Shape::box({20, 64}), .position = {0, 232}, .restitution = 0.8F});
    run_steps(world, 42);
    expect_value("flat bounce, spin", GetParam(), std::abs(world.spin(box).degrees()), 0, 2);
    expect_value("flat bounce, height", GetParam(), peak_in(world, box, 40) - 32, 128, 4);
}

TEST_P(Accuracy, AnElasticBallKeepsItsHeightForAMinute) {
    World world = upright_world(GetParam(), default_gravity);
    add_slab(world);
    const BodyId ball = add_elastic(world, Shape::circle(8), {0, 68});
    run_seconds(world, 58);
    expect_value("long bounce", GetParam(), peak_in(world, ball, 120) - 8, 60, 1.8F);
}

TEST_P(Accuracy, AGasKeepsItsEnergy) {
    World world = upright_world(GetParam(), 0);
    const std::vector<Vec2> room{{-20, -20}, {300, -20}, {300, 300}, {-20, 300}};
    world.create({.motion = Motion::fixed, .shape = Shape::chain(room, true), .friction = 0});
    for (int i = 0; i < 64; ++i) {
        const int row = i / 8;
        add_elastic(world, Shape::circle(6),
                    Vec2{static_cast<float>(i % 8), static_cast<float>(row)} * 40,
                    rotate(degrees(137.5 * i).rotation(), {400, 0}));
    }
    run_seconds(world, 5);
    expect_value("gas", GetParam(), energy_of(world, 400) / 64, 1, 0.03F);
}

TEST_P(Accuracy, APendulumKeepsItsHeightForAMinute) {
    World world = upright_world(GetParam(), default_gravity);
    const BodyId bob = world.create(ball_at({300, 0}, 10));
    world.create_joint(JointDef::rod(bob, {300, 0}, {}, {}));
    run_seconds(world, 57);
    expect_value("pendulum", GetParam(), 1 + peak_in(world, bob, 180) / 300, 1, 0.03F);
}

TEST_P(Accuracy, AStrongMotorStopsAtAHingesLimit) {
    World world = upright_world(GetParam(), default_gravity);
    const BodyId flipper = world.create({.shape = Shape::box({90, 10}), .position = {45, 0}});
    world.create(ball_at({75, 13}));
    JointDef hinge = JointDef::hinge(flipper, {}, {});
    hinge.angle_limits = {degrees(0), degrees(50)};
    hinge.motor = Motor::turning(degrees(600), 1e11F);
    world.create_joint(hinge);
    float widest = 0;
    for (int step = 0; step < 15; ++step) {
        world.step();
        widest = std::max(widest, world.angle(flipper).degrees());
    }
    expect_value("hinge limit", GetParam(), widest, 50, 1);
}

TEST_P(Accuracy, ABallThatClearsObstaclesByHalfAPixelIsNotTurned) {
    World world = upright_world(GetParam(), 0);
    world.create({.motion = Motion::fixed, .shape = Shape::circle(8)});
    world.create({.motion = Motion::fixed, .shape = Shape::box({32, 32}), .position = {400, -8}});
    const BodyId ball = world.create({.shape = Shape::circle(8),
                                      .position = {-103, 16.5F},
                                      .velocity = {600, 0},
                                      .restitution = 0.5F});
    const int begins = count_begins(run_seconds(world, 1.5));
    expect_value("near miss, events", GetParam(), static_cast<float>(begins), 0, 0.5F);
    expect_value("near miss, speed aside", GetParam(), world.velocity(ball).y, 0, 0.1F);
}

TEST_P(Accuracy, ALightBoxHoldsUpAHeavyOneAtThirtyStepsASecond) {
    World world = make_world({.backend = GetParam(), .steps_per_second = 30});
    world.create({.motion = Motion::fixed, .shape = Shape::box({200, 100}), .position = {0, 50}});
    const auto add_box = [&](float y, float density) {
        return world.create({.shape = Shape::box({16, 16}),
                             .position = {0, y},
                             .density = density,
                             .fixed_rotation = true});
    };
    add_box(-8, 1);
    const BodyId heavy = add_box(-29, 30);
    run_seconds(world, 4);
    expect_value("load", GetParam(), world.position(heavy).y + 24, 0, 0.15F);
}

TEST_P(Accuracy, ASlowBodyFarFromTheOriginKeepsItsPace) {
    World world = upright_world(GetParam(), 0);
    const BodyId ship =
        world.create({.shape = Shape::circle(8), .position = {999'000, 0}, .velocity = {10, 0}});
    run_seconds(world, 10);
    expect_value("far away", GetParam(), world.position(ship).x - 999'000, 100, 1);
}

}  // namespace
}  // namespace thud::test
