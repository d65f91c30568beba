#include "mover/walker.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(MoverAndCrates);

std::vector<BodyId> add_row(World& world, int crates, float first_x, float gap) {
    std::vector<BodyId> row;
    for (int i = 0; i < crates; ++i) {
        const float x = first_x + static_cast<float>(i) * (crate_size + gap);
        row.push_back(world.create(crate_at({x, resting_y})));
    }
    return row;
}

TEST_P(MoverAndCrates, PushesARowAgainstAWallWithoutCrushingIt) {
    for (const bool platformer : {true, false}) {
        World world = new_world();
        for (float x = 0; x < 520; x += 40) world.create(block_at({x, 400}, {40, 40}));
        world.create(block_at({500, 200}, {20, 200}));
        const std::vector<BodyId> row = add_row(world, 5, 116, 4);
        Walker walker{world, {50, 400}};
        walker.options.platformer = platformer;
        walker.run(100, 120);
        EXPECT_NEAR(walker.feet().x, 250, 1);
        EXPECT_TRUE(walker.last.hit(row[0]) && !walker.last.at_wall);

        walker.run(100, 240);
        EXPECT_TRUE(walker.last.at_wall);
        EXPECT_THAT(walker.feet(), is_near({332, 400}, tolerance().dropped_tower));
        for (std::size_t i = 0; i < row.size(); ++i) {
            const Vec2 expected{356 + crate_size * static_cast<float>(i), resting_y};
            EXPECT_THAT(world.position(row[i]), is_near(expected, tolerance().dropped_tower)) << i;
        }
    }
}

TEST_P(MoverAndCrates, DoesNotDriveACrateThroughAThinWallAtSpeed) {
    World world = weightless_world();
    world.create(block_at({300, 0}, {2, 800}));
    const BodyId crate = world.create(crate_at({100, resting_y}));
    Walker walker{world, {50, 400}};
    for (int step = 0; step < 120; ++step) {
        move_and_slide(world, walker.body, {100, 0});
        world.step();
    }
    EXPECT_THAT(world.position(crate), is_near({284, resting_y}, tolerance().dropped_tower));
    EXPECT_NEAR(walker.feet().x, 260, tolerance().dropped_tower);
}

TEST_P(MoverAndCrates, PushesACrateUpARamp) {
    World world = new_world();
    add_floor(world);
    world.create(terrain(Shape::polygon({{150, 400}, {750, 250}, {750, 400}})));
    const BodyId crate = world.create(crate_at({100, resting_y}));
    Walker walker{world, {50, 400}};
    walker.run(100, 180);
    EXPECT_GT(walker.feet().x, 330);
    EXPECT_GT(world.position(crate).x, walker.feet().x + 20);
}

TEST_P(MoverAndCrates, TreatsACrateThatIsTooHeavyAsAWall) {
    World world = new_world();
    add_floor(world);
    const BodyId crate = world.create(crate_at({100, resting_y}));
    Walker walker{world, {50, 400}};
    walker.options.max_push_mass = world.mass(crate) - 1;
    walker.run(100, 120);
    EXPECT_TRUE(walker.last.at_wall && walker.last.hit(crate));
    EXPECT_NEAR(walker.feet().x, 76, tolerance().rest);
    EXPECT_NEAR(world.position(crate).x, 100, tolerance().rest);
}

TEST_P(MoverAndCrates, LandsOnCratesAndWalksAcrossWithoutDisturbingThem) {
    World world = new_world();
    add_floor(world);
    const std::vector<BodyId> row = add_row(world, 5, 100, 0.5F);
    Walker walker{world, {100, 200}};
    walker.run(0, 200);
    EXPECT_EQ(walker.last.ground, row[0]);
    EXPECT_EQ(walker.run(130, 60), 0);
    EXPECT_THAT(walker.feet(), is_near({230, 368}, tolerance().dropped_tower));
    for (std::size_t i = 0; i < row.size(); ++i) {
        const Vec2 expected{100 + 32.5F * static_cast<float>(i), resting_y};
        EXPECT_THAT(world.position(row[i]), is_near(expected, tolerance().dropped_tower)) << i;
    }
}

TEST_P(MoverAndCrates, RidesACrateThatRidesALift) {
    for (const float speed : {-60.0F, 60.0F}) {
        World world = new_world();
        const BodyId lift = world.create(block_at({0, 400}, {200, 20}, Motion::kinematic));
        const BodyId crate = world.create(crate_at({100, resting_y}));
        Walker walker{world, {100, 360}};
        walker.run(0, 30);
        world.set_velocity(lift, {0, speed});
        walker.run(0, 120);
        EXPECT_THAT(world.position(crate),
                    is_near({100, resting_y + 2 * speed}, tolerance().tower));
        // It follows a sinking crate one step behind.
        const float lag = std::max(speed, 0.0F) * tick;
        EXPECT_THAT(walker.feet(), is_near({100, 368 + 2 * speed - lag}, tolerance().tower));
        EXPECT_TRUE(walker.last.on_ground);
    }
}

}  // namespace
}  // namespace thud::test
