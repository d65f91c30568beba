// Bodies that a wall has come over.

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Overrun);

BodyId add_block(World& world, Bounds box, Motion motion = Motion::fixed) {
    return world.create(
        {.motion = motion, .shape = Shape::box(box.size()), .position = box.center()});
}

/// On a floor that is thinner than the crate.
BodyId add_resting_crate(World& world) {
    add_block(world, {{-2000, 0}, {2000, 16}});
    const BodyId crate = world.create({.shape = Shape::box({32, 32}), .position = {0, -16}});
    run_steps(world, 10);
    return crate;
}

/// It comes out at the side of what covers it, if that is within eight times its size.
void expect_on_floor(World& world, BodyId crate, float half_width) {
    run_seconds(world, 1.5);
    const bool has_room = half_width + 16 < 8 * 32;
    EXPECT_LT(world.position(crate).y, 0) << half_width;
    EXPECT_EQ(stuck_bodies(world).empty(), has_room) << half_width;
    if (!has_room) return;
    EXPECT_NEAR(std::abs(world.position(crate).x), half_width + 16, 2);
    EXPECT_NEAR(world.position(crate).y, -16, 1);
}

TEST_P(Overrun, ACrusherThatClosesFlushSendsNothingThroughTheFloor) {
    for (const float half_width : {48.0F, 200.0F, 280.0F}) {
        World world = new_world();
        const BodyId crate = add_resting_crate(world);
        const BodyId crusher =
            add_block(world, {{-half_width, -460}, {half_width, -60}}, Motion::kinematic);
        world.set_velocity(crusher, {0, 300});
        run_steps(world, 12);
        world.set_velocity(crusher, {});
        expect_on_floor(world, crate, half_width);
    }
}

TEST_P(Overrun, NorDoesABlockThatIsBuiltOverIt) {
    for (const float half_width : {48.0F, 1500.0F}) {
        World world = new_world();
        const BodyId crate = add_resting_crate(world);
        add_block(world, {{-half_width, -600}, {half_width, 0}});
        expect_on_floor(world, crate, half_width);
    }
}

TEST_P(Overrun, OneThatIsPutInAWallOfManyBodiesLeavesThroughThem) {
    World world = weightless_world();
    for (const float x : {-64.0F, 0.0F, 64.0F}) {
        for (const float y : {-64.0F, 0.0F, 64.0F})
            add_block(world, Bounds::around({x, y}, {32, 32}));
    }
    const BodyId crate = world.create({.shape = Shape::box({32, 32}), .position = {3, 1}});
    run_seconds(world, 1.5);
    EXPECT_GT(max_norm(world.position(crate)), 111);
}

TEST_P(Overrun, TilesThatAreSetOverItLeaveItInItsRoom) {
    World world = weightless_world();
    const BodyId level =
        world.create({.motion = Motion::fixed,
                      .shape = TileGrid::from_rows(
                          {"########", "#......#", "#......#", "#......#", "########"}, {32, 32})});
    const BodyId crate = world.create({.shape = Shape::box({24, 24}), .position = {47, 46}});
    run_steps(world, 5);
    for (const Cell cell : {Cell{1, 1}, Cell{2, 1}, Cell{1, 2}, Cell{2, 2}})
        world.set_tile(level, cell, Tile::solid());
    World restored = weightless_world();
    restored.restore(world.snapshot());
    for (World* const each : {&world, &restored}) {
        run_seconds(*each, 1);
        EXPECT_LT(length(each->position(crate) - Vec2{108, 46}), 1);
    }
}

}  // namespace
}  // namespace thud::test
