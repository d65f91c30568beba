#include <limits>
#include <random>

#include "mover/walker.hpp"
#include "sync/sprites.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Sliding);

BodyId add_mover(World& world, Vec2 corner, Vec2 size = {16, 16}) {
    return world.create(block_at(corner, size, Motion::kinematic));
}

TEST_P(Sliding, StopsExactlyFlushAndSlidesOn) {
    World world = new_world();
    const BodyId wall = world.create(block_at({100, -500}, {2, 1000}));
    const BodyId body = add_mover(world, {0, 0});
    const MoveResult result = move_and_slide(world, body, {5000, 70});
    EXPECT_THAT(result.position, is_near({84, 70}, tolerance().query));
    EXPECT_EQ(result.position.x, 84);
    EXPECT_EQ(result.travel, result.position);
    EXPECT_TRUE(result.at_wall && !result.on_ground && !result.at_ceiling && !result.stuck);
    EXPECT_EQ(result.wall_normal, (Vec2{-1, 0}));
    ASSERT_EQ(result.hits().size(), 1U);
    EXPECT_EQ(result.hits()[0].body, wall);
    EXPECT_NEAR(result.hits()[0].point.x, 100, tolerance().query);

    EXPECT_EQ(world.position(body), Vec2{});
    EXPECT_THAT(run_steps(world, 1), testing::IsEmpty());
    EXPECT_EQ(world.position(body), result.position);
}

TEST_P(Sliding, LeavesACornerThatItOnlyTouches) {
    World world = new_world();
    world.create(block_at({16, 0}, {32, 32}));
    const MoveResult result = move_and_slide(world, add_mover(world, {0, 32}), {-2, -2});
    EXPECT_EQ(result.position, (Vec2{-2, 30}));
    EXPECT_TRUE(result.hits().empty());
}

TEST_P(Sliding, EntersAGapOfExactlyItsOwnSize) {
    World world = new_world();
    world.create(block_at({0, 16}, {400, 16}));
    world.create(block_at({100, -16}, {300, 16}));
    const BodyId body = add_mover(world, {0, -7.3F});
    for (int move = 0; move < 100; ++move) move_and_slide(world, body, {3, 1.1F});
    EXPECT_THAT(world.destination(body).position, is_near({300, 0}, tolerance().query));
}

TEST_P(Sliding, ComesToRestInASharpCorner) {
    World world = new_world();
    world.create(terrain(Shape::chain({{0, -75}, {100, 0}, {0, 75}})));
    const BodyId ball = world.create({.motion = Motion::kinematic, .shape = Shape::circle(6)});
    for (int move = 0; move < 3; ++move) {
        EXPECT_THAT(move_and_slide(world, ball, {200, 30}).position, is_near({90, 0}, 0.02F));
    }
}

TEST_P(Sliding, NeverCatchesOnAJoin) {
    World world = new_world();
    for (float x = 0; x < 320; x += 16) world.create(block_at({x, 400}, {16, 16}));
    for (const Shape& shape : figures()) {
        // Some of these start each move with a corner exactly on a join.
        for (const Vec2 travel : {Vec2{2, 0.1F}, Vec2{2, 2}, Vec2{0.5F, 40}, Vec2{-2, 300}}) {
            const BodyId body =
                world.create({.motion = Motion::kinematic, .shape = shape, .position = {152, 400}});
            for (int move = 0; move < 60; ++move) {
                const MoveResult result = move_and_slide(world, body, travel);
                ASSERT_TRUE(result.on_ground && !result.at_wall) << move;
            }
            EXPECT_THAT(world.destination(body).position,
                        is_near({152 + 60 * travel.x, 400}, 0.05F));
            world.destroy(body);
        }
    }
}

TEST_P(Sliding, LandsOnTheTopOfABlockThatItBarelyReaches) {
    World world = new_world();
    world.create(block_at({16, 100}, {32, 32}));
    const MoveResult result = move_and_slide(world, add_mover(world, {-0.082F, 0}), {0.1F, 100});
    EXPECT_EQ(result.position.y, 84);
    EXPECT_TRUE(result.on_ground);
}

TEST_P(Sliding, PassesThroughWhatItsFiltersLeaveOutAndTriggersSensors) {
    World world = new_world();
    const BodyId body = add_mover(world, {0, 0});
    world.set_filter(world.create(block_at({30, 0}, {8, 16})), {.group = 1});
    world.set_filter(world.create(block_at({40, 0}, {8, 16})), {.mask = 2});
    world.set_enabled(world.create(block_at({50, 0}, {8, 16})), false);
    world.set_ignored(world.create(block_at({60, 0}, {8, 16})), body);
    const BodyId coin = world.create(block_at({100, 0}, {8, 16}));
    world.set_sensor(coin, true);

    EXPECT_EQ(move_and_slide(world, body, {95, 0}).position, (Vec2{95, 0}));
    const std::vector<ContactEvent> events = run_steps(world, 1);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_TRUE(events[0].began() && events[0].other(body) == coin);
}

TEST_P(Sliding, TwoMoversBlockEachOtherWhereTheyAreGoing) {
    World world = new_world();
    const BodyId left = add_mover(world, {0, 0});
    const BodyId right = add_mover(world, {500, 0});
    for (int step = 0; step < 3; ++step) {
        move_and_slide(world, left, {400, 0});
        EXPECT_TRUE(move_and_slide(world, right, {-200, 0}).hit(left));
        EXPECT_THAT(run_steps(world, 1), testing::IsEmpty());
        EXPECT_EQ(world.position(left), (Vec2{400, 0}));
        EXPECT_EQ(world.position(right), (Vec2{416, 0}));
    }
}

TEST_P(Sliding, LeavesWhatItStartsInsideByTheShortestWay) {
    World world = new_world();
    for (float y = 0; y < 64; y += 16) {
        for (float x = 0; x < 320; x += 16) world.create(block_at({x, y}, {16, 16}));
    }
    const MoveResult shallow = move_and_slide(world, add_mover(world, {30, -11}), {5, 0});
    EXPECT_THAT(shallow.position, is_near({35, -16}, tolerance().query));
    EXPECT_THAT(shallow.carried, is_near({0, -5}, tolerance().query));
    const MoveResult buried = move_and_slide(world, add_mover(world, {155, 30}), {});
    EXPECT_THAT(buried.position, is_near({155, 64}, tolerance().query));
    EXPECT_FALSE(shallow.stuck || buried.stuck);

    world.create(block_at({1000, 0}, {2000, 2000}));
    const MoveResult entombed = move_and_slide(world, add_mover(world, {2000, 900}), {});
    EXPECT_TRUE(entombed.stuck);
    EXPECT_EQ(entombed.position, (Vec2{2000, 900}));
}

TEST_P(Sliding, MovesASyncedSpriteOnceAFrameAtAnyRate) {
    for (const int rate : {30, 60, 144}) {
        World world = new_world();
        world.create(block_at({100, -500}, {20, 1000}));
        Sprite hero;
        SpriteSync<Sprite> sync{world};
        sync.add(hero, {.motion = Motion::kinematic});
        hero.position.y = 10;
        for (int frame = 0; frame < rate; ++frame) {
            move_and_slide(sync, hero, Vec2{200, 50} / static_cast<float>(rate));
            sync.advance(1.0 / rate);
            ASSERT_LE(hero.position.x, 84);
        }
        play(world, 0.1);
        EXPECT_THAT(hero.position, is_near({84, 60}, tolerance().query)) << rate;
    }
}

TEST_P(Sliding, RefusesBadInputAndLeavesTheBodyAlone) {
    World world = new_world();
    const BodyId body = add_mover(world, {0, 0});
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_ERROR(move_and_slide(world, world.create(crate_at({99, 99})), {}), "kinematic");
    EXPECT_ERROR(move_and_slide(world, BodyId{}, {}), "handle");
    EXPECT_ERROR(move_and_slide(world, body, {nan, 0}), "travel");
    EXPECT_ERROR(move_and_slide(world, body, {1, 0}, {.max_slope = degrees(90)}), "max_slope");
    EXPECT_ERROR(move_and_slide(world, body, {1, 0}, {.step_height = -1}), "step_height", "-1");
    EXPECT_ERROR(move_and_slide(world, body, {1, 0}, {.max_push_mass = nan}), "max_push_mass");
    EXPECT_ERROR(move_and_slide(world, body, {1, 0}, {.up = Vec2{}}), "up");
    EXPECT_EQ(world.destination(body).position, Vec2{});
}

std::vector<BodyId> clutter(World& world, std::mt19937& random) {
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
    };
    world.create(terrain(Shape::chain({{0, 0}, {500, 0}, {500, 400}, {0, 400}}, true)));
    const std::vector<Shape> kinds{
        Shape::box({70, 12}), Shape::circle(18), Shape::segment({-30, 0}, {30, 0}),
        Shape::capsule({-20, 0}, {20, 0}, 7),
        Shape::polygon({{-30, -20}, {0, 0}, {30, -20}, {30, 20}, {-30, 20}})};
    for (std::size_t i = 0; i < 25; ++i) {
        world.create({.motion = Motion::fixed,
                      .shape = kinds[i % kinds.size()],
                      .position = {between(0, 500), between(100, 400)},
                      .angle = degrees(i % 3 == 0 ? 0 : between(0, 360))});
    }
    std::vector<BodyId> movers;
    for (const Shape& shape : figures()) {
        const auto x = static_cast<float>(100 + 150 * movers.size());
        movers.push_back(
            world.create({.motion = Motion::kinematic, .shape = shape, .position = {x, 40}}));
    }
    return movers;
}

// Returns each position on the way.
std::vector<Vec2> random_walk(World world, unsigned seed) {
    std::mt19937 random{seed};
    const std::vector<BodyId> movers = clutter(world, random);
    const MoveOptions options{.platformer = seed % 2 == 1, .step_height = 6};
    const auto up_to = [&](float most) {
        return most * (static_cast<float>(random() % 2001) / 1000 - 1);
    };
    std::vector<Vec2> trail;
    float distance = 0;
    for (int step = 0; step < 400; ++step) {
        for (const BodyId mover : movers) {
            const float most = step % 10 == 0 ? 300 : 15;
            const MoveResult result =
                move_and_slide(world, mover, {up_to(most), up_to(most) + 2}, options);
            EXPECT_FALSE(result.stuck) << seed << ", step " << step;
            EXPECT_TRUE(contains({{0, 0}, {500, 400}}, {result.position, result.position}));
            distance += length(result.travel);
            trail.push_back(result.position);
        }
        world.step();
        for (const BodyContact& contact : world.contacts()) {
            ADD_FAILURE() << "seed " << seed << ", step " << step << ": " << contact.b.index
                          << " is " << contact.depth << " px inside " << contact.a.index;
        }
    }
    EXPECT_GT(distance, 8000);
    return trail;
}

TEST_P(Sliding, ARandomWalkNeverEndsInsideAnythingAndIsTheSameOnEveryBackend) {
    for (unsigned seed = 0; seed < 8 && !HasFailure(); ++seed) {
        EXPECT_TRUE(random_walk(new_world(), seed) == random_walk(make_world({}), seed)) << seed;
    }
}

}  // namespace
}  // namespace thud::test
