#include <cmath>
#include <numbers>

#include "native/rigs.hpp"

namespace thud::test {
namespace {

TEST(NativeContinuous, AFastBallFollowsAQuarterPipe) {
    constexpr float radius = 200;
    for (const int sides : {8, 16, 64}) {
        for (const float speed : {1200.0F, 2500.0F}) {
            World world = native_world();
            std::vector<Vec2> points{{-600, 0}};
            const float bend = std::numbers::pi_v<float> / 2 / static_cast<float>(sides);
            for (int i = 0; i <= sides; ++i) {
                const float angle = bend * static_cast<float>(i);
                points.push_back(Vec2{std::sin(angle), std::cos(angle) - 1} * radius);
            }
            points.push_back({radius, -5000});
            world.create({.motion = Motion::fixed, .shape = Shape::chain(points)});
            const BodyId ball = world.create({.shape = Shape::circle(8),
                                              .position = {-100, -8},
                                              .velocity = {speed, 0},
                                              .friction = 0});
            // Each corner takes the part of the speed that points into the next side.
            const float free_climb = speed * speed / (2 * default_gravity);
            const float kept = std::pow(std::cos(bend), static_cast<float>(2 * sides - 1));
            EXPECT_NEAR(-min_y(world, ball, 180), free_climb * kept, 0.05F * free_climb)
                << sides << " sides at " << speed;
        }
    }
}

TEST(NativeContinuous, ABodyThatIsStruckWithinAStepStaysInTheRoom) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        SeededChoices choose{seed};
        World world = native_world({});
        add_thin_room(world, {300, 100});
        const float restitution = choose.one_in(3) ? 0 : choose.between(0, 1);
        const Vec2 target{choose.between(260, 287), choose.between(-80, 80)};
        const BodyId struck = world.create(
            {.shape = choose.one_in(2) ? Shape::circle(choose.between(2, 12)) : Shape::box({8, 14}),
             .position = target,
             .restitution = restitution});
        if (choose.one_in(2)) run_seconds(world, 1);
        const BodyId cue = world.create({.shape = Shape::circle(12),
                                         .position = target + Vec2{-100, 0} + choose.point(6),
                                         .velocity = {choose.between(600, 20'000), 0},
                                         .density = choose.between(1, 20)});
        for (int step = 0; step < 15; ++step) {
            world.step();
            for (const BodyId body : {struck, cue}) {
                ASSERT_TRUE(contains(Bounds{{-302, -102}, {302, 102}}, world.bounds(body)))
                    << seed << ", step " << step;
            }
        }
    }
}

TEST(NativeContinuous, ABallThatIsStruckIntoAWallReportsBothHitsInOneStep) {
    World world = native_world({});
    const BodyId wall =
        world.create({.motion = Motion::fixed, .shape = Shape::box({8, 400}), .position = {18, 0}});
    const BodyId ball = world.create(elastic(ball_at({0, 0}, 12)));
    world.create(
        elastic({.shape = Shape::circle(12), .position = {-26, 0}, .velocity = {1500, 0}}));
    const std::vector<ContactEvent> events = run_steps(world, 1);
    ASSERT_EQ(count_begins(events), 2);
    for (const ContactEvent& event : events) {
        if (event.began()) {
            EXPECT_NEAR(event.approach_speed, 1500, 1) << event.involves(wall);
        }
    }
    EXPECT_LT(world.position(ball).x, 2);
}

// The ball starts above the flipper, which turns upward.
void expect_no_pass(World& world, BodyId flipper, BodyId ball, int steps) {
    for (int step = 0; step < steps; ++step) {
        world.step();
        const Vec2 local = to_local(world.pose(flipper), world.position(ball));
        if (local.x < 10 || local.x > 85) return;
        ASSERT_LT(local.y, -10) << step;
    }
}

TEST(NativeContinuous, NoFlipperPassesThroughABall) {
    for (const float degrees_a_second : {900.0F, 2400.0F, 7200.0F}) {
        for (std::uint32_t seed = 0; seed < 60; ++seed) {
            SCOPED_TRACE(testing::Message() << degrees_a_second << ", seed " << seed);
            SeededChoices choose{seed};
            World world = make_world({.backend = "native", .pixels_per_meter = 20});
            BodyDef def{
                .shape = Shape::capsule({0, 0}, {90, 0}, 5), .angle = degrees(28), .density = 10};
            const bool driven = seed % 2 == 0;
            if (!driven) def.motion = Motion::kinematic;
            if (!driven) def.spin = degrees(-degrees_a_second);
            const BodyId flipper = world.create(def);
            if (driven) {
                world.create_joint({.body = flipper,
                                    .anchor = Vec2{},
                                    .angle_limits = AngleLimits{degrees(-56), degrees(0)},
                                    .motor = Motor::turning(degrees(-degrees_a_second), 1e12F)});
            }
            const Vec2 place{choose.between(30, 80), -choose.between(13, 35)};
            const BodyId ball = world.create({.shape = Shape::circle(8),
                                              .position = to_world(world.pose(flipper), place),
                                              .velocity = {0, choose.between(0, 900)},
                                              .restitution = choose.one_in(2) ? 0.2F : 0});
            expect_no_pass(world, flipper, ball, 6);
        }
    }
}

TEST(NativeContinuous, AHeavyBoxPressesNothingThroughAThinFloorOrIntoItself) {
    for (const float density : {1.0F, 20.0F, 300.0F}) {
        World world = native_world();
        add_thin_room(world, {640, 500});
        std::vector<BodyId> small;
        for (int i = -2; i <= 2; ++i) {
            small.push_back(
                world.create({.shape = i % 2 == 0 ? Shape::circle(4) : Shape::box({8, 8}),
                              .position = {11 * static_cast<float>(i), 496}}));
        }
        const BodyId heavy =
            world.create({.shape = Shape::box({64, 64}), .position = {0, 100}, .density = density});
        EXPECT_LT(max_y(world, heavy, 180), 500 - 8 - 32 + 3) << density;
        for (const BodyId body : small) EXPECT_NEAR(world.position(body).y, 496, 0.6) << density;
    }
}

TEST(NativeContinuous, ARamCrushesNothingThroughAWall) {
    World world = native_world({});
    add_thin_room(world, {100, 100});
    const BodyId box = world.create({.shape = Shape::box({10, 10}), .position = {90, 0}});
    world.create(
        {.motion = Motion::kinematic, .shape = Shape::box({100, 100}), .velocity = {300, 0}});
    for (int step = 0; step < 20; ++step) {
        world.step();
        ASSERT_LT(world.bounds(box).max.x, 101) << step;
    }
}

TEST(NativeContinuous, NothingLeavesADrumThatAMotorStirs) {
    World world = native_world({0, 500});
    std::vector<Vec2> rim;
    for (int i = 0; i <= 90; ++i)
        rim.push_back(rotate(degrees(4.0 * (i % 90)).rotation(), {500, 0}));
    world.create({.motion = Motion::fixed, .shape = Shape::chain(rim)});
    const BodyId bar = world.create(
        {.shape = Shape::capsule({0, -235}, {0, 235}, 15), .position = {0, 250}, .friction = 0});
    world.create_joint(
        {.body = bar, .anchor = Vec2{0, 250}, .motor = Motor::turning(radians(10), 1e13F)});
    const std::array shapes{Shape::capsule({-12, 0}, {12, 0}, 12), Shape::circle(17),
                            Shape::box({35, 35})};
    std::vector<BodyId> load;
    for (int i = 0; i < 200; ++i) {
        const int row = i / 20;
        load.push_back(world.create({.shape = shapes.at(i % 3),
                                     .position = {25 * static_cast<float>(i % 20) - 237,
                                                  390 - 25 * static_cast<float>(row)},
                                     .density = 0.25F,
                                     .friction = 0.1F,
                                     .restitution = 0.1F}));
    }
    constexpr float tip_speed = 2500;
    for (int step = 0; step < 120; ++step) {
        world.step();
        for (const BodyId body : load)
            ASSERT_LT(length(world.velocity(body)), 4 * tip_speed) << step;
    }
    for (const BodyId body : load) EXPECT_LT(length(world.position(body)), 500) << body.index;
}

/// A kinematic block drives at a row of crates. Returns them, with the nearest to it first.
std::vector<BodyId> rammed_row(World& world, int crates, float speed) {
    add_floor(world);
    world.create({.motion = Motion::kinematic,
                  .shape = Shape::box({24, 48}),
                  .position = {-30, floor_top - 24},
                  .velocity = {speed, 0},
                  .friction = 0});
    std::vector<BodyId> row(crates);
    for (int i = 0; i < crates; ++i)
        row[i] = world.create(crate_at({crate_size * static_cast<float>(i), resting_y}));
    return row;
}

TEST(NativeContinuous, ARamThatCrushesARowAgainstAWallShootsNothingOff) {
    for (const int crates : {2, 3}) {
        for (const float speed : {30.0F, 100.0F}) {
            World world = native_world();
            const std::vector<BodyId> row = rammed_row(world, crates, speed);
            world.create({.motion = Motion::fixed,
                          .shape = Shape::box({32, 600}),
                          .position = {crate_size * static_cast<float>(crates), 100}});
            for (int step = 0; static_cast<float>(step) * speed < 20 * 60; ++step) {
                world.step();
                for (const BodyId crate : row)
                    ASSERT_LT(length(world.velocity(crate)), 2 * speed) << crates << ", " << speed;
            }
            EXPECT_THAT(stuck_bodies(world), testing::Not(testing::IsEmpty()));
        }
    }
}

TEST(NativeContinuous, TwoJawsThatCloseOnARowStoreNoEnergy) {
    for (const int crates : {1, 2, 3}) {
        World world = native_world();
        const std::vector<BodyId> row = rammed_row(world, crates, 40);
        const BodyId jaw = world.bodies().at(1);
        const BodyId other_jaw =
            world.create({.motion = Motion::kinematic,
                          .shape = Shape::box({24, 48}),
                          .position = {crate_size * static_cast<float>(crates) - 2, floor_top - 24},
                          .velocity = {-40, 0}});
        for (int step = 0; step < 60; ++step) {
            if (step == 7 * crates + 3) {
                for (const BodyId each : {jaw, other_jaw}) world.set_velocity(each, {});
            }
            world.step();
            for (const BodyId crate : row)
                ASSERT_LT(std::abs(world.velocity(crate).x), 80) << crates << " in step " << step;
        }
    }
}

void expect_deep_bodies_reported(World& world) {
    const std::vector<BodyId> stuck = stuck_bodies(world);
    for (const BodyContact& contact : world.contacts()) {
        if (contact.depth <= 2) continue;
        EXPECT_THAT(stuck, testing::Contains(testing::AnyOf(contact.a, contact.b)));
    }
}

// The ram stops with room for one crate in front of it, and there is more above.
TEST(NativeContinuous, AFastRamOvertakesNoCrateAndLeavesNoneHiddenInAnother) {
    for (const int crates : {3, 4}) {
        for (const float speed : {100.0F, 300.0F, 600.0F}) {
            World world = native_world();
            std::vector<BodyId> row = rammed_row(world, crates, speed);
            const BodyId ram = world.bodies().at(1);
            const float wall = crate_size * (static_cast<float>(crates) - 0.5F);
            world.create({.motion = Motion::fixed,
                          .shape = Shape::box({32, 600}),
                          .position = {wall + 16, 100}});
            for (int step = 0; step < 300; ++step) {
                if (world.bounds(ram).max.x + speed / 60 > wall - 40) world.set_velocity(ram, {});
                world.step();
                // One that has been freed above the ram may fall on either side of it.
                std::erase_if(row, [&](BodyId crate) {
                    return world.bounds(crate).max.y < world.bounds(ram).min.y + 1;
                });
                for (const BodyId crate : row) {
                    if (world.bounds(crate).max.y < floor_top - 16) continue;
                    ASSERT_GT(world.position(crate).x, world.position(ram).x) << speed;
                    ASSERT_GT(world.velocity(crate).x, -speed / 2) << crates << ", " << speed;
                }
            }
            expect_deep_bodies_reported(world);
        }
    }
}

TEST(NativeContinuous, ARamPushesALongRowThatHasNoWallBehindIt) {
    World world = native_world();
    const std::vector<BodyId> row = rammed_row(world, 30, 100);
    run_seconds(world, 1);
    for (const BodyId crate : row) EXPECT_NEAR(world.velocity(crate).x, 100, 2);
    EXPECT_NEAR(world.position(row.front()).x, 98, 1);
}

}  // namespace
}  // namespace thud::test
