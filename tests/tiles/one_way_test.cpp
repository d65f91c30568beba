#include "tiles/levels.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(OneWay);

/// Its top runs from x = 100 to 196.
BodyDef platform_at(float top, Motion motion = Motion::fixed) {
    return {.motion = motion,
            .shape = Shape::box({96, 8}).anchored({0, 0}),
            .position = {100, top},
            .one_way = true};
}

/// Its position is at its feet.
BodyDef rider_at(Vec2 feet, Vec2 velocity = {}, const Shape& shape = Shape::box({16, 32})) {
    return {.shape = shape.anchored({0.5F, 1}),
            .position = feet,
            .velocity = velocity,
            .fixed_rotation = true};
}

int events_with(BodyId body, std::span<const ContactEvent> events) {
    return static_cast<int>(std::ranges::count_if(
        events, [&](const ContactEvent& event) { return event.a == body || event.b == body; }));
}

TEST_P(OneWay, ARisingPlatformCarriesItsRider) {
    World world = new_world();
    const BodyId platform = world.create(platform_at(300, Motion::kinematic));
    const BodyId rider = world.create(rider_at({148, 300}));
    world.set_velocity(platform, {0, -120});
    for (int step = 0; step < 60; ++step) {
        world.step();
        ASSERT_EQ(world.contacts(rider).size(), 1U) << step;
    }
    EXPECT_NEAR(world.position(rider).y, 180, tolerance().rest);
}

TEST_P(OneWay, OnlyAJumpThatClearsTheTopLandsOnIt) {
    for (const Shape& shape : {Shape::box({16, 32}), Shape::capsule({0, -8}, {0, 8}, 8)}) {
        for (const float speed : {400.0F, 435.0F, 450.0F, 500.0F}) {
            SCOPED_TRACE(speed);
            World world = new_world();
            add_floor(world);
            const BodyId platform = world.create(platform_at(300));
            const BodyId rider = world.create(rider_at({148, floor_top}, {0, -speed}, shape));
            float peak = 0;
            int events = 0;
            for (int step = 0; step < 90; ++step) {
                world.step();
                peak = std::max(peak, floor_top - world.position(rider).y);
                events += events_with(platform, world.events());
                world.detect();
                events += events_with(platform, world.events());
            }
            const float height = speed * speed / (2 * default_gravity);
            EXPECT_NEAR(peak, height, 2);
            EXPECT_NEAR(world.position(rider).y, height > 100 ? 300 : floor_top, tolerance().rest);
            EXPECT_EQ(events, height > 100 ? 1 : 0);
        }
    }
}

TEST_P(OneWay, AFastFallIsCaughtAtEveryPhaseOfAStep) {
    for (int offset = 0; offset < 20; ++offset) {
        World world = new_world();
        world.create(platform_at(300));
        const BodyId rider =
            world.create(rider_at({148, 200 + static_cast<float>(offset)}, {0, 1100}));
        run_steps(world, 40);
        EXPECT_NEAR(world.position(rider).y, 300, tolerance().rest) << offset;
    }
}

TEST_P(OneWay, ABodyPassesThroughTheSide) {
    World world = weightless_world();
    world.create(platform_at(300));
    const BodyId rider = world.create(rider_at({50, 304}, {200, 0}));
    EXPECT_THAT(run_steps(world, 60), testing::IsEmpty());
    EXPECT_THAT(world.position(rider), is_near({250, 304}, tolerance().flight));
}

TEST_P(OneWay, ASleeperDropsThroughOnePlatformOntoTheNext) {
    World world = new_world();
    TileGrid grid(20, 30, {tile_size, tile_size});
    const Tile ledge = Tile::shaped(Shape::box({16, 4}).anchored({0, 0}));
    fill(grid, {0, 20}, {19, 20}, ledge);
    fill(grid, {0, 21}, {19, 21}, ledge);
    world.create({.motion = Motion::fixed, .shape = grid, .one_way = true});
    const BodyId rider = world.create(rider_at({256, 300}));
    run_seconds(world, 2);
    ASSERT_TRUE(world.asleep(rider));
    EXPECT_NEAR(world.position(rider).y, 320, tolerance().rest);

    world.drop_through(rider);
    EXPECT_EQ(count_ends(run_steps(world, 1)), 1);
    const std::vector<ContactEvent> events = run_seconds(world, 2);
    EXPECT_EQ(count_begins(events), 1);
    EXPECT_EQ(count_ends(events), 0);
    EXPECT_NEAR(world.position(rider).y, 336, tolerance().rest);
}

TEST_P(OneWay, ARiderWalksFromSolidGroundAlongOneWayTiles) {
    World world = new_world();
    world.create(level_of(Shape::box({200, 20}).anchored({0, 0}).moved({-200, floor_top})));
    world.create({.motion = Motion::fixed, .shape = tiled_floor(), .one_way = true});
    BodyDef def = rider_at({-50, floor_top}, {200, 0});
    def.friction = 0;
    const BodyId rider = world.create(def);
    run_seconds(world, 3);
    EXPECT_THAT(world.position(rider), is_near({550, floor_top}, tolerance().rest));
}

TEST_P(OneWay, APlatformHoldsATowerUntilItIsTurnedOver) {
    World world = new_world();
    const BodyId platform = world.create(platform_at(300));
    const std::vector<BodyId> tower = add_tower(world, 5, {148, 300}, 2);
    run_seconds(world, 3);
    EXPECT_NEAR(world.position(tower[0]).y, 284, tolerance().rest);
    world.teleport(platform, {196, 308}, degrees(180));
    run_seconds(world, 1);
    EXPECT_GT(world.position(tower.back()).y, 400);
}

TEST_P(OneWay, TheTopFollowsTheYAxis) {
    World world = new_world({.y_axis = YAxis::up});
    world.create(platform_at(100));
    const BodyId ball =
        world.create({.shape = Shape::circle(8), .position = {148, 50}, .velocity = {0, 500}});
    run_seconds(world, 2);
    EXPECT_NEAR(world.position(ball).y, 116, tolerance().rest);
}

TEST_P(OneWay, ItCanBeSwitchedWhileABodyRestsOnIt) {
    World world = new_world();
    const BodyId platform = world.create(platform_at(300));
    const BodyId rider = world.create(rider_at({148, 300}));
    run_seconds(world, 1);
    for (const bool one_way : {false, true}) {
        world.set_one_way(platform, one_way);
        EXPECT_EQ(world.definition(platform).one_way, one_way);
        EXPECT_THAT(run_seconds(world, 1), testing::IsEmpty());
        world.drop_through(rider);
        run_seconds(world, 0.5);
        EXPECT_EQ(world.position(rider).y > 301, one_way);
    }
    EXPECT_ERROR(world.drop_through(platform), "drop_through", "dynamic");
}

TEST_P(OneWay, HandMovedBodiesAreReportedOnlyFromAboveAndSensorsAlways) {
    World world = new_world();
    world.create(platform_at(300));
    BodyDef def = rider_at({148, 350}, {0, -120});
    def.motion = Motion::kinematic;
    const BodyId rider = world.create(def);
    EXPECT_THAT(run_steps(world, 40), testing::IsEmpty());
    world.set_velocity(rider, {0, 120});
    std::vector<ContactEvent> events = run_steps(world, 40);
    EXPECT_EQ(count_begins(events), 1);
    EXPECT_EQ(count_ends(events), 1);

    world.set_sensor(rider, true);
    world.set_velocity(rider, {0, -120});
    events = run_steps(world, 40);
    EXPECT_EQ(count_begins(events), 1);
}

}  // namespace
}  // namespace thud::test
