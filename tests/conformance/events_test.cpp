#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Events);

using Edit = std::function<void(World&, BodyId)>;

TEST_P(Events, ARestingContactGivesOneBegin) {
    for (const bool sleep : {true, false}) {
        for (const float drop : {-5.0F, 0.0F, 0.3F, 100.0F}) {
            SCOPED_TRACE(testing::Message() << "sleep " << sleep << ", drop " << drop);
            World world = new_world({.sleep = sleep});
            add_floor(world);
            world.create(crate_at({0, resting_y - drop}));
            world.create(ball_at({100, resting_y - drop}, 16));
            const std::vector<ContactEvent> events = run_seconds(world, 3);
            EXPECT_EQ(count_begins(events), 2);
            EXPECT_EQ(count_ends(events), 0);
        }
    }
}

TEST_P(Events, ATowerGivesOneBeginForEachJoin) {
    World world = new_world();
    add_floor(world);
    add_tower(world, 10);
    const std::vector<ContactEvent> events = run_seconds(world, 5);
    EXPECT_EQ(count_begins(events), 10);
    EXPECT_EQ(count_ends(events), 0);
}

TEST_P(Events, SlidingAndRollingDoNotFlicker) {
    World world = new_world();
    add_floor(world);
    world.set_velocity(world.create(crate_at({0, resting_y})), {-400, 0});
    world.set_velocity(world.create(ball_at({100, resting_y}, 16)), {400, 0});
    EXPECT_EQ(run_seconds(world, 2).size(), 2U);
}

TEST_P(Events, ABeginSaysWhoWhereWhenAndHowFast) {
    for (const bool wall_first : {true, false}) {
        World world = weightless_world();
        int sprite = 0;
        const BodyDef wall{.motion = Motion::fixed,
                           .shape = Shape::box({20, 200}),
                           .position = {60, 0},
                           .user = UserData::from_id(7)};
        const BodyDef ball{
            .shape = Shape::circle(8), .position = {1, 30}, .velocity = {120, 0}, .user = &sprite};
        const BodyId a = world.create(wall_first ? wall : ball);
        const BodyId b = world.create(wall_first ? ball : wall);
        const std::vector<ContactEvent> events = run_seconds(world, 1);
        ASSERT_EQ(events.size(), 1U);
        const ContactEvent& hit = events[0];
        EXPECT_TRUE(hit.began());
        EXPECT_EQ(hit.a, a);
        EXPECT_EQ(hit.b, b);
        EXPECT_EQ((wall_first ? hit.user_a : hit.user_b).id(), 7U);
        EXPECT_EQ((wall_first ? hit.user_b : hit.user_a).as<int>(), &sprite);
        // The ball covers its 41 px halfway through step 21.
        EXPECT_EQ(hit.step, 21U);
        EXPECT_THAT(hit.point, is_near({50, 30}, world.contact_tolerance()));
        EXPECT_THAT(hit.normal, is_near({wall_first ? -1.0F : 1.0F, 0}, 0.001F));
        EXPECT_NEAR(hit.approach_speed, 120, tolerance().speed);
    }
}

TEST_P(Events, ABounceGivesABeginAndAnEndThatRepeatsIt) {
    World world = weightless_world();
    add_floor(world);
    world.create({.shape = Shape::circle(8),
                  .position = {0, floor_top - 50},
                  .velocity = {100, 600},
                  .restitution = 1});
    const std::vector<ContactEvent> events = run_seconds(world, 0.5);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_TRUE(events[0].began());
    EXPECT_TRUE(events[1].ended());
    EXPECT_NEAR(events[0].approach_speed, 600, tolerance().speed);
    EXPECT_EQ(events[1].point, events[0].point);
    EXPECT_EQ(events[1].normal, events[0].normal);
    EXPECT_EQ(events[1].approach_speed, events[0].approach_speed);
}

TEST_P(Events, ANearMissGivesNone) {
    World world = weightless_world();
    add_floor(world);
    world.set_velocity(world.create(crate_at({0, resting_y - 0.6F})), {100, 0});
    world.set_velocity(world.create(ball_at({100, resting_y - 0.6F}, 16)), {100, 0});
    EXPECT_EQ(run_seconds(world, 1).size(), 0U);
}

TEST_P(Events, ASolidPairEndsOnlyBeyondTheContactTolerance) {
    World world = new_world();
    add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    ASSERT_EQ(count_begins(run_steps(world, 20)), 1);
    world.set_gravity({});
    world.step();
    world.set_velocity(crate, {0, -6});
    for (int step = 0; step < 30; ++step) {
        world.step();
        const float gap = floor_top - world.bounds(crate).max.y;
        if (std::abs(gap - world.contact_tolerance()) < 0.25F) continue;
        EXPECT_EQ(world.contacts().size(), gap < world.contact_tolerance() ? 1U : 0U) << gap;
    }
    EXPECT_TRUE(world.contacts().empty());
}

TEST_P(Events, EveryWayOfPartingGivesOneEndThatNamesTheUsersObject) {
    const std::vector<Edit> partings{
        [](World& world, BodyId body) { world.destroy(body); },
        [](World& world, BodyId body) { world.set_enabled(body, false); },
        [](World& world, BodyId body) { world.set_filter(body, {.group = 1}); },
        [](World& world, BodyId body) {
            world.teleport(body, {0, -1000});
        },
        [](World& world, BodyId body) { world.set_shape(body, {}); },
    };
    for (const bool sensor : {false, true}) {
        for (std::size_t parting = 0; parting < partings.size(); ++parting) {
            SCOPED_TRACE(testing::Message() << "sensor " << sensor << ", parting " << parting);
            World world = new_world();
            add_floor(world);
            const BodyId body =
                world.create({.motion = sensor ? Motion::kinematic : Motion::dynamic,
                              .shape = Shape::box({32, 32}),
                              .position = {0, resting_y + 2},
                              .sensor = sensor,
                              .user = UserData::from_id(9)});
            ASSERT_EQ(run_seconds(world, 1.5).size(), 1U);
            partings[parting](world, body);
            world.step();
            ASSERT_EQ(world.events().size(), 1U);
            EXPECT_TRUE(world.events()[0].ended());
            EXPECT_EQ(world.events()[0].b, body);
            EXPECT_EQ(world.events()[0].user_b.id(), 9U);
            EXPECT_EQ(run_steps(world, 10).size(), 0U);
        }
    }
}

TEST_P(Events, AContactThatStillHoldsAfterAnEditGivesNoNewOnes) {
    const std::vector<Edit> edits{
        [](World& world, BodyId body) { world.set_filter(body, {.category = 2}); },
        [](World& world, BodyId body) {
            world.set_shape(body, Shape::box({48, 32}));
        },
        [](World& world, BodyId body) { world.set_density(body, 3); },
        [](World& world, BodyId body) { world.set_friction(body, 0.1F); },
        [](World& world, BodyId body) { world.set_restitution(body, 0.5F); },
        [](World& world, BodyId body) { world.set_fixed_rotation(body, true); },
        [](World& world, BodyId body) { world.set_enabled(body, true); },
        [](World& world, BodyId body) { world.set_motion(body, Motion::dynamic); },
        [](World& world, BodyId body) {
            world.teleport(body, {300, resting_y});
        },
    };
    World world = new_world();
    const BodyId floor = add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    run_seconds(world, 1);
    for (std::size_t edit = 0; edit < edits.size(); ++edit) {
        edits[edit](world, crate);
        EXPECT_EQ(run_steps(world, 5).size(), 0U) << "edit " << edit;
    }
    world.set_motion(floor, Motion::kinematic);
    EXPECT_EQ(run_steps(world, 5).size(), 0U);
    EXPECT_EQ(world.contacts().size(), 1U);
}

TEST_P(Events, TheyComeByStepThenEndsFirstThenByBody) {
    World world = weightless_world();
    // Every ball leaves one gate in the step in which it enters the next.
    for (const float y : {60.0F, 0.0F, 30.0F}) {
        world.create({.shape = Shape::circle(2), .position = {0, y}, .velocity = {1200, 0}});
    }
    for (const float x : {60.0F, 20.0F, 40.0F}) {
        world.create({.motion = Motion::fixed,
                      .shape = Shape::box({10, 200}),
                      .position = {x, 0},
                      .sensor = true});
    }
    world.advance(0.1);
    EXPECT_EQ(count_begins(world.events()), 9);
    EXPECT_EQ(count_ends(world.events()), 9);
    EXPECT_TRUE(std::ranges::is_sorted(world.events(), {}, [](const ContactEvent& event) {
        return std::tuple{event.step, event.began(), event.a.index, event.b.index};
    }));
    world.advance(0);
    EXPECT_TRUE(world.events().empty());
}

TEST_P(Events, TheWorldMayBeEditedWhileTheyAreRead) {
    World world = weightless_world();
    world.create({.shape = Shape::box({8, 8}), .position = {0, 100}, .velocity = {600, 0}});
    for (const float y : {90.0F, 110.0F}) {
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({20, 20}), .position = {110, y}});
    }
    while (world.events().empty() && world.step_count() < 60) world.step();
    for (const ContactEvent& event : world.events()) {
        world.destroy(event.a);
        world.destroy(event.b);
        for (int fragment = 0; fragment < 50; ++fragment) {
            world.create(
                {.shape = Shape::circle(1), .position = event.point, .filter = {.mask = 0}});
        }
    }
    EXPECT_EQ(count_begins(world.events()), 2);
    EXPECT_EQ(count_ends(world.events()), 0);
    world.step();
    EXPECT_EQ(count_begins(world.events()), 0);
    EXPECT_EQ(count_ends(world.events()), 2);
    EXPECT_EQ(world.body_count(), 100U);
}

TEST_P(Events, ABodyThatTakesOverASlotGetsItsOwnBegin) {
    World world = new_world();
    add_floor(world);
    const BodyId old = world.create(crate_at({0, resting_y}));
    run_steps(world, 10);
    world.destroy(old);
    const BodyId fresh = world.create(crate_at({0, resting_y + 1}));
    const std::vector<ContactEvent> events = run_steps(world, 10);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_TRUE(events[0].ended() && events[0].involves(old));
    EXPECT_TRUE(events[1].began() && events[1].involves(fresh));
}

}  // namespace
}  // namespace thud::test
