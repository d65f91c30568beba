#include "tiles/levels.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Seams);

/// Each reaches 7 px along x and y from its centre.
std::vector<Shape> sliders() {
    return {Shape::box({14, 14}), Shape::circle(7), Shape::capsule({-3, 0}, {3, 0}, 7)};
}

BodyDef slider_def(const Shape& shape, Vec2 position, Vec2 velocity) {
    return {.shape = shape,
            .position = position,
            .velocity = velocity,
            .friction = 0,
            .fixed_rotation = true};
}

/// Expects the body to keep its velocity and its line, with one unbroken contact.
void expect_smooth_slide(World& world, BodyId body, int steps) {
    const Vec2 start = world.position(body);
    const Vec2 velocity = world.velocity(body);
    const Vec2 along = normalized(velocity);
    float slowest = length(velocity);
    float wobble = 0;
    int ends = 0;
    for (int step = 0; step < steps; ++step) {
        world.step();
        slowest = std::min(slowest, dot(world.velocity(body), along));
        wobble = std::max(wobble, std::abs(cross(along, world.position(body) - start)));
        ends += count_ends(world.events());
    }
    EXPECT_GT(slowest, length(velocity) - 1);
    EXPECT_LT(wobble, 0.25F);
    EXPECT_THAT(world.position(body),
                is_near(start + velocity * static_cast<float>(steps) / 60, 2));
    EXPECT_EQ(ends, 0);
    EXPECT_EQ(world.contacts(body).size(), 1U);
}

/// A square that does not merge with its neighbours, so that every join is a seam.
Tile loose_square() {
    return Tile::shaped(Shape::box({tile_size, tile_size}).anchored({0, 0}));
}

TEST_P(Seams, BodiesSlideTheLengthOfATiledFloor) {
    for (const Shape& shape : sliders()) {
        for (const Tile& tile : {Tile::solid(), loose_square()}) {
            World world = new_world();
            world.create(level_of(tiled_floor(tile)));
            expect_smooth_slide(world, world.create(slider_def(shape, {23, 393}, {200, 0})), 600);
        }
    }
}

/// A block of the floor, 64 px wide, that is a body of its own.
BodyDef floor_block(int index) {
    return {.motion = Motion::fixed,
            .shape = Shape::box({64, 32}).anchored({0, 0}),
            .position = {64 * static_cast<float>(index), floor_top},
            .seamless = true};
}

TEST_P(Seams, BodiesSlideOverSeamlessBodiesOfEveryKind) {
    for (const Shape& shape : sliders()) {
        World world = new_world();
        for (int i = 0; i < 30; ++i) {
            BodyDef block = floor_block(i);
            if (i % 3 == 1) block.shape = TileGrid::from_rows({"####"}, {tile_size, tile_size});
            block.one_way = i % 5 == 2;
            world.create(block);
        }
        const BodyId body = world.create(slider_def(shape, {23, 393}, {200, 0}));
        for (int step = 0; step < 500; ++step) {
            world.step();
            ASSERT_GT(world.velocity(body).x, 199) << world.position(body).x;
            ASSERT_NEAR(world.position(body).y, 393, 0.25F) << world.position(body).x;
        }
    }
}

TEST_P(Seams, ANeighbourThatLetsABodyThroughHidesNothingFromIt) {
    const std::vector<std::function<void(World&, BodyId)>> changes{
        [](World& world, BodyId block) { world.destroy(block); },
        [](World& world, BodyId block) { world.set_one_way(block, true); },
        [](World& world, BodyId block) { world.set_sensor(block, true); },
        [](World& world, BodyId block) { world.set_filter(block, {.group = 1}); }};
    for (const auto& change : changes) {
        World world = weightless_world();
        const BodyId first = world.create(floor_block(0));
        world.create(floor_block(1));
        change(world, first);
        const BodyId body = world.create(slider_def(sliders()[0], {-20, floor_top + 16}, {100, 0}));
        for (int step = 0; step < 90; ++step) {
            world.step();
            ASSERT_LT(world.bounds(body).max.x, 66);
        }
        EXPECT_NEAR(world.bounds(body).max.x, 64, tolerance().rest);
    }
}

TEST_P(Seams, AFastBoxThatIsFreeToTurnDoesNotTrip) {
    for (const float speed : {400.0F, 950.0F, 1888.8F, 2600.0F}) {
        World world = new_world();
        world.create(level_of(tiled_floor(loose_square())));
        BodyDef def = slider_def(Shape::box({14, 14}), {30, 393}, {speed, 0});
        def.fixed_rotation = false;
        expect_smooth_slide(world, world.create(def), 60);
    }
}

TEST_P(Seams, ABallCrawlsOverASeamAndRestsOnOne) {
    World world = new_world();
    world.create(level_of(tiled_floor()));
    const BodyId resting = world.create(slider_def(Shape::circle(7), {512, 393}, {}));
    expect_smooth_slide(world, world.create(slider_def(Shape::circle(7), {250, 393}, {5, 0})), 150);
    EXPECT_THAT(world.position(resting), is_near({512, 393}, tolerance().rest));
    EXPECT_TRUE(world.asleep(resting));
}

TEST_P(Seams, ATileThatWasRemovedAndRestoredLeavesNoBump) {
    for (const Shape& shape : sliders()) {
        World world = new_world();
        const BodyId level = world.create(level_of(tiled_floor()));
        const BodyId body = world.create(slider_def(shape, {723, 393}, {200, 0}));
        world.set_tile(level, {50, floor_row}, Tile::empty());
        world.step();
        world.set_tile(level, {50, floor_row}, Tile::solid());
        expect_smooth_slide(world, body, 120);
    }
}

TEST_P(Seams, WallsAndCeilingsAreSmoothToo) {
    TileGrid grid(60, 60, {tile_size, tile_size});
    fill(grid, {0, 0}, {59, 59}, loose_square());
    fill(grid, {1, 1}, {58, 58}, Tile::empty());
    for (const Vec2 down : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, -1}}) {
        for (const Shape& shape : {Shape::box({14, 14}), Shape::circle(7)}) {
            World world = new_world({.gravity = down * 980});
            world.create(level_of(grid));
            const Vec2 along = perpendicular(down);
            const Vec2 start = Vec2{480, 480} + down * 457 - along * 400;
            expect_smooth_slide(world, world.create(slider_def(shape, start, along * 310)), 150);
        }
    }
}

TEST_P(Seams, ASlopeOfTilesIsSmoothUpAndDown) {
    TileGrid grid(40, 40, {tile_size, tile_size});
    const Tile ramp = Tile::shaped(Shape::polygon({{0, 0}, {16, 16}, {0, 16}}));
    for (int row = 0; row < 40; ++row) {
        fill(grid, {0, row}, {row - 1, row});
        grid.set({row, row}, ramp);
    }
    const Vec2 downhill = normalized({1, 1});
    const Vec2 into = perpendicular(downhill);
    const std::vector<std::pair<Shape, float>> shapes_and_heights{
        {Shape::circle(7), 7},
        {Shape::box({14, 14}).rotated(degrees(45)), 7},
        {Shape::box({14, 14}), 7 * std::numbers::sqrt2_v<float>}};
    for (const auto& [shape, height] : shapes_and_heights) {
        for (const float way : {1.0F, -1.0F}) {
            SCOPED_TRACE(testing::Message() << "height " << height << ", way " << way);
            World world = new_world({.gravity = into * 980});
            world.create(level_of(grid));
            const Vec2 start = Vec2{320, 320} - downhill * (350 * way) - into * height;
            expect_smooth_slide(
                world, world.create(slider_def(shape, start, downhill * (205 * way))), 200);
        }
    }
}

TEST_P(Seams, ChainsCompoundsAndConcavePolygonsAreSmooth) {
    std::vector<Vec2> line;
    std::vector<Shape> boxes;
    std::vector<Vec2> comb{{800, 400}, {0, 400}};
    for (int i = 0; i <= 40; ++i) {
        const float x = 20 * static_cast<float>(i);
        line.push_back({x, 400});
        boxes.push_back(Shape::box({i % 2 == 0 ? 20.0F : 26.0F, 20}).moved({x, 410}));
        comb.push_back({x, i % 2 == 0 ? 430.0F : 410.0F});
    }
    for (const Shape& floor : {Shape::chain(line), Shape::compound(boxes), Shape::polygon(comb)}) {
        for (const Shape& shape : sliders()) {
            World world = new_world();
            world.create(level_of(floor));
            expect_smooth_slide(world, world.create(slider_def(shape, {23, 393}, {200, 0})), 200);
        }
    }
}

TEST_P(Seams, AMovingGridIsSmooth) {
    for (const Shape& shape : sliders()) {
        World world = new_world();
        world.create({.motion = Motion::kinematic,
                      .shape = tiled_floor(loose_square()),
                      .velocity = {-500, 0}});
        expect_smooth_slide(world, world.create(slider_def(shape, {23, 393}, {100, 0})), 200);
    }
}

TEST_P(Seams, AHardLandingKeepsItsSidewaysSpeed) {
    for (int offset = 0; offset < 16; ++offset) {
        World world = new_world();
        world.create(level_of(tiled_floor(loose_square())));
        const auto shift = static_cast<float>(offset);
        const BodyId box =
            world.create(slider_def(Shape::box({14, 14}), {100 + shift, 300 + shift}, {300, 800}));
        run_steps(world, 40);
        EXPECT_NEAR(world.velocity(box).x, 300, tolerance().speed) << offset;
        EXPECT_NEAR(world.position(box).y, 393, tolerance().rest) << offset;
    }
}

TEST_P(Seams, AStepAndAWallStillStopABody) {
    for (const Shape& shape : {Shape::box({14, 14}), Shape::circle(7)}) {
        TileGrid grid = tiled_floor();
        grid.set({16, floor_row - 1}, Tile::solid());
        World world = new_world();
        world.create(level_of(grid));
        const BodyId body = world.create(slider_def(shape, {200, 393}, {200, 0}));
        run_steps(world, 60);
        EXPECT_THAT(world.position(body), is_near({249, 393}, tolerance().rest));
    }
}

TEST_P(Seams, ACornerThatLandsRightOnASeamDoesNotSink) {
    World world = new_world();
    world.create(level_of(tiled_floor()));
    const Shape diamond = Shape::polygon({{0, -10}, {10, 0}, {0, 10}, {-10, 0}});
    const BodyId body = world.create(slider_def(diamond, {256, 350}, {}));
    run_seconds(world, 3);
    EXPECT_NEAR(world.position(body).y, 390, tolerance().rest);
}

TEST_P(Seams, ATowerStandsAndSleepsAcrossASeam) {
    World world = new_world();
    world.create(level_of(tiled_floor()));
    const std::vector<BodyId> tower = add_tower(world, 10, {250, floor_top});
    run_seconds(world, 10);
    EXPECT_THAT(world.position(tower.back()), is_near({250, 96}, tolerance().tower));
    EXPECT_TRUE(all_asleep(world, tower));
}

}  // namespace
}  // namespace thud::test
