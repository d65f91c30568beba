#include "support/random_calls.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(FreePlace);

BodyId add_block(World& world, Vec2 corner, Vec2 size) {
    return world.create({.motion = Motion::fixed, .shape = Rect{{}, size}, .position = corner});
}

TEST_P(FreePlace, IsWhereAFreeShapeIsOrElseFlushAgainstTheNearestSide) {
    World world = new_world();
    add_block(world, {0, 0}, {100, 100});
    const Shape box = Shape::box({20, 20});
    EXPECT_EQ(nearest_free_place(world, box, {{-10, 50}}), (Vec2{-10, 50}));
    EXPECT_EQ(nearest_free_place(world, box, {{30, 50}}), (Vec2{-10, 50}));
    EXPECT_EQ(nearest_free_place(world, box, {{50, 50}}), (Vec2{50, -10}));
    EXPECT_THAT(*nearest_free_place(world, Shape::circle(10), {{103, 104}}),
                is_near({106, 108}, 0.01F));
}

TEST_P(FreePlace, FindsASlotOfExactlyTheShapesWidth) {
    World world = new_world();
    add_block(world, {-500, -500}, {500, 1000});
    add_block(world, {48, -500}, {500, 1000});
    EXPECT_EQ(nearest_free_place(world, Shape::box({48, 48}), {{-30, 7}}), (Vec2{24, 7}));
    EXPECT_EQ(nearest_free_place(world, Shape::box({49, 48}), {{24, 7}}), (Vec2{24, 524}));
}

TEST_P(FreePlace, IsNotBeyondAWallOrTheReach) {
    World world = new_world();
    world.create({.motion = Motion::fixed,
                  .shape = Shape::chain({{-50, -10}, {50, -10}, {50, 10}, {-50, 10}}, true)});
    const Shape tall = Shape::box({16, 32});
    EXPECT_FALSE(nearest_free_place(world, tall, {{0, 2}}));
    EXPECT_THAT(*nearest_free_place(world, tall, {{0, 2}}, {.through_walls = true}),
                is_near({0, 26}, 0.01F));
    EXPECT_FALSE(nearest_free_place(world, tall, {{0, 2}}, {.reach = 23, .through_walls = true}));
    EXPECT_ERROR(nearest_free_place(world, tall, {}, {.reach = -1}), "reach", "-1");
}

TEST_P(FreePlace, HeedsTheFilterAndNeitherSensorsNorOneWayBodies) {
    World world = new_world();
    world.create({.motion = Motion::fixed, .shape = Shape::circle(50), .sensor = true});
    world.create({.motion = Motion::fixed, .shape = Shape::circle(90), .one_way = true});
    const BodyId crate = world.create(crate_at({0, 1}));
    const Shape ball = Shape::circle(4);
    EXPECT_THAT(*nearest_free_place(world, ball, {}), is_near({0, -19}, 0.01F));
    EXPECT_EQ(nearest_free_place(world, ball, {}, {}, {.sensors = false, .ignore = crate}), Vec2{});
    EXPECT_THAT(*nearest_free_place(world, ball, {}, {}, {}), is_near({0, -54}, 0.01F));
}

TEST(FreePlaceAtRandom, IsFreeAndNoneOnAFineGridIsNearer) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Dice dice{seed, 0};
        const Vec2 spot = seed % 3 == 0 ? Vec2{1e5F, -3e4F} : Vec2{};
        World world = make_world();
        for (int i = 0; i < 12; ++i) {
            world.create({.motion = Motion::fixed,
                          .shape = shape_of_kind(dice.below(shape_kinds)),
                          .position = spot + dice.around(35),
                          .angle = degrees(dice.below(8) * 22.5)});
        }
        const Shape shape = shape_of_kind(dice.below(shape_kinds - 1));
        const Rotation turn = degrees(dice.below(3) * 30).rotation();
        const std::optional<Vec2> place =
            nearest_free_place(world, shape, {spot, turn}, {.through_walls = true});
        ASSERT_TRUE(place) << seed;
        ASSERT_THAT(world.bodies_overlapping(shape, {*place, turn}), testing::IsEmpty()) << seed;
        // Among masks it may pass over a pocket that is this narrow.
        const float shorter = 0.87F * length(*place - spot) - 0.1F;
        for (int sample = 0; sample < 300 && shorter > 0; ++sample) {
            const Vec2 move = dice.around(shorter);
            if (length(move) >= shorter) continue;
            ASSERT_FALSE(world.bodies_overlapping(shape, {spot + move, turn}).empty()) << seed;
        }
    }
}

TEST(FreePlaceInAHugeGrid, IsExactThoughTheSearchGrowsCoarse) {
    TileGrid grid(1000, 1000, {4, 4});
    for (int cell = 0; cell < 1000 * 1000; ++cell)
        grid.set({cell % 1000, cell / 1000}, Tile::solid());
    World world = make_world();
    world.create({.motion = Motion::fixed, .shape = grid});
    EXPECT_THAT(*nearest_free_place(world, Shape::box({10, 10}), {{2001, 1500}}),
                is_near({2001, -5}, 1));
}

}  // namespace
}  // namespace thud::test
