#include "support/support.hpp"

namespace thud::test {
namespace {

// Boxes of one meter under Earth's gravity, which never sleep.
constexpr float meter = 50;

World restless_world() {
    World world = make_world({.backend = "native", .gravity = Vec2{0, 10 * meter}, .sleep = false});
    add_floor(world);
    return world;
}

BodyId add_box(World& world, float x, int level, float density = 1) {
    const float y = floor_top - meter * (static_cast<float>(level) + 0.5F);
    return world.create(
        {.shape = Shape::box({meter, meter}), .position = {x, y}, .density = density});
}

TEST(NativeLoads, AColumnOfFiftyStands) {
    World world = restless_world();
    BodyId top;
    for (int level = 0; level < 50; ++level) top = add_box(world, level % 2 == 0 ? 0 : 0.5F, level);
    const Vec2 start = world.position(top);
    run_seconds(world, 30);
    EXPECT_NEAR(world.position(top).x, start.x, 1);
    EXPECT_NEAR(world.position(top).y, start.y, 0.25 * meter);
}

TEST(NativeLoads, ABoxBearsAThousandTimesItsMass) {
    for (const float offset : {0.0F, 0.5F}) {
        World world = restless_world();
        add_box(world, 0, 0);
        const BodyId top = add_box(world, offset, 1, 1000);
        const Vec2 start = world.position(top);
        for (int step = 0; step < 1800; ++step) {
            world.step();
            ASSERT_THAT(world.position(top), is_near(start, 0.05F * meter)) << step;
        }
    }
}

TEST(NativeLoads, UnequalCratesWithTheHeaviestOnTopDoNotSinkIntoEachOther) {
    for (const float gap : {0.0F, 2.0F}) {
        World world = make_world({.backend = "native"});
        add_floor(world);
        const std::vector<BodyId> tower = add_tower(world, 3, {116, floor_top}, gap);
        world.set_density(tower[0], 1.0F / 32);
        world.set_density(tower[2], 32);
        run_seconds(world, 10);
        EXPECT_THAT(world.position(tower[2]), is_near({116, resting_y - 2 * crate_size}, 1));
        for (const BodyContact& contact : world.contacts()) EXPECT_LT(contact.depth, 1);
        EXPECT_TRUE(all_asleep(world, tower));
    }
}

TEST(NativeLoads, ABoxIsNotLaunchedWhenItsLoadIsTakenOff) {
    World world = restless_world();
    const BodyId light = add_box(world, 0, 0);
    const Vec2 start = world.position(light);
    const BodyId heavy = add_box(world, 0, 1, 1000);
    run_seconds(world, 2);
    world.destroy(heavy);
    for (int step = 0; step < 60; ++step) {
        world.step();
        ASSERT_THAT(world.position(light), is_near(start, 0.5F)) << step;
    }
}

}  // namespace
}  // namespace thud::test
