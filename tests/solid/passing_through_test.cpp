// Nothing passes through, nothing freezes, and overlap adds no speed: one scene of each kind, with
// its value from geometry. The laws try generated scenes of the same kinds.

#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Solidity);

World y_up_world(const std::string& backend, float gravity = default_gravity) {
    return make_world({.backend = backend, .gravity = Vec2{0, -gravity}, .y_axis = YAxis::up});
}

void add_ground(World& world) {
    world.create(
        {.motion = Motion::fixed, .shape = Shape::box({20'000, 100}), .position = {0, -50}});
}

float highest_in(World& world, std::span<const BodyId> bodies, int steps) {
    float highest = 0;
    for (int step = 0; step < steps; ++step) {
        world.step();
        for (const BodyId body : bodies) highest = std::max(highest, world.position(body).y);
    }
    return highest;
}

// Each of the 16 bends takes a factor of cos(5.6°) of its speed, which leaves it a height of 650.
TEST_P(Solidity, AFastBallFliesUpAQuarterPipe) {
    World world = y_up_world(GetParam());
    std::vector<Vec2> points{{-600, 0}};
    for (int i = 0; i <= 16; ++i) {
        points.push_back(Vec2{0, 200} + rotate(degrees(90.0 * i / 16).rotation(), {0, -200}));
    }
    points.push_back({200, 260});
    world.create({.motion = Motion::fixed, .shape = Shape::chain(points)});
    const BodyId ball = world.create(
        {.shape = Shape::circle(8), .position = {-100, 8}, .velocity = {1200, 0}, .friction = 0});
    EXPECT_NEAR(highest_in(world, {&ball, 1}, 90), 650, 65);
}

TEST_P(Solidity, ABallThatIsStruckWithinAStepStaysOnItsSideOfAWall) {
    for (const Shape& wall : {Shape::box({8, 400}), Shape::segment({-4, -200}, {-4, 200})}) {
        for (int start = 90; start < 115; start += 3) {
            World world = y_up_world(GetParam(), 0);
            BodyDef def{.shape = Shape::circle(12), .friction = 0, .restitution = 0.9F};
            const BodyId ball = world.create(def);
            def.position = {static_cast<float>(-start), 0};
            def.velocity = {1500, 0};
            world.create(def);
            world.create({.motion = Motion::fixed, .shape = wall, .position = {18, 0}});
            run_steps(world, 9);
            EXPECT_LT(world.position(ball).x, 14) << start;
        }
    }
}

/// Whether the ball is ever behind an arm that lies along its own x axis and turns anticlockwise.
bool gets_behind(World& world, BodyId arm, BodyId ball, const std::function<void(int)>& drive) {
    for (int step = 1; step <= 10; ++step) {
        drive(step);
        world.step();
        const Vec2 local = to_local(world.pose(arm), world.position(ball));
        if (local.x > 85) return false;
        if (local.x > 10 && local.y < 0) return true;
    }
    return false;
}

BodyId add_falling_ball(World& world, int shot) {
    const float x = 30 + static_cast<float>(shot % 5) * 10;
    const int speed = shot / 5 * 300;
    return world.create({.shape = Shape::circle(8),
                         .position = {x, 15 + static_cast<float>(shot)},
                         .velocity = {0, static_cast<float>(-speed)},
                         .restitution = 0.2F});
}

TEST_P(Solidity, NoBallPassesThroughADrivenFlipper) {
    for (int shot = 0; shot < 40; ++shot) {
        World world = y_up_world(GetParam());
        const BodyId flipper =
            world.create({.shape = Shape::capsule({}, {90, 0}, 6), .density = 10});
        JointDef hinge = JointDef::hinge(flipper, {}, {});
        hinge.angle_limits = {degrees(0), degrees(56)};
        hinge.motor = Motor::turning(degrees(shot < 20 ? 1200 : 2400), 1e12F);
        world.create_joint(hinge);
        EXPECT_FALSE(gets_behind(world, flipper, add_falling_ball(world, shot % 20), [](int) {}))
            << shot;
    }
}

TEST_P(Solidity, NoBallPassesThroughAKinematicFlipper) {
    for (int shot = 0; shot < 20; ++shot) {
        World world = y_up_world(GetParam());
        const BodyId flipper =
            world.create({.motion = Motion::kinematic, .shape = Shape::capsule({}, {90, 0}, 5)});
        const auto turn = [&](int step) {
            world.move_to(flipper, {}, degrees(15 * std::min(step, 4)));
        };
        EXPECT_FALSE(gets_behind(world, flipper, add_falling_ball(world, shot), turn)) << shot;
    }
}

TEST_P(Solidity, ASpinningPaddleHitsABallAndASensorSeesIt) {
    for (const bool sensor : {false, true}) {
        World world = y_up_world(GetParam(), 0);
        const BodyId paddle = world.create({.motion = Motion::kinematic,
                                            .shape = Shape::box({90, 10}).anchored({0, 0.5F}),
                                            .angle = degrees(-38),
                                            .spin = degrees(sensor ? 2400 : 720),
                                            .sensor = sensor});
        const BodyId ball = world.create(ball_at({75, 13}));
        EXPECT_GE(count_begins(run_steps(world, 4)), 1);
        if (!sensor) {
            EXPECT_GT(to_local(world.pose(paddle), world.position(ball)).y, 0);
        }
    }
}

TEST_P(Solidity, AHeavyBoxPressesNothingThroughAChain) {
    World world = y_up_world(GetParam());
    std::vector<Vec2> points;
    for (int i = -20; i <= 20; ++i) points.push_back({32 * static_cast<float>(i), 0});
    world.create({.motion = Motion::fixed, .shape = Shape::chain(points)});
    std::vector<BodyId> small;
    for (int i = -2; i <= 2; ++i) {
        small.push_back(world.create({.shape = i % 2 == 0 ? Shape::circle(4) : Shape::box({8, 8}),
                                      .position = {11 * static_cast<float>(i), 4}}));
    }
    world.create({.shape = Shape::box({100, 100}), .position = {0, 300}, .density = 10});
    run_seconds(world, 2);
    for (const BodyId body : small) EXPECT_GT(world.position(body).y, 0);
}

TEST_P(Solidity, AStackThatStartsOverlappingRisesToItsHeightAndNoFarther) {
    for (const int count : {4, 10}) {
        World world = y_up_world(GetParam());
        add_ground(world);
        std::vector<BodyId> crates;
        for (int i = 0; i < count; ++i)
            crates.push_back(world.create(crate_at({0, static_cast<float>(16 + 28 * i)})));
        const auto height = static_cast<float>(32 * count - 16);
        EXPECT_LT(highest_in(world, crates, 90), height + 1);
        EXPECT_GT(world.position(crates.back()).y, height - 3);
    }
}

TEST_P(Solidity, CoinsMadeOnOneSpotSpreadAlongTheFloor) {
    World world = y_up_world(GetParam());
    add_ground(world);
    std::vector<BodyId> coins(10);
    for (BodyId& coin : coins) coin = world.create(ball_at({0, 30}));
    EXPECT_LT(highest_in(world, coins, 150), 100);
    for (const BodyContact& contact : world.contacts()) EXPECT_LT(contact.depth, 1);
}

TEST_P(Solidity, ABoxRidesUpAOneWayLineAtThirtyStepsASecond) {
    for (int start = 0; start < 36; start += 3) {
        World world = make_world({.backend = GetParam(), .steps_per_second = 30});
        add_floor(world);
        world.create({.motion = Motion::fixed,
                      .shape = Shape::segment({100, floor_top}, {500, floor_top - 400}),
                      .one_way = true});
        const BodyId box = world.create({.shape = Shape::box({16, 32}),
                                         .position = {static_cast<float>(start), floor_top - 16},
                                         .velocity = {1040, 0},
                                         .friction = 0,
                                         .fixed_rotation = true});
        run_steps(world, 8);
        EXPECT_LT(world.position(box).y, floor_top - 60) << start;
    }
}

TEST_P(Solidity, ARunningBoxThatLandsOnOneWayTilesStaysOnThem) {
    for (int height = 15; height < 60; height += 4) {
        World world = make_world({.backend = GetParam(), .steps_per_second = 30});
        for (int tile = 0; tile < 50; ++tile) {
            world.create({.motion = Motion::fixed,
                          .shape = Shape::box({16, 16}),
                          .position = {static_cast<float>(16 * tile), 8},
                          .one_way = true});
        }
        const BodyId box = world.create({.shape = Shape::box({14, 28}),
                                         .position = {46, static_cast<float>(-height)},
                                         .velocity = {1340, 730},
                                         .friction = 0,
                                         .fixed_rotation = true});
        run_steps(world, 12);
        EXPECT_NEAR(world.position(box).y, -14, 1) << height;
    }
}

TEST_P(Solidity, ADroppedCrateIsNeverSeenDeepInTheFloor) {
    for (int height = 20; height < 500; height += 37) {
        World world = y_up_world(GetParam());
        add_ground(world);
        const BodyId crate = world.create(crate_at({0, static_cast<float>(16 + height)}));
        for (int step = 0; step < 70; ++step) {
            world.step();
            ASSERT_GT(world.position(crate).y, 16 - 4) << height;
        }
    }
}

}  // namespace
}  // namespace thud::test
