#include <algorithm>
#include <cmath>
#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Stacking);

constexpr float tower_top = floor_top - 10 * crate_size;

TEST_P(Stacking, ATowerOfTenComesToRestAndSleeps) {
    World world = new_world();
    add_floor(world);
    const std::vector<BodyId> tower = add_tower(world, 10);
    run_seconds(world, 5);
    EXPECT_TRUE(all_asleep(world, tower));
    EXPECT_THAT(world.position(tower.back()),
                is_near({0, tower_top + crate_size / 2}, tolerance().tower));
}

TEST_P(Stacking, ATowerOfTenStandsWithoutSleep) {
    World world = new_world({.sleep = false});
    add_floor(world);
    const BodyId top = add_tower(world, 10).back();
    run_seconds(world, 10);
    EXPECT_FALSE(world.asleep(top));
    EXPECT_THAT(world.position(top), is_near({0, tower_top + crate_size / 2}, tolerance().tower));
}

TEST_P(Stacking, DroppedCratesDoNotSinkIntoEachOther) {
    World world = new_world();
    add_floor(world);
    const std::vector<BodyId> tower = add_tower(world, 10, {116, floor_top}, 2);
    run_seconds(world, 10);
    EXPECT_NEAR(world.bounds(tower.back()).min.y, tower_top, tolerance().dropped_tower);
    for (const BodyId crate : tower) EXPECT_NEAR(world.position(crate).x, 116, tolerance().tower);

    const Pose settled = world.pose(tower.back());
    run_seconds(world, 1);
    EXPECT_EQ(world.pose(tower.back()), settled);
}

TEST_P(Stacking, APyramidKeepsItsShape) {
    World world = new_world();
    add_floor(world);
    std::vector<std::pair<BodyId, Vec2>> crates;
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 8 - row; ++column) {
            const Vec2 place{static_cast<float>(34 * column + 17 * row),
                             resting_y - static_cast<float>(row) * crate_size};
            crates.emplace_back(world.create(crate_at(place)), place);
        }
    }
    run_seconds(world, 4);
    for (const auto& [crate, place] : crates) {
        EXPECT_THAT(world.position(crate), is_near(place, tolerance().tower));
        EXPECT_TRUE(world.asleep(crate));
    }
}

TEST_P(Stacking, APyramidThatLandsARowAtATimeDoesNotSkid) {
    World world = new_world();
    add_floor(world);
    std::vector<std::pair<BodyId, float>> crates;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4 - row; ++column) {
            const Vec2 place{static_cast<float>(70 * column + 35 * row),
                             floor_top - static_cast<float>(128 + 100 * row)};
            crates.emplace_back(world.create({.shape = Shape::box({64, 64}), .position = place}),
                                place.x);
        }
    }
    run_seconds(world, 4);
    for (const auto& [crate, x] : crates) {
        EXPECT_NEAR(world.position(crate).x, x, tolerance().skid);
    }
}

TEST_P(Stacking, ALightCrateBearsOneTenTimesItsMass) {
    World world = new_world();
    add_floor(world);
    const BodyId top = add_tower(world, 2).back();
    world.set_density(top, 10);
    run_seconds(world, 3);
    EXPECT_THAT(world.position(top), is_near({0, resting_y - crate_size}, tolerance().tower));
}

TEST_P(Stacking, ASunkBoxIsPushedOutWithoutBeingLaunched) {
    for (const float depth : {2.0F, 16.0F, 30.0F}) {
        SCOPED_TRACE(depth);
        World world = new_world();
        add_floor(world);
        const BodyId crate = world.create(crate_at({0, resting_y + depth}));
        float highest = floor_top;
        for (int step = 0; step < 120; ++step) {
            world.step();
            highest = std::min(highest, world.position(crate).y);
        }
        EXPECT_GT(highest, resting_y - tolerance().rest);
        EXPECT_THAT(world.position(crate), is_near({0, resting_y}, tolerance().rest));
    }
}

TEST_P(Stacking, BodiesMadeInTheSamePlaceComeApart) {
    for (const Shape& shape : {Shape::circle(16), Shape::box({32, 32})}) {
        World world = weightless_world();
        const BodyId first = world.create({.shape = shape});
        const BodyId second = world.create({.shape = shape});
        run_seconds(world, 2);
        EXPECT_NEAR(length(world.position(first) - world.position(second)), 32, tolerance().tower);
    }
}

TEST_P(Stacking, EveryShapeRestsFlushOnTheFloor) {
    std::vector<Vec2> many_sided(20);
    for (std::size_t corner = 0; corner < many_sided.size(); ++corner) {
        const Angle turn = degrees(9 + 18 * static_cast<double>(corner));
        many_sided[corner] = rotate(turn.rotation(), {30, 0});
    }
    World world = new_world();
    add_floor(world);
    std::vector<BodyId> bodies;
    for (const Shape& shape :
         {Shape::circle(8), Shape::circle(8).moved({20, -5}), Shape::box({32, 32}),
          Shape::box({40, 10}).anchored({0, 0}), Shape::box({40, 20}).rotated(degrees(25)),
          Shape::polygon({{0, 0}, {40, 0}, {10, -25}}),
          Shape::polygon({{0, 0}, {10, -25}, {40, 0}}), Shape::polygon(many_sided),
          Shape::capsule({-15, 0}, {15, 0}, 6)}) {
        const float x = 200 * static_cast<float>(bodies.size());
        bodies.push_back(world.create({.shape = shape, .position = {x, floor_top - 50}}));
    }
    run_seconds(world, 4);
    for (const BodyId body : bodies) {
        EXPECT_NEAR(world.bounds(body).max.y, floor_top, tolerance().rest) << body.index;
        EXPECT_TRUE(world.asleep(body)) << body.index;
    }
}

TEST_P(Stacking, ACrateRestsOnEveryKindOfGround) {
    for (const Shape& ground :
         {Shape::segment({-100, 0}, {100, 0}), Shape::capsule({-100, 10}, {100, 10}, 10),
          Shape::polygon({{-100, 0}, {100, 0}, {0, 80}})}) {
        World world = new_world();
        world.create({.motion = Motion::fixed, .shape = ground, .position = {0, floor_top}});
        const BodyId crate = world.create(crate_at({0, resting_y - 10}));
        run_seconds(world, 2);
        // A segment is half a pixel thick on each side.
        EXPECT_THAT(world.position(crate), is_near({0, resting_y}, 0.5F + tolerance().rest));
    }
}

TEST_P(Stacking, ABoxTipsOnlyIfItsCentreOfMassIsPastTheLedge) {
    for (const float overhang : {-4.0F, 4.0F}) {
        World world = new_world();
        world.create({.motion = Motion::fixed, .shape = Shape::box({200, 20}).anchored({1, 0})});
        // The body's origin is well onto the ledge either way.
        const BodyId plank = world.create(
            {.shape = Shape::box({64, 8}).anchored({0, 1}), .position = {overhang - 32, 0}});
        run_seconds(world, 2);
        EXPECT_EQ(world.position(plank).y > 100, overhang > 0);
    }
}

TEST_P(Stacking, AVelocitySetEveryFrameDoesNotCarryABodyThroughAWall) {
    World world = weightless_world();
    world.create({.motion = Motion::fixed, .shape = Shape::box({32, 400}), .position = {116, 0}});
    const BodyId crate = world.create(crate_at({0, 0}));
    for (int step = 0; step < 180; ++step) {
        world.set_velocity(crate, {200, 0});
        world.step();
    }
    EXPECT_THAT(world.position(crate), is_near({84, 0}, tolerance().rest));
}

TEST_P(Stacking, ATowerStandsInAWorldWhoseYPointsUp) {
    World world = new_world({.y_axis = YAxis::up});
    world.create({.motion = Motion::fixed, .shape = Shape::box({400, 40}), .position = {0, -20}});
    world.create(crate_at({0, 20}));
    const BodyId top = world.create(crate_at({0, 60}));
    run_seconds(world, 3);
    EXPECT_THAT(world.position(top), is_near({0, 48}, tolerance().rest));
}

}  // namespace
}  // namespace thud::test
