#include "native/rigs.hpp"

namespace thud::test {
namespace {

TEST(NativeOverlap, AStackThatStartsOverlappingRisesToItsHeightAndNoFarther) {
    for (const int count : {4, 10, 25}) {
        World world = native_world();
        add_floor(world);
        const BodyId top = add_tower(world, count, {0, floor_top}, -4).back();
        const float ideal = resting_y - static_cast<float>(count - 1) * crate_size;
        EXPECT_GT(min_y(world, top, 600), ideal - 0.1F) << count;
        EXPECT_NEAR(world.position(top).y, ideal, 0.05 * count) << count;
    }
}

TEST(NativeOverlap, CoinsMadeOnOneSpotSpreadAlongTheFloor) {
    World world = native_world();
    add_floor(world);
    std::vector<BodyId> coins;
    for (int i = 0; i < 10; ++i) coins.push_back(world.create(ball_at({0, floor_top - 30})));
    for (int step = 0; step < 180; ++step) {
        world.step();
        for (const BodyId coin : coins) ASSERT_GT(world.position(coin).y, floor_top - 60) << step;
    }
    // Friction can hold a coin up between two others.
    for (const BodyId coin : coins) EXPECT_GT(world.position(coin).y, floor_top - 24);
    for (const BodyContact& contact : world.contacts()) EXPECT_LT(contact.depth, 0.1);
}

TEST(NativeOverlap, AWeightlessHeapComesApartWithNoSpeedAtAll) {
    const std::array shapes{Shape::circle(9), Shape::box({30, 12}),
                            Shape::capsule({-9, 0}, {9, 0}, 4)};
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        SeededChoices choose{seed};
        World world = native_world({});
        for (int i = 0; i < 20; ++i) {
            world.create({.shape = shapes.at(choose.below(shapes.size())),
                          .position = choose.point(20),
                          .angle = degrees(choose.between(0, 180)),
                          .density = choose.between(1, 30),
                          .restitution = choose.between(0, 1)});
        }
        for (int step = 0; step < 180; ++step) {
            world.step();
            for (const BodyId body : world.bodies()) {
                ASSERT_LT(length(world.velocity(body)), 0.1) << seed << ", step " << step;
            }
        }
        for (const BodyContact& contact : world.contacts()) EXPECT_LT(contact.depth, 0.1) << seed;
    }
}

TEST(NativeOverlap, ALightBodyGivesWayUnlessItIsTrapped) {
    for (const bool trapped : {false, true}) {
        World world = native_world({});
        if (trapped) add_floor(world);
        const BodyId light = world.create(crate_at({0, resting_y}));
        BodyDef def = crate_at({0, resting_y - 22});
        def.density = 1000;
        const BodyId heavy = world.create(def);
        run_seconds(world, 1);
        EXPECT_NEAR(world.position(light).y, resting_y + (trapped ? 0 : 10), 0.15) << trapped;
        EXPECT_NEAR(world.position(light).y - world.position(heavy).y, crate_size, 0.15) << trapped;
    }
}

TEST(NativeOverlap, ACrowdPushesNothingThroughAThinWall) {
    World world = native_world({});
    add_thin_room(world, {30, 30});
    SeededChoices choose{4};
    std::vector<BodyId> balls;
    for (int i = 0; i < 60; ++i) {
        balls.push_back(world.create(ball_at(choose.point(20), choose.between(1, 9))));
    }
    for (int step = 0; step < 120; ++step) {
        world.step();
        for (const BodyId ball : balls) ASSERT_LT(max_norm(world.position(ball)), 30) << step;
    }
}

TEST(NativeOverlap, AJointedBodyIsLiftedWithoutBeingFlung) {
    for (const JointKind kind : {JointKind::hinge, JointKind::weld}) {
        World world = native_world({});
        add_floor(world);
        const BodyId sunk = world.create(crate_at({0, resting_y + 12}));
        const BodyId above = world.create(crate_at({10, resting_y - 28}));
        world.create_joint(
            {.kind = kind, .body = above, .base = sunk, .anchor = Vec2{5, resting_y - 8}});
        run_seconds(world, 1);
        EXPECT_NEAR(world.bounds(sunk).max.y, floor_top, 1);
        EXPECT_LT(length(world.velocity(above)), 1);
    }
}

TEST(NativeOverlap, ADeepCrowdSwellsAtAPaceThatDoesNotFade) {
    // Too many contacts for finer substeps, and sixty layers that each have 4 px to rise.
    World world = native_world({});
    world.create({.motion = Motion::fixed, .shape = Shape::box({4000, 100}), .position = {0, 50}});
    BodyId top;
    for (int i = 0; i < 60 * 25; ++i) {
        const int layer = i / 25;
        top = world.create({.shape = Shape::box({20, 20}),
                            .position = Vec2{static_cast<float>(20 * (i % 25) + 10 * (layer % 2)),
                                             static_cast<float>(-10 - 16 * layer)},
                            .friction = 0,
                            .fixed_rotation = true});
    }
    for (int step = 0; step < 130; ++step) {
        world.step();
        ASSERT_LT(length(world.velocity(top)), 0.1) << step;
    }
    EXPECT_NEAR(world.position(top).y, -10 - 20 * 59, 60);
}

}  // namespace
}  // namespace thud::test
