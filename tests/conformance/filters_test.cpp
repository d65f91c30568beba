#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Filters);
THUD_ON_EVERY_BACKEND(Sensors);

TEST_P(Filters, BodiesMeetIfTheirGroupsAreEqualAndEachMaskHasTheOther) {
    struct Case {
        Filter floor;
        Filter crate;
        bool meet;
    };
    constexpr std::uint32_t top_bit = 1U << 31U;
    const std::vector<Case> cases{
        {{}, {}, true},
        {{.group = 3}, {.group = 3}, true},
        {{.group = -3}, {.group = -3}, true},
        {{.group = 3}, {}, false},
        {{.group = 1 << 16}, {.group = 2 << 16}, false},
        {{.category = 2, .mask = 4}, {.category = 4, .mask = 2}, true},
        {{.category = 2, .mask = 4}, {.category = 4, .mask = 4}, false},
        {{.category = 2, .mask = 2}, {.category = 4, .mask = 2}, false},
        {{.category = top_bit}, {.mask = top_bit}, true},
        {{.category = top_bit}, {.mask = ~top_bit}, false},
        {{.category = 0}, {}, false},
    };
    for (std::size_t index = 0; index < cases.size(); ++index) {
        SCOPED_TRACE(index);
        const Case& each = cases[index];
        World world = new_world();
        BodyDef floor = floor_def();
        floor.filter = each.floor;
        world.create(floor);
        BodyDef def = crate_at({0, resting_y - 5});
        def.filter = each.crate;
        const BodyId crate = world.create(def);
        def.position.x = 100;
        def.sensor = true;
        world.create(def);
        EXPECT_EQ(count_begins(run_seconds(world, 0.5)), each.meet ? 2 : 0);
        EXPECT_EQ(world.position(crate).y < floor_top, each.meet);
    }
}

TEST_P(Filters, AnOverlappingPairMeetsAsSoonAsItIsAllowedTo) {
    World world = weightless_world();
    add_floor(world);
    const BodyId crate = world.create(
        {.shape = Shape::box({32, 32}), .position = {0, resting_y + 8}, .filter = {.group = 1}});
    EXPECT_EQ(run_seconds(world, 1).size(), 0U);
    world.set_filter(crate, {});
    EXPECT_EQ(count_begins(run_steps(world, 1)), 1);
    run_seconds(world, 1);
    EXPECT_NEAR(world.position(crate).y, resting_y, tolerance().rest);
}

TEST_P(Filters, ADisabledBodyMeetsNothingUntilItIsEnabled) {
    World world = new_world();
    BodyDef def = floor_def();
    def.enabled = false;
    const BodyId floor = world.create(def);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    EXPECT_EQ(run_steps(world, 8).size(), 0U);
    EXPECT_GT(world.position(crate).y, resting_y + 8);
    world.set_enabled(floor, true);
    EXPECT_EQ(run_seconds(world, 2).size(), 1U);
    EXPECT_NEAR(world.position(crate).y, resting_y, tolerance().rest);
}

TEST_P(Sensors, ASensorNeitherPushesNorIsPushed) {
    World world = weightless_world();
    const BodyId sensor =
        world.create({.shape = Shape::box({20, 20}), .position = {51, 0}, .sensor = true});
    const BodyId ball = world.create({.shape = Shape::circle(10), .velocity = {120, 0}});
    const std::vector<ContactEvent> events = run_seconds(world, 1);
    EXPECT_THAT(world.position(ball), is_near({120, 0}, tolerance().flight));
    EXPECT_THAT(world.position(sensor), is_near({51, 0}, tolerance().flight));
    // They overlap while the ball, at 2 px a step, is between x = 31 and x = 71.
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(events[0].step, 16U);
    EXPECT_EQ(events[1].step, 36U);
    EXPECT_THAT(events[0].normal, is_near({-1, 0}, 0.001F));
    EXPECT_NEAR(events[0].approach_speed, 120, tolerance().flight);
}

TEST_P(Sensors, ADynamicSensorFallsThroughTheFloor) {
    World world = new_world();
    add_floor(world);
    world.create({.shape = Shape::circle(4), .position = {0, floor_top - 20}, .sensor = true});
    const std::vector<ContactEvent> events = run_seconds(world, 1);
    EXPECT_EQ(count_begins(events), 1);
    EXPECT_EQ(count_ends(events), 1);
}

TEST_P(Sensors, ANewSensorFindsFixedKinematicAndSleepingBodiesAndWakesNone) {
    World world = weightless_world();
    const auto add = [&](Motion motion, float at) {
        return world.create(
            {.motion = motion, .shape = Shape::box({10, 10}), .position = {at, at}});
    };
    const std::vector inside{add(Motion::fixed, 15), add(Motion::kinematic, 45),
                             add(Motion::dynamic, 75)};
    add(Motion::dynamic, 205);
    run_seconds(world, 1);
    ASSERT_TRUE(world.asleep(inside[2]));
    const BodyId sensor = world.create({.motion = Motion::fixed,
                                        .shape = Shape::box({100, 100}),
                                        .position = {50, 50},
                                        .sensor = true});
    std::vector<BodyId> found;
    for (const ContactEvent& event : run_steps(world, 5)) found.push_back(event.other(sensor));
    EXPECT_EQ(found, inside);
    EXPECT_EQ(world.contacts(sensor).size(), 3U);
    EXPECT_TRUE(world.asleep(inside[2]));
}

TEST_P(Sensors, ASensorMadeSolidPushesWithoutANewEvent) {
    World world = weightless_world();
    BodyDef def = floor_def();
    def.sensor = true;
    const BodyId floor = world.create(def);
    const BodyId crate = world.create(crate_at({0, resting_y + 8}));
    EXPECT_EQ(run_seconds(world, 1).size(), 1U);
    world.set_sensor(floor, false);
    EXPECT_EQ(run_seconds(world, 1).size(), 0U);
    EXPECT_NEAR(world.position(crate).y, resting_y, tolerance().rest);
}

}  // namespace
}  // namespace thud::test
