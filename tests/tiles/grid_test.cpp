#include <random>

#include "files/scratch.hpp"
#include "sync/sprites.hpp"
#include "tiles/levels.hpp"

namespace thud::test {
namespace {

TEST(TileGrid, ReadsRowsFromTheTopOfTheScreen) {
    const TileGrid down = TileGrid::from_rows({"#..", "..#"}, {16, 8});
    EXPECT_EQ(down.columns(), 3);
    EXPECT_EQ(down.rows(), 2);
    EXPECT_TRUE(down.at({0, 0}).is_solid());
    EXPECT_TRUE(down.walkable({0, 1}));
    EXPECT_FALSE(down.walkable({2, 1}));
    EXPECT_FALSE(down.walkable({-1, 0}));
    EXPECT_TRUE(down.at({3, 0}).is_empty());
    EXPECT_TRUE(TileGrid::from_rows({"#..", "..#"}, {16, 8}, YAxis::up).at({0, 1}).is_solid());
}

TEST(TileGrid, RefusesBadInput) {
    EXPECT_ERROR(TileGrid(0, 5, {16, 16}), "columns", "0");
    EXPECT_ERROR(TileGrid(60000, 60000, {1, 1}), "cells");
    EXPECT_ERROR(TileGrid(5, 5, {16, 0}), "height", "0");
    EXPECT_ERROR(TileGrid(5000, 5, {1000, 16}), "size");
    EXPECT_ERROR(TileGrid::from_rows({}, {16, 16}), "one row");
    EXPECT_ERROR(TileGrid::from_rows({"##", "#"}, {16, 16}), "row 2", "1 long");
    EXPECT_ERROR(TileGrid::from_rows({"#x"}, {16, 16}), "row 1", "column 2");
    EXPECT_ERROR(tiled_floor().shape().scaled({1e-5F, 1}), "scaled width");
    EXPECT_ERROR(tiled_floor().cell_at({std::nanf(""), 0}), "point");
}

TEST(TileGrid, MergesNeighboursAndKeepsItsBoundsTight) {
    TileGrid grid(12, 12, {10, 10});
    EXPECT_THAT(grid.shape().pieces(), testing::IsEmpty());
    fill(grid, {2, 3}, {9, 8});
    EXPECT_EQ(grid.shape().pieces().size(), 1U);
    EXPECT_EQ(grid.shape().bounds(), (Bounds{{20, 30}, {100, 90}}));
    fill(grid, {2, 3}, {9, 4}, Tile::empty());
    EXPECT_EQ(grid.shape().bounds(), (Bounds{{20, 50}, {100, 90}}));
    EXPECT_EQ(grid.shape().anchored({0.5F, 0.5F}).bounds(), (Bounds{{-40, -10}, {40, 30}}));
}

TEST(TileGrid, HasTightBoundsInAWorldAtAnyAngle) {
    std::mt19937 random(3);
    TileGrid grid(100, 70, {10, 6});
    for (int i = 0; i < 12; ++i) {
        grid.set({static_cast<int>(random() % 100), static_cast<int>(random() % 70)},
                 i % 2 == 0 ? Tile::solid() : Tile::shaped(Shape::circle(9)));
    }
    const Shape shape = grid.shape().scaled({-1, 2});
    World world = make_world({});
    const BodyId body = world.create(level_of(shape));
    for (int turn = 0; turn < 360; turn += 15) {
        world.teleport(body, {30, 40}, degrees(turn));
        Bounds truth = Bounds::empty();
        for (const Convex& piece : shape.pieces()) {
            truth = merged(truth, bounds_of(piece.view(), world.pose(body)));
        }
        EXPECT_THAT(world.bounds(body).min, is_near(truth.min, 0.01F)) << turn;
        EXPECT_THAT(world.bounds(body).max, is_near(truth.max, 0.01F)) << turn;
    }
}

TEST(TileGrid, KeepsItsEditsWhenASyncPlacesItAnew) {
    World world = make_world({});
    Sprite map;
    SpriteSync<Sprite> sync{world};
    const Shape fresh = TileGrid::from_rows({"##"}, {16, 16});
    const BodyId body = sync.add(map, level_of(fresh));
    world.set_tile(body, {0, 0}, Tile::empty());
    map.anchor = {0, 0};
    world.step();
    expect_bounds(world.bounds(body), {32, 16}, {48, 32});

    sync.set_shape(map, fresh);
    expect_bounds(world.bounds(body), {16, 16}, {48, 32});
}

THUD_ON_EVERY_BACKEND(TileJoins);

TEST_P(TileJoins, AreInsideTheGridWithinChunksAndBetweenThem) {
    PairTests tests{BackendRegistry{}.find(GetParam())};
    for (const Tile& tile : {Tile::solid(), Tile::shaped(Rect{{0, 0}, {10, 10}})}) {
        TileGrid grid(32, 32, {10, 10});
        fill(grid, {14, 14}, {17, 17}, tile);
        const Shape block = grid;
        for (const float x : {140.0F, 150.0F, 160.0F, 180.0F}) {
            const bool inner = x > 140 && x < 180;
            EXPECT_EQ(tests.overlaps(block, Vec2{x, 160}), inner) << x;
            EXPECT_EQ(tests.overlaps(block, Segment{{x, 0}, {x, 300}}), inner) << x;
            EXPECT_FALSE(tests.overlaps(block, Vec2{x, 140})) << x;
        }
        const Contact sunk = tests.contact(block, Rect{{159, 135}, {20, 10}}).value_or(Contact{});
        EXPECT_THAT(sunk.normal, is_near({0, -1}, 1e-3F));
        EXPECT_NEAR(sunk.depth, 5, tolerance().query);
        EXPECT_THAT(tests.separate(block, Vec2{160, 150}), is_near({0, -10}, tolerance().query));
    }
}

TEST_P(TileJoins, ATileThatIsALineIsInsideAnotherShapeAlongItsJoin) {
    PairTests tests{BackendRegistry{}.find(GetParam())};
    TileGrid grid(1, 1, {10, 10});
    grid.set({0, 0}, Tile::shaped(Shape::segment({0, 0}, {0, 10})));
    const Shape halves = Shape::compound({Rect{{-10, 0}, {10, 10}}, Rect{{0, 0}, {10, 10}}});
    EXPECT_TRUE(tests.overlaps(grid.shape(), halves));
    EXPECT_FALSE(tests.overlaps(grid.shape(), halves.moved({10, 0})));
}

TEST(TileGrid, ConvertsBetweenCellsAndTheWorld) {
    World world = make_world({});
    const Shape shape = TileGrid(4, 2, {16, 8}).shape().anchored({0.5F, 0.5F}).scaled({-2, 1});
    const BodyId body = world.create(
        {.motion = Motion::fixed, .shape = shape, .position = {100, 200}, .angle = degrees(90)});
    const TileGrid& grid = world.tiles(body);
    EXPECT_THAT(grid.center_of({0, 0}, world.pose(body)), is_near({104, 248}, 1e-3F));
    EXPECT_EQ(grid.cell_at({104, 248}, world.pose(body)), (Cell{0, 0}));
    EXPECT_EQ(grid.cell_at({95, 270}, world.pose(body)), (Cell{-1, 1}));
}

#ifdef THUD_HAS_FILES
TEST(TileGrid, InASceneIsCentredWithItsFirstRowOnTop) {
    const Scratch scratch;
    for (const std::string y_axis : {"down", "up"}) {
        const Scene scene = load_scene(scratch.write(
            "scene.toml",
            "world.y_axis = '" + y_axis + "'\n[[body]]\none_way = true\n" +
                "shape = { type = 'tiles', size = [10, 8], rows = ['#...', '....'] }"));
        const float lowest = y_axis == "down" ? -8 : 0;
        EXPECT_EQ(scene.bodies.at(0).def.shape.bounds(),
                  (Bounds{{-20, lowest}, {-10, lowest + 8}}));
        EXPECT_TRUE(scene.bodies.at(0).def.one_way);
    }
}
#endif

THUD_ON_EVERY_BACKEND(RandomTiles);

TEST_P(RandomTiles, OverlapsEqualThoseOfOneShapeForEachCell) {
    std::mt19937 random{7};
    const auto between = [&](float low, float high) {
        return std::uniform_real_distribution{low, high}(random);
    };
    const std::vector<Tile> kinds{Tile::solid(),
                                  Tile::solid(),
                                  Tile::solid(),
                                  Tile::shaped(Shape::polygon({{0, 0}, {12, 8}, {0, 8}})),
                                  Tile::shaped(Shape::capsule({-9, 2}, {20, 14}, 2)),
                                  Tile::shaped(Shape::circle(7).moved({6, 4}))};

    for (const Vec2 scale : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{2, -0.5F}}) {
        const auto place = [&](const Shape& shape) {
            return shape.moved({-90, 35}).scaled(scale).rotated(
                degrees(25 * (magnitude(scale.x) - 1)));
        };
        World world = new_world();
        World reference = new_world();
        TileGrid grid(35, 20, {12, 8});
        std::vector<BodyId> cells;
        for (int index = 0; index < 35 * 20; ++index) {
            if (random() % 4 != 0) continue;
            const Cell cell{index % 35, index / 35};
            const Tile& tile = kinds[random() % kinds.size()];
            grid.set(cell, tile);
            const Shape own = tile.is_solid() ? Shape::box({12, 8}).moved({6, 4}) : tile.shape();
            cells.push_back(
                reference.create(level_of(place(own.moved(grid.center_of(cell) - Vec2{6, 4})))));
        }
        const BodyId level = world.create(level_of(place(grid)));
        const BodyId probe = world.create({.motion = Motion::kinematic});
        const Bounds all = world.bounds(level);
        float area = 0;
        for (const BodyId cell : cells) {
            area += reference.shape(cell).area();
            EXPECT_TRUE(contains(grown(all, 0.01F), reference.bounds(cell)));
        }
        EXPECT_NEAR(world.shape(level).area(), area, area * 1e-4F);

        int hits = 0;
        for (int trial = 0; trial < 200; ++trial) {
            const Vec2 size{between(1, 14), between(1, 14)};
            const Vec2 center = world.tiles(level).center_of(
                {static_cast<int>(random() % 39) - 2, static_cast<int>(random() % 24) - 2});
            world.teleport(probe, center + Vec2{between(-6, 6), between(-4, 4)},
                           degrees(between(0, 90)));
            const auto shape_with = [&](float extra) {
                return trial % 2 == 0 ? Shape::box(size + Vec2{extra, extra} * 2)
                                      : Shape::circle(size.x / 2 + extra);
            };
            const auto cells_hit = [&](float extra) {
                return !reference.bodies_overlapping(shape_with(extra), world.pose(probe)).empty();
            };
            const bool expected = cells_hit(-0.1F);
            if (expected != cells_hit(0.1F)) continue;
            world.set_shape(probe, shape_with(0));
            world.detect();
            ASSERT_EQ(!world.contacts(probe).empty(), expected) << trial;
            hits += expected ? 1 : 0;
        }
        EXPECT_THAT(hits, testing::AllOf(testing::Gt(40), testing::Lt(180)));
    }
}

}  // namespace
}  // namespace thud::test
