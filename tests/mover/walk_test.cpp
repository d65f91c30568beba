#include <thud/tile_grid.hpp>

#include "mover/walker.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Walking);

// Rises to the right from x = 100, to a level top.
void add_ramp(World& world, float run, float rise) {
    add_floor(world);
    world.create(terrain(
        Shape::polygon({{100, 400}, {100 + run, 400 - rise}, {900, 400 - rise}, {900, 400}})));
}

TEST_P(Walking, StandsStillOnAWalkableSlope) {
    for (const Shape& figure : figures()) {
        World world = new_world();
        add_ramp(world, 200, 200);
        Walker walker{world, {200, 250}, figure};
        walker.run(0, 60);
        const Vec2 landed = walker.feet();
        EXPECT_EQ(walker.run(0, 300), 0);
        EXPECT_EQ(walker.feet().x, 200);
        EXPECT_NEAR(walker.feet().y, landed.y, tolerance().query);
        EXPECT_THAT(walker.last.ground_normal, is_near(normalized({-1, -1}), 1e-3F));
    }
}

TEST_P(Walking, SlidesDownASlopeBeyondItsLimitAndCannotClimbIt) {
    for (const Shape& figure : figures()) {
        World world = new_world();
        add_ramp(world, 200, 200);
        Walker walker{world, {200, 280}, figure};
        walker.options = {.platformer = true, .max_slope = degrees(40), .step_height = 8};
        EXPECT_EQ(walker.run(200, 20), 20);
        walker.run(200, 100);
        EXPECT_NEAR(walker.feet().y, 400, tolerance().query);
        EXPECT_TRUE(walker.last.on_ground && walker.last.at_wall);
    }
}

TEST_P(Walking, CanJumpOutOfACleftBetweenSteepSides) {
    World world = new_world();
    world.create(terrain(Shape::chain({{-50, 200}, {0, 400}, {50, 200}})));
    Walker walker{world, {20, 200}};
    walker.run(0, 90);
    EXPECT_THAT(walker.feet(), is_near({0, 368}, 0.02F));
    EXPECT_TRUE(walker.last.on_ground);
}

TEST_P(Walking, TakesStairsUpAndDownButNotAHigherStep) {
    for (const Shape& figure : figures()) {
        World world = new_world();
        add_floor(world);
        for (float stair = 1; stair <= 5; ++stair) {
            world.create(block_at({80 + 20 * stair, 400 - 6 * stair}, {400, 6}));
        }
        world.create(block_at({300, 363}, {100, 7}));
        Walker walker{world, {50, 400}, figure};
        walker.options.step_height = 6;
        EXPECT_EQ(walker.run(120, 100), 0);
        EXPECT_THAT(walker.feet(), is_near({250, 370}, 0.05F));
        walker.run(120, 60);
        EXPECT_THAT(walker.feet(), is_near({292, 370}, 0.1F));
        EXPECT_TRUE(walker.last.at_wall);
        EXPECT_EQ(walker.run(-120, 120), 0);
        EXPECT_THAT(walker.feet(), is_near({52, 400}, 0.1F));
    }
}

TEST_P(Walking, BumpsItsHeadAndFallsOffEdges) {
    World world = new_world();
    world.create(block_at({0, 400}, {100, 20}));
    const BodyId roof = world.create(block_at({0, 340}, {100, 10}));
    Walker walker{world, {50, 400}};
    walker.fall_speed = -1500;
    walker.run(0);
    EXPECT_TRUE(walker.last.at_ceiling && walker.last.hit(roof) && !walker.last.on_ground);
    EXPECT_EQ(walker.feet().y, 382);
    walker.run(0, 30);
    EXPECT_EQ(walker.run(60, 57), 0);
    EXPECT_EQ(walker.run(120, 20), 20);
}

// Level, up 45°, level, down 27°, level, and over a sharp peak.
std::vector<Vec2> hills() {
    return {{0, 400},   {96, 400},  {160, 336}, {224, 336}, {352, 400},
            {416, 400}, {448, 368}, {480, 400}, {640, 400}};
}

std::vector<Shape> hills_made_every_way() {
    std::vector<Vec2> outline = hills();
    std::vector<Shape> slices;
    for (std::size_t i = 1; i < outline.size(); ++i) {
        const float count = (outline[i].x - outline[i - 1].x) / 16;
        for (float slice = 0; slice < count; ++slice) {
            const Vec2 a = lerp(outline[i - 1], outline[i], slice / count);
            const Vec2 b = lerp(outline[i - 1], outline[i], (slice + 1) / count);
            const float base = std::max(a.y, b.y);
            if (a.y != b.y) slices.push_back(Shape::polygon({a, b, {a.y < b.y ? a.x : b.x, base}}));
            slices.push_back(Shape::box({16, 16}).anchored({0, 0}).moved({a.x, base}));
        }
    }
    outline.insert(outline.end(), {{640, 500}, {0, 500}});
    // Solid tiles hold up one shaped tile that reaches over them all.
    TileGrid grid{40, 27, {16, 16}};
    for (int column = 0; column < 40; ++column) grid.set({column, 25}, Tile::solid());
    grid.set({0, 0}, Tile::shaped(Shape::compound(slices)));
    return {Shape::chain(hills()), Shape::polygon(outline), Shape::compound(slices), grid};
}

void cross_hills(World world, const Shape& ground, const Shape& figure, Vec2 origin, float speed) {
    const Vec2 flip{1, world.config().y_axis == YAxis::down ? 1.0F : -1.0F};
    world.create({.motion = Motion::fixed, .shape = ground.scaled(flip), .position = origin});
    const Vec2 start = origin + multiply_each({speed > 0 ? 20.0F : 620.0F, 400}, flip);
    Walker walker{world, start, figure.scaled(flip)};
    for (float gone = 0; gone < 600; gone += std::abs(speed) / 60) {
        ASSERT_EQ(walker.run(speed), 0) << "after " << gone;
        ASSERT_FALSE(walker.last.at_wall) << "after " << gone;
        ASSERT_THAT(world.events(), testing::IsEmpty()) << "after " << gone;
    }
    EXPECT_THAT(walker.feet(), is_near(start + Vec2{speed > 0 ? 600.0F : -600.0F, 0}, 0.25F));
}

TEST_P(Walking, KeepsItsSpeedAndItsFootingOverHillsOfManyPieces) {
    int variant = 0;
    for (const Shape& ground : hills_made_every_way()) {
        for (const Shape& figure : figures()) {
            for (const float speed : {120.0F, -120.0F, 1800.0F}) {
                SCOPED_TRACE(variant++);
                cross_hills(new_world(), ground, figure, {}, speed);
                cross_hills(new_world({.y_axis = YAxis::up}), ground, figure, {}, speed);
                cross_hills(new_world(), ground, figure, {1e6F, -5e5F}, speed);
            }
        }
    }
}

TEST_P(Walking, ClimbsAHillThatIsAPixelMask) {
    constexpr int width = 300;
    constexpr int height = 100;
    std::vector<std::uint8_t> pixels;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const bool solid = y >= std::clamp(120 - x / 2, 20, 90);
            pixels.insert(pixels.end(), 4, solid ? 255 : 0);
        }
    }
    World world = new_world();
    world.create(terrain(PixelMask::from_rgba(pixels, width, height).shape().anchored({0, 0})));
    Walker walker{world, {20, 80}};
    walker.run(0, 30);
    EXPECT_EQ(walker.run(120, 120), 0);
    EXPECT_THAT(walker.feet(), is_near({260, 20}, 1));
}

TEST_P(Walking, WalksOnAWallWhenThatIsDown) {
    World world = new_world();
    const BodyId wall = world.create(block_at({100, -500}, {20, 1000}));
    const BodyId body = world.create({.motion = Motion::kinematic, .shape = Shape::circle(10)});
    const MoveResult result =
        move_and_slide(world, body, {200, 40}, {.platformer = true, .up = Vec2{-3, 0}});
    EXPECT_THAT(result.position, is_near({90, 40}, tolerance().query));
    EXPECT_EQ(result.ground, wall);
}

// Returns the height of the jump.
float jump_at(Walker& walker, float speed) {
    const float start = walker.feet().y;
    float highest = start;
    walker.fall_speed = -speed;
    for (int step = 0; step < 90; ++step) {
        walker.run(0);
        highest = std::min(highest, walker.feet().y);
    }
    return start - highest;
}

TEST_P(Walking, JumpsUpThroughAOneWayLedgeWithoutABoostAndDropsBackOnRequest) {
    World world = new_world();
    add_floor(world);
    const BodyId ledge = world.create(ledge_at({100, 300}, {96, 8}));
    Walker walker{world, {140, 400}};
    EXPECT_NEAR(jump_at(walker, 400), 82, 5);
    EXPECT_EQ(walker.feet().y, 400);
    // Its feet end up inside the ledge.
    EXPECT_NEAR(jump_at(walker, 445), 97, 2);
    EXPECT_EQ(walker.feet().y, 400);
    EXPECT_NEAR(jump_at(walker, 500), 128, 5);
    EXPECT_EQ(walker.feet().y, 300);
    EXPECT_EQ(walker.last.ground, ledge);

    world.create(ledge_at({100, 320}, {96, 8}));
    for (const float landing : {320.0F, 400.0F, 400.0F}) {
        walker.options.drop_through = true;
        walker.run(0);
        walker.options.drop_through = false;
        walker.run(0, 60);
        EXPECT_EQ(walker.feet().y, landing);
    }
}

TEST_P(Walking, WalksThroughTheSideOfAOneWayBody) {
    World world = new_world();
    add_floor(world);
    world.create(ledge_at({100, 380}, {50, 20}));
    Walker walker{world, {50, 400}};
    walker.run(120, 90);
    EXPECT_EQ(walker.feet(), (Vec2{230, 400}));
}

TEST_P(Walking, RidesAPlatformInEveryDirection) {
    for (const Vec2 velocity : {Vec2{0, -120}, Vec2{0, 600}, Vec2{-300, 0}, Vec2{900, -900}}) {
        for (const bool one_way : {true, false}) {
            World world = new_world();
            const BodyId lift = world.create(block_at({100, 300}, {96, 8}, Motion::kinematic));
            world.set_one_way(lift, one_way);
            world.set_velocity(lift, velocity);
            Walker walker{world, {130, 300}};
            EXPECT_EQ(walker.run(30, 60), 0);
            EXPECT_THAT(walker.feet(), is_near(Vec2{160, 300} + velocity, 0.05F));
            EXPECT_THAT(walker.last.carried, is_near(velocity * tick, tolerance().query));
        }
    }
}

TEST_P(Walking, RidesAPlatformThatTheGameMovesAfterIt) {
    World world = new_world();
    const BodyId lift = world.create(ledge_at({100, 300}, {96, 8}, Motion::kinematic));
    Walker walker{world, {130, 300}};
    for (int step = 0; step < 60; ++step) {
        walker.move(0);
        ASSERT_TRUE(walker.last.on_ground) << step;
        world.move_to(lift, world.position(lift) + Vec2{1, -2});
        world.step();
    }
    walker.run(0);
    EXPECT_THAT(walker.feet(), is_near({190, 180}, tolerance().query));
}

TEST_P(Walking, TurnsWithAPlatformThatTilts) {
    World world = new_world();
    const BodyId plank = world.create({.motion = Motion::kinematic,
                                       .shape = Shape::box({400, 8}).anchored({0.5F, 0}),
                                       .spin = degrees(-30),
                                       .one_way = true});
    Walker walker{world, {100, 0}, figures()[1]};
    EXPECT_EQ(walker.run(0, 60), 0);
    EXPECT_NEAR(to_local(world.pose(plank), walker.feet() - Vec2{0, 8}).y, -8, 0.05);
    EXPECT_NEAR(length(walker.feet()), 100, 3);
}

TEST_P(Walking, IsCaughtByAFastLiftWhileFalling) {
    World world = new_world();
    const BodyId lift = world.create(ledge_at({100, 900}, {96, 2}, Motion::kinematic));
    world.set_velocity(lift, {0, -3000});
    Walker walker{world, {130, 300}};
    walker.run(0, 30);
    EXPECT_NEAR(walker.feet().y, world.position(lift).y, tolerance().query);
}

TEST_P(Walking, IsShovedByAMovingWallUntilItIsCrushed) {
    World world = new_world();
    add_floor(world);
    world.create(block_at({300, 200}, {2, 200}));
    const BodyId ram = world.create(block_at({0, 300}, {100, 100}, Motion::kinematic));
    world.set_velocity(ram, {120, 0});
    Walker walker{world, {150, 400}};
    EXPECT_EQ(walker.run(-60, 60), 0);
    EXPECT_THAT(walker.feet(), is_near({228, 400}, tolerance().query));
    EXPECT_FALSE(walker.last.stuck);
    walker.run(0, 40);
    EXPECT_TRUE(walker.last.stuck);
    EXPECT_THAT(walker.feet(), is_near({292, 400}, tolerance().query));
}

TEST_P(Walking, TwoRidersStackedOnALiftRiseTogether) {
    World world = new_world();
    const BodyId lift = world.create(block_at({100, 300}, {96, 8}, Motion::kinematic));
    Walker lower{world, {130, 300}};
    Walker upper{world, {130, 268}};
    for (int step = 0; step <= 60; ++step) {
        lower.move(0);
        upper.run(0);
        world.set_velocity(lift, {60, -120});
    }
    EXPECT_THAT(lower.feet(), is_near({190, 180}, 0.05F));
    EXPECT_THAT(upper.feet(), is_near({190, 148}, 0.05F));
}

}  // namespace
}  // namespace thud::test
