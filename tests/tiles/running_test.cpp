// Tile grids in a running world.

#include "tiles/levels.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(RunningTiles);

TEST_P(RunningTiles, ASleepingStackFallsWhenItsTileIsCleared) {
    World world = new_world();
    add_floor(world);
    TileGrid grid(1, 1, {32, 32});
    grid.set({0, 0}, Tile::solid());
    const BodyId block =
        world.create({.motion = Motion::fixed, .shape = grid, .position = {100, 368}});
    const std::vector<BodyId> tower = add_tower(world, 5, {116, 368});
    run_seconds(world, 3);
    ASSERT_TRUE(all_asleep(world, tower));

    world.set_tile(block, {0, 0}, Tile::empty());
    EXPECT_EQ(count_ends(run_steps(world, 2)), 1);
    for (const BodyId crate : tower) EXPECT_GT(world.velocity(crate).y, 10);
    run_seconds(world, 2);
    EXPECT_NEAR(world.bounds(tower[0]).min.y, 368, tolerance().rest);
}

TEST_P(RunningTiles, AnEditWakesNothingFarAwayAndGivesNoFalseEvents) {
    World world = new_world();
    const BodyId level = world.create(level_of(tiled_floor()));
    const BodyId near = world.create(crate_at({100, resting_y}));
    const BodyId in_chunk = world.create(crate_at({200, resting_y}));
    const BodyId far = world.create(crate_at({1000, resting_y}));
    run_seconds(world, 2);

    world.set_tile(level, {6, floor_row}, Tile::empty());
    EXPECT_FALSE(world.asleep(near));
    EXPECT_THAT(run_steps(world, 5), testing::IsEmpty());
    EXPECT_TRUE(world.asleep(far));
    world.wake(in_chunk);
    EXPECT_THAT(run_seconds(world, 1), testing::IsEmpty());
    EXPECT_NEAR(world.position(in_chunk).y, resting_y, tolerance().rest);

    world.set_tile(level, {6, floor_row}, Tile::solid());
    world.set_velocity(in_chunk, {0, -300});
    EXPECT_EQ(count_ends(run_steps(world, 5)), 1);
}

TEST_P(RunningTiles, AnEditChangesOnlyThatBody) {
    World world = new_world();
    const TileGrid grid = tiled_floor();
    const Shape shape = grid;
    const BodyId edited = world.create(level_of(shape));
    const BodyId twin = world.create(level_of(shape));
    world.set_tile(edited, {3, floor_row}, Tile::empty());
    const Shape after_one = world.shape(edited);
    const TileGrid copy = world.tiles(edited);
    world.set_tile(edited, {4, floor_row}, Tile::empty());

    EXPECT_EQ(world.shape(edited).area(), 198 * 256);
    EXPECT_EQ(after_one.area(), 199 * 256);
    EXPECT_EQ(shape.area(), 200 * 256);
    EXPECT_FALSE(copy.walkable({4, floor_row}));
    EXPECT_FALSE(grid.walkable({3, floor_row}));
    EXPECT_FALSE(world.tiles(twin).walkable({3, floor_row}));

    EXPECT_ERROR(world.set_tile(edited, {200, 0}, Tile::empty()), "column 200", "outside");
    EXPECT_ERROR(world.tiles(add_floor(world)), "not a tile grid");
}

TEST_P(RunningTiles, HandMovedBodiesAndSensorsSeeTilesAndTheirEdits) {
    for (const Motion motion : {Motion::kinematic, Motion::fixed}) {
        World world = new_world();
        const BodyId level = world.create(level_of(tiled_floor()));
        const BodyId body = world.create({.motion = motion,
                                          .shape = Shape::box({10, 10}),
                                          .position = {88, 395},
                                          .sensor = motion == Motion::fixed});
        EXPECT_THAT(run_steps(world, 2), testing::IsEmpty());
        world.teleport(body, {88, 397});
        EXPECT_EQ(count_begins(run_steps(world, 1)), 1);
        EXPECT_THAT(world.contacts(body).at(0).normal, is_near({0, -1}, 1e-4F));
        EXPECT_NEAR(world.contacts(body).at(0).depth, 2, tolerance().query);

        world.set_tile(level, {7, floor_row}, Tile::empty());
        world.set_tile(level, {6, floor_row}, Tile::empty());
        EXPECT_THAT(run_steps(world, 2), testing::IsEmpty());
        world.set_tile(level, {5, floor_row}, Tile::empty());
        EXPECT_EQ(count_ends(run_steps(world, 1)), 1);
        world.set_tile(level, {5, floor_row - 1}, Tile::solid());
        EXPECT_EQ(count_begins(run_steps(world, 1)), 1);
    }
}

TEST_P(RunningTiles, ABodyPutDeepInsideTilesGetsOut) {
    TileGrid grid = tiled_floor();
    fill(grid, {0, floor_row}, {199, 39});
    for (const float depth : {5.0F, 30.0F, 200.0F}) {
        World world = new_world();
        const BodyId level = world.create(level_of(grid));
        const BodyId crate = world.create(crate_at({1024, floor_top + depth}));
        run_seconds(world, 1);
        EXPECT_THAT(world.position(crate), is_near({1024, resting_y}, tolerance().rest)) << depth;

        for (int column = 60; column < 68; ++column) {
            world.set_tile(level, {column, floor_row - 1}, Tile::solid());
            world.set_tile(level, {column, floor_row - 2}, Tile::solid());
        }
        run_seconds(world, 1);
        EXPECT_NEAR(world.position(crate).y, resting_y - 32, tolerance().rest) << depth;
    }
}

TEST_P(RunningTiles, FastAndTeleportedBodiesFindTheTilesWaiting) {
    TileGrid grid(1000, 1000, {tile_size, tile_size});
    fill(grid, {900, 0}, {999, 999});
    World world = weightless_world();
    world.create(level_of(grid));
    const BodyId crate = world.create(crate_at({100, 100}));
    for (const float y : {100.0F, 9000.0F, 100.0F}) {
        // Square on, since a crate that lands on a corner rocks back off the wall.
        world.teleport(crate, {100, y}, Angle{});
        world.set_spin(crate, Angle{});
        world.set_velocity(crate, {3000, 0});
        run_seconds(world, 5.5);
        EXPECT_NEAR(world.bounds(crate).max.x, 14400, 20) << y;
        EXPECT_LT(world.bounds(crate).max.x, 14400 + tolerance().rest) << y;
    }
}

TEST_P(RunningTiles, ASleeperKeepsItsFloorWhileAnotherBodyRoams) {
    TileGrid grid(4000, 40, {tile_size, tile_size});
    fill(grid, {0, floor_row}, {3999, floor_row});
    World world = new_world();
    world.create(level_of(grid));
    const BodyId sleeper = world.create(crate_at({100, resting_y}));
    const BodyId roamer = world.create(crate_at({500, resting_y}));
    run_seconds(world, 1);
    for (int stop = 1; stop < 100; ++stop) {
        world.teleport(roamer, {600 * static_cast<float>(stop), resting_y});
        run_steps(world, 3);
        ASSERT_NEAR(world.position(roamer).y, resting_y, tolerance().rest);
    }
    EXPECT_TRUE(world.asleep(sleeper));
    world.wake(sleeper);
    EXPECT_THAT(run_seconds(world, 1), testing::IsEmpty());
    EXPECT_NEAR(world.position(sleeper).y, resting_y, tolerance().rest);
}

TEST_P(RunningTiles, AGridFollowsItsFilterAndPose) {
    World world = new_world();
    const BodyId level = world.create(level_of(tiled_floor()));
    const BodyId crate = world.create(crate_at({2000, resting_y}));
    run_seconds(world, 1);
    world.teleport(level, {1500, 50});
    run_seconds(world, 1);
    EXPECT_NEAR(world.position(crate).y, resting_y + 50, tolerance().rest);
    world.set_filter(level, {.group = 1});
    run_seconds(world, 0.5);
    EXPECT_GT(world.position(crate).y, resting_y + 150);
}

TEST_P(RunningTiles, ADynamicGridHasTheMassOfItsTiles) {
    World world = new_world();
    add_floor(world);
    const BodyId raft = world.create(
        {.shape = TileGrid::from_rows({"###", "###"}, {10, 10}), .position = {0, 300}});
    EXPECT_FLOAT_EQ(world.mass(raft), 600);
    for (int column = 0; column < 3; ++column) world.set_tile(raft, {column, 1}, Tile::empty());
    EXPECT_FLOAT_EQ(world.mass(raft), 300);
    run_seconds(world, 2);
    EXPECT_NEAR(world.position(raft).y, 390, tolerance().rest);
}

}  // namespace
}  // namespace thud::test
