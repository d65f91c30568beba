#include <cmath>

#include "native/rigs.hpp"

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

TEST(NativeLoads, AColumnOfAHundredSinksUnderATenthOfABox) {
    World world = restless_world();
    BodyId top;
    for (int level = 0; level < 100; ++level)
        top = add_box(world, level % 2 == 0 ? 0 : 0.5F, level);
    const Vec2 start = world.position(top);
    EXPECT_LT(max_y(world, top, 900), start.y + 0.1F * meter);
    EXPECT_NEAR(world.position(top).x, start.x, 1);
}

// How far a box that drops 60 px onto a pyramid of 36 goes below where it should rest. More crates
// stand in a row beside the pyramid, and touch it.
float dip_on_pile(int beside, float density) {
    World world = native_world();
    add_floor(world);
    for (int row = 0; row < 8; ++row) {
        for (int i = 0; i < 8 - row + (row == 0 ? beside : 0); ++i) {
            world.create(crate_at({static_cast<float>(32 * i + 16 * row),
                                   resting_y - crate_size * static_cast<float>(row)}));
        }
    }
    constexpr float ideal = resting_y - 8 * crate_size;
    BodyDef def = crate_at({112, ideal - 60});
    def.density = density;
    const BodyId heavy = world.create(def);
    const float dip = max_y(world, heavy, 120) - ideal;
    EXPECT_THAT(world.position(heavy), is_near({112, ideal}, 1.5F)) << beside << ", " << density;
    return dip;
}

TEST(NativeLoads, APileBearsADroppedWeightAsWellWhateverItsSize) {
    for (const float density : {30.0F, 300.0F}) {
        const float small = dip_on_pile(3, density);
        EXPECT_LT(small, 2) << density;
        for (const int beside : {4, 5, 6, 20, 50}) {
            EXPECT_NEAR(dip_on_pile(beside, density), small, 0.3) << beside << ", " << density;
        }
    }
}

TEST(NativeLoads, APileBearsADroppedWeightOfAnyMass) {
    for (int power = 0; power < 20; ++power) {
        const float density = std::pow(1.4F, static_cast<float>(power));
        EXPECT_LT(dip_on_pile(5, density), 2) << density;
    }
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

TEST(NativeLoads, AHeavyBoxThatLandsOnALightOneIsNotThrownBack) {
    for (const float density : {1.0F, 3.0F, 15.0F, 100.0F, 1000.0F}) {
        World world = native_world();
        add_floor(world);
        world.create(crate_at({0, resting_y}));
        BodyDef def = crate_at({0, resting_y - crate_size - 200});
        def.density = density;
        const BodyId heavy = world.create(def);
        run_steps(world, 39);
        EXPECT_GT(min_y(world, heavy, 30), resting_y - crate_size - 2.5F) << density;
    }
}

// Too large for finer substeps, and loaded as one of 100 rows would be.
TEST(NativeLoads, ATallPyramidWithGapsDoesNotSpread) {
    constexpr int base = 48;
    World world = native_world({0, 2 * default_gravity});
    world.create({.motion = Motion::fixed, .shape = Shape::box({6000, 100}), .position = {0, 50}});
    std::vector<std::pair<BodyId, float>> boxes;
    for (int row = 0; row < base; ++row) {
        for (int column = 0; column < base - row; ++column) {
            const Vec2 place{26.25F * static_cast<float>(2 * column + row - base),
                             -25 - 50 * static_cast<float>(row)};
            boxes.emplace_back(world.create({.shape = Shape::box({50, 50}), .position = place}),
                               place.x);
        }
    }
    run_seconds(world, 5);
    for (const auto& [box, x] : boxes) ASSERT_NEAR(world.position(box).x, x, 1);
}

}  // namespace
}  // namespace thud::test
