#include "support/invariants.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Jams);

void add_slab(World& world, Vec2 corner, Vec2 size) {
    world.create({.motion = Motion::fixed, .shape = Rect{{}, size}, .position = corner});
}

BodyId add_upright_box(World& world, Vec2 at, float size = 48) {
    return world.create(
        {.shape = Shape::box({size, size}), .position = at, .fixed_rotation = true});
}

float deepest_overlap(const World& world) {
    float deepest = 0;
    for (const BodyContact& contact : world.contacts()) deepest = std::max(deepest, contact.depth);
    return deepest;
}

TEST_P(Jams, TheExtraBoxesOfAColumnUnderACeilingSpillSideways) {
    World world = new_world();
    add_floor(world);
    add_slab(world, {-2000, floor_top - 638}, {4000, 100});
    std::vector<BodyId> boxes;
    for (int i = 0; i < 16; ++i) {
        boxes.push_back(add_upright_box(world, {0, floor_top - 494}));
        run_seconds(world, 0.4);
    }
    run_seconds(world, 5);
    EXPECT_LT(deepest_overlap(world), world.contact_tolerance());
    EXPECT_THAT(stuck_bodies(world), testing::IsEmpty());
    // Eleven fit.
    const auto in_column = [&](BodyId box) { return std::abs(world.position(box).x) < 24; };
    EXPECT_THAT(std::ranges::count_if(boxes, in_column),
                testing::AllOf(testing::Ge(9), testing::Le(11)));
}

/// Two 48 px boxes, one on the other, in a weightless gap that is too low by `lack`.
std::array<BodyId, 2> add_squeezed_pair(World& world, float lack) {
    add_slab(world, {-500, 0}, {1000, 50});
    add_slab(world, {-500, lack - 146}, {1000, 50});
    return {add_upright_box(world, {0, lack / 3 - 24}),
            add_upright_box(world, {0, 2 * lack / 3 - 72})};
}

TEST_P(Jams, OneBodyIsFreedAndGainsNoSpeed) {
    World world = weightless_world();
    const auto boxes = add_squeezed_pair(world, 18);
    for (int step = 0; step < 90; ++step) {
        world.step();
        for (const BodyId box : boxes)
            ASSERT_LT(std::abs(world.velocity(box).x), tolerance().speed);
    }
    EXPECT_NEAR(std::abs(world.position(boxes[0]).x) + std::abs(world.position(boxes[1]).x), 48, 1);
    EXPECT_LT(deepest_overlap(world), world.contact_tolerance());
}

TEST_P(Jams, ASqueezeThatIsTooSlightToSeeIsLeftAlone) {
    // A fortieth of the box is 5 px, and each side is in by half the lack.
    for (const float lack : {4.0F, 12.0F}) {
        World world = weightless_world();
        add_slab(world, {-150, 100 - lack / 2}, {300, 500});
        add_slab(world, {-150, lack / 2 - 600}, {300, 500});
        const BodyId box = add_upright_box(world, {}, 200);
        run_seconds(world, 2);
        EXPECT_NEAR(std::abs(world.position(box).x), lack < 5 ? 0 : 250, 1);
    }
}

TEST_P(Jams, ABodyThatIsPlacedTooTightIsFreedFromHalfTheToleranceOn) {
    for (const float depth : {0.2F, 0.9F}) {
        World world = weightless_world();
        ASSERT_EQ(world.contact_tolerance(), 1);
        add_slab(world, {-6, 4 - depth}, {12, 50});
        add_slab(world, {-6, depth - 54}, {12, 50});
        const BodyId box = add_upright_box(world, {}, 8);
        run_seconds(world, 2);
        EXPECT_NEAR(std::abs(world.position(box).x), depth < 0.5F ? 0 : 10, 1);
    }
}

TEST_P(Jams, WithNoRoomBodiesAreStuckUntilSomeAppears) {
    World world = weightless_world();
    const auto boxes = add_squeezed_pair(world, 30);
    add_slab(world, {-130, -70}, {100, 70});
    const BodyId door = world.create({.motion = Motion::fixed, .shape = Rect{{30, -70}, {4, 70}}});
    run_seconds(world, 2);
    EXPECT_THAT(stuck_bodies(world), testing::Not(testing::IsEmpty()));
    for (const BodyId box : boxes) EXPECT_LT(std::abs(world.position(box).x), 7);

    world.destroy(door);
    run_seconds(world, 2);
    EXPECT_THAT(stuck_bodies(world), testing::IsEmpty());
    EXPECT_LT(deepest_overlap(world), world.contact_tolerance());
}

TEST_P(Jams, RoomThatIsMoreThanTwoSizesAwayIsNotBesideABody) {
    for (const float half_width : {60.0F, 80.0F}) {
        World world = weightless_world();
        add_slab(world, {-half_width, 15}, {2 * half_width, 500});
        add_slab(world, {-half_width, -515}, {2 * half_width, 500});
        const BodyId box = add_upright_box(world, {});
        run_seconds(world, 2);
        const bool beside = half_width + 24 < 2 * 48;
        EXPECT_NEAR(std::abs(world.position(box).x), beside ? half_width + 24 : 0, 1);
        EXPECT_EQ(stuck_bodies(world).empty(), beside);
    }
}

TEST_P(Jams, OneThatIsBuriedLooksFartherForRoom) {
    for (const float gap : {60.0F, 84.0F}) {
        World world = weightless_world();
        add_slab(world, {-150, gap / 2}, {300, 500});
        add_slab(world, {-150, -gap / 2 - 500}, {300, 500});
        for (const float side : {-1.0F, 1.0F}) add_upright_box(world, {0, side * (gap / 2 - 24)});
        // Others fill the gap on both sides.
        for (const float side : {-1.0F, 1.0F})
            world.create({.shape = Shape::box({126, gap}), .position = {side * 87, 0}});
        run_seconds(world, 2);
        EXPECT_EQ(stuck_bodies(world).empty(), 96 - gap > 24) << gap;
    }
}

TEST_P(Jams, ABodyThatALoadPressesIntoTheFloorStaysUnderIt) {
    World world = new_world();
    add_floor(world);
    const BodyId light = add_upright_box(world, {0, floor_top - 8}, 16);
    const BodyId heavy = add_upright_box(world, {0, floor_top - 32}, 32);
    world.set_density(heavy, 20);
    run_seconds(world, 3);
    EXPECT_NEAR(world.position(light).x, 0, tolerance().skid);
    EXPECT_NEAR(world.position(heavy).x, 0, tolerance().skid);
}

TEST_P(Jams, ShapesThatAreHookedThroughEachOtherPart) {
    World world = weightless_world();
    const Shape ring = Shape::polygon_with_holes({{{-30, -30}, {30, -30}, {30, 30}, {-30, 30}},
                                                  {{-20, -20}, {20, -20}, {20, 20}, {-20, 20}}});
    const BodyId frame = world.create({.shape = ring, .fixed_rotation = true});
    const BodyId box = add_upright_box(world, {1, 0}, 50);
    run_seconds(world, 2);
    EXPECT_LT(length(separate({ring, world.pose(frame)}, {world.shape(box), world.pose(box)})), 1);
}

TEST(NativeJams, ARestoredWorldFreesThemAlike) {
    World world = make_world({.gravity = {0, 0}});
    add_squeezed_pair(world, 18);
    World copy = make_world();
    for (int step = 0; step < 60; ++step) {
        copy.restore(world.snapshot());
        world.step();
        copy.step();
        ASSERT_EQ(copy.state_hash(), world.state_hash()) << step;
        check_invariants(world);
    }
}

TEST_P(Jams, AFreedBodyIsNotPutUnderTheOneWayPlatformThatItStandsOn) {
    World world = make_world({.backend = GetParam()});
    world.create({.motion = Motion::fixed,
                  .shape = Shape::box({200, 4}),
                  .position = {0, 2},
                  .one_way = true});
    world.create({.motion = Motion::fixed, .shape = Shape::box({110, 20}), .position = {0, -60}});
    for (const float x : {-65.0F, 65.0F})
        world.create({.motion = Motion::fixed, .shape = Shape::box({20, 900}), .position = {x, 0}});
    std::vector<BodyId> row;
    for (const float x : {-36.0F, 0.0F, 36.0F})
        row.push_back(world.create(
            {.shape = Shape::box({40, 40}), .position = {x, -20}, .fixed_rotation = true}));
    run_seconds(world, 2);
    for (const BodyId box : row) EXPECT_LT(world.position(box).y, 0);
}

TEST_P(Jams, JointedBodiesAreNotMovedAndSoAreStuck) {
    World world = make_world({.backend = GetParam(), .gravity = Vec2{}});
    for (const float x : {-60.0F, 60.0F})
        world.create({.motion = Motion::fixed, .shape = Shape::box({20, 900}), .position = {x, 0}});
    for (const float x : {-32.0F, 0.0F, 32.0F}) {
        const BodyId box = world.create(
            {.shape = Shape::box({40, 40}), .position = {x, 0}, .fixed_rotation = true});
        world.create_joint(JointDef::rope(box, {x, 0}, {}, {0, -300}));
    }
    run_seconds(world, 1);
    EXPECT_GE(stuck_bodies(world).size(), 2U);
}

TEST_P(Jams, HookedShapesPartFromWithinAHeapButNotFromBeyondEightSizes) {
    for (const float heap : {500.0F, 1400.0F}) {
        World world = weightless_world();
        const auto square = [](float half) {
            return std::vector<Vec2>{{-half, -half}, {half, -half}, {half, half}, {-half, half}};
        };
        // A loose lump with a pocket stands for the rest of the heap.
        world.create({.shape = Shape::polygon_with_holes({square(heap / 2), square(40)})});
        world.create(
            {.shape = Shape::polygon_with_holes({square(30), square(20)}), .fixed_rotation = true});
        add_upright_box(world, {1, 0}, 50);
        run_seconds(world, 2);
        EXPECT_EQ(stuck_bodies(world).empty(), heap < 1000) << heap;
        EXPECT_EQ(deepest_overlap(world) < 1, heap < 1000) << heap;
    }
}

}  // namespace
}  // namespace thud::test
