#include "native/rigs.hpp"

namespace thud::test {
namespace {

// The inertia for each unit of mass.
float spread_of(const Shape& shape) {
    World world = native_world({});
    const BodyId body = world.create({.shape = shape});
    world.apply_impulse(body, {0, world.mass(body)}, Vec2{1, 0});
    return 1 / world.spin(body).radians();
}

// Of bodies whose centres of mass are their origins. Heights count from `floor`.
double energy_of(const World& world, std::span<const BodyId> bodies, float floor) {
    double energy = 0;
    for (const BodyId body : bodies) {
        const float spin = world.spin(body).radians();
        const float turning =
            magnitude(spin) > 1e-2F ? spread_of(world.shape(body)) * spin * spin : 0;
        energy += double{world.mass(body)} * ((length_squared(world.velocity(body)) + turning) / 2 +
                                              world.gravity().y * (floor - world.position(body).y));
    }
    return energy;
}

std::vector<BodyId> add_cradle(World& world, float gap, float speed) {
    std::vector<BodyId> balls{world.create(elastic(ball_at({-100, 0}, 16)))};
    world.set_velocity(balls[0], {speed, 0});
    for (int i = 0; i < 4; ++i) {
        balls.push_back(
            world.create(elastic(ball_at({static_cast<float>(i) * (32 + gap), 0}, 16))));
    }
    return balls;
}

std::vector<BodyId> add_rack(World& world, float pitch, Vec2 cue, float speed) {
    std::vector<BodyId> balls{world.create(elastic(ball_at(cue, 12)))};
    world.set_velocity(balls[0], {speed, 0});
    for (int row = 0; row < 5; ++row) {
        for (int i = 0; i <= row; ++i) {
            const Vec2 place{0.86603F * static_cast<float>(row),
                             static_cast<float>(2 * i - row) / 2};
            balls.push_back(world.create(elastic(ball_at(place * pitch, 12))));
        }
    }
    return balls;
}

void expect_energy_kept(World& world, std::span<const BodyId> bodies, int seconds,
                        float floor = 0) {
    const double start = energy_of(world, bodies, floor);
    for (int second = 1; second <= seconds; ++second) {
        run_seconds(world, 1);
        // Stored velocities lag the positions by an eighth of a step, which is worth up to 0.6%.
        ASSERT_NEAR(energy_of(world, bodies, floor) / start, 1, 0.01) << second << " s";
    }
}

TEST(NativeEnergy, ACradlePassesTheBlowToItsLastBall) {
    for (const float gap : {0.0F, 0.01F, 1.0F}) {
        for (const float speed : {300.0F, 7000.0F}) {
            World world = native_world({});
            const std::vector<BodyId> balls = add_cradle(world, gap, speed);
            run_seconds(world, 1.5);
            for (const BodyId ball : balls) {
                EXPECT_THAT(world.velocity(ball),
                            is_near({ball == balls.back() ? speed : 0, 0}, 0.1F))
                    << gap << ", ball " << ball.index;
            }
        }
    }
}

TEST(NativeEnergy, ACradleThatHangsFromRodsDoesToo) {
    World world = native_world();
    const std::vector<BodyId> balls = add_cradle(world, 0, 0);
    world.teleport(balls[0], Vec2{-32 - 120, -40});
    for (std::size_t i = 0; i < balls.size(); ++i) {
        const Vec2 hook{32 * (static_cast<float>(i) - 1), -200};
        world.create_joint(JointDef::rod(balls[i], world.position(balls[i]), {}, hook));
    }
    EXPECT_NEAR(min_y(world, balls.back(), 100), -40, 1);
}

TEST(NativeEnergy, ARackKeepsItsEnergyAndMomentum) {
    for (const float pitch : {24.0F, 24.5F}) {
        for (const float speed : {200.0F, 1500.0F}) {
            World world = native_world({});
            const std::vector<BodyId> balls = add_rack(world, pitch, {-100, 0.5F}, speed);
            expect_energy_kept(world, balls, 2);
            Vec2 sum;
            for (const BodyId ball : balls) sum += world.velocity(ball);
            EXPECT_THAT(sum, is_near({speed, 0}, 0.01F));
        }
    }
}

TEST(NativeEnergy, ABallThatHitsTwoAtOnceSendsThemOffAlike) {
    World world = native_world({});
    const BodyId cue = world.create(elastic({.shape = Shape::circle(10), .velocity = {500, 0}}));
    const BodyId upper = world.create(elastic(ball_at({100, -10}, 10)));
    const BodyId lower = world.create(elastic(ball_at({100, 10}, 10)));
    run_seconds(world, 0.5);
    EXPECT_THAT(world.velocity(cue), is_near({-100, 0}, 1));
    EXPECT_THAT(world.velocity(upper), is_near({300, -173.2F}, 1));
    EXPECT_THAT(world.velocity(lower), is_near({300, 173.2F}, 1));
}

TEST(NativeEnergy, AFlatBounceHasNoSpinEvenAcrossASeam) {
    for (const float x : {-100.0F, 3.0F}) {
        World world = native_world();
        for (const float middle : {-200.0F, 200.0F}) {
            world.create({.motion = Motion::fixed,
                          .shape = Shape::box({400, 20}),
                          .position = {middle, 10}});
        }
        const BodyId box = world.create(
            {.shape = Shape::box({20, 64}), .position = {x, -232}, .restitution = 0.8F});
        run_steps(world, 45);
        EXPECT_NEAR(world.spin(box).degrees(), 0, 0.01);
        EXPECT_NEAR(min_y(world, box, 45), -32 - 128, 0.5);
    }
}

TEST(NativeEnergy, AnElasticBallOrBoxKeepsItsHeightForAMinute) {
    for (const auto& [shape, height] :
         {std::pair{Shape::circle(16), 60.0F}, {Shape::box({32, 32}), 300.0F}}) {
        World world = native_world();
        add_floor(world);
        const BodyId body =
            world.create(elastic({.shape = shape, .position = {0, resting_y - height}}));
        run_seconds(world, 58);
        EXPECT_NEAR(min_y(world, body, 120), resting_y - height, 0.01 * height);
    }
}

TEST(NativeEnergy, TumblingShapesKeepTheirEnergyForAMinute) {
    const std::array shapes{Shape::capsule({-20, 0}, {20, 0}, 8), Shape::box({40, 14}),
                            Shape::circle(9), Shape::box({12, 12})};
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        SeededChoices choose{seed};
        World world = native_world({0, seed % 2 == 0 ? default_gravity : 0});
        add_thin_room(world, {200, 200});
        std::vector<BodyId> bodies;
        for (std::uint32_t i = 0; i <= seed && i < shapes.size(); ++i) {
            bodies.push_back(
                world.create(elastic({.shape = shapes.at(i),
                                      .position = {static_cast<float>(i) * 80 - 120, -100},
                                      .angle = degrees(choose.between(0, 180)),
                                      .velocity = choose.point(500)})));
        }
        expect_energy_kept(world, bodies, 60, 200);
    }
}

TEST(NativeEnergy, ASlowGasKeepsItsEnergy) {
    World world = native_world({});
    add_thin_room(world, {250, 250});
    SeededChoices choose{3};
    std::vector<BodyId> balls;
    for (int i = 0; i < 400; ++i) {
        const int row = i / 20;
        const Vec2 place{static_cast<float>(i % 20) - 9.5F, static_cast<float>(row) - 9.5F};
        balls.push_back(world.create(elastic(ball_at(place * 24, 5))));
        world.set_velocity(balls.back(),
                           rotate(degrees(choose.between(0, 360)).rotation(), {200, 0}));
    }
    expect_energy_kept(world, balls, 20);
}

TEST(NativeEnergy, OnlyALosslessBodyGoesOnBouncingBelowTheBounceSpeed) {
    for (const auto& [friction, afterwards] : {std::pair{0.0F, -30.0F}, {0.01F, 0.0F}}) {
        World world = native_world({});
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({20, 100}), .position = {70, 0}});
        world.create({.shape = Shape::circle(10),
                      .position = {-40, 0},
                      .velocity = {60, 0},
                      .friction = friction,
                      .restitution = 1});
        // Three times as heavy, so that it leaves at half the speed.
        const BodyId slow = world.create(
            {.shape = Shape::circle(10), .density = 3, .friction = friction, .restitution = 1});
        run_seconds(world, 2.5);
        EXPECT_NEAR(world.velocity(slow).x, afterwards, 0.1) << friction;
    }
}

TEST(NativeEnergy, APendulumKeepsItsHeightForAMinute) {
    World world = native_world();
    const BodyId bob = world.create(ball_at({300, 0}, 10));
    world.create_joint(JointDef::rod(bob, {300, 0}, {}, {0, 0}));
    run_seconds(world, 56);
    EXPECT_NEAR(min_y(world, bob, 240), 0, 0.03 * 300);
}

TEST(NativeEnergy, ABallBouncesOffALightHingedDoorAsItsHingeSays) {
    World world = native_world({});
    const BodyId door = world.create({.shape = Shape::box({100, 2}), .position = {50, 0}});
    world.create_joint(JointDef::hinge(door, {}, {0, 0}));
    const BodyId ball = world.create(elastic(ball_at({20, -30})));
    world.set_velocity(ball, {0, 300});
    run_steps(world, 6);
    const float door_mass = world.mass(door) * (100 * 100 / 3.0F) / (20 * 20);
    const float ball_mass = world.mass(ball);
    EXPECT_NEAR(world.velocity(ball).y, 300 * (ball_mass - door_mass) / (ball_mass + door_mass), 1);
}

// The blow has the bridge's island cut its substeps finer while the hinges are stretched.
TEST(NativeEnergy, ACrateOfAnyWeightDoesNotReboundFromABridge) {
    for (const float density : {3.0F, 10.0F, 30.0F}) {
        World world = native_world();
        const auto pivot = [](int i) {
            return Vec2{29 * static_cast<float>(i), 60 * degrees(9 * i).rotation().sin};
        };
        BodyId last;
        for (int i = 0; i < 20; ++i) {
            const Vec2 along = pivot(i + 1) - pivot(i);
            const BodyId plank = world.create({.shape = Shape::box({length(along), 8}),
                                               .position = pivot(i) + along / 2,
                                               .angle = radians(std::atan2(along.y, along.x))});
            world.create_joint(JointDef::hinge(plank, std::exchange(last, plank), pivot(i)));
        }
        world.create_joint(JointDef::hinge(last, {}, pivot(20)));
        run_seconds(world, 2);
        const BodyId crate = world.create(
            {.shape = Shape::box({40, 40}), .position = {270, -64}, .density = density});
        run_steps(world, 30);
        EXPECT_GT(min_y(world, crate, 180), 16) << density;
    }
}

}  // namespace
}  // namespace thud::test
