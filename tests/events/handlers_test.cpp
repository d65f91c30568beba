#include <map>
#include <stdexcept>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Handlers);

constexpr std::uint32_t bullets = 2;
constexpr std::uint32_t targets = 4;

struct Thing {
    int hits = 0;
};

BodyDef target_at(Vec2 center) {
    return {.shape = Shape::box({20, 20}), .position = center, .filter = {.category = targets}};
}

BodyDef bullet_def() {
    return {.shape = Shape::circle(4),
            .position = {0, 100},
            .velocity = {600, 0},
            .filter = {.category = bullets}};
}

TEST_P(Handlers, AKeyedHandlerGetsItsPairInTheOrderOfItsKeys) {
    World world = weightless_world();
    Thing thing;
    const BodyId target = world.create(target_at({110, 100}));
    world.set_user(target, &thing);
    const BodyId bullet = world.create(bullet_def());
    std::vector<ContactEvent> seen;
    world.on_begin(bullets, targets, [&](const ContactEvent& event) {
        seen.push_back(event);
        ++event.user_b.as<Thing>()->hits;
    });
    world.on_begin(bullets, bullets, [](const ContactEvent&) { ADD_FAILURE(); });
    run_steps(world, 20);

    ASSERT_EQ(seen.size(), 1U);
    EXPECT_EQ(thing.hits, 1);
    EXPECT_EQ(seen[0].a, bullet);
    EXPECT_EQ(seen[0].b, target);
    EXPECT_THAT(seen[0].normal, is_near({1, 0}, 0.01F));
    EXPECT_THAT(seen[0].point, is_near({100, 100}, tolerance().tower));
    EXPECT_NEAR(seen[0].approach_speed, 600, tolerance().speed);
}

TEST_P(Handlers, DestroyingAndCreatingInAHandlerIsSafeAndEveryBeginStillArrives) {
    World world = weightless_world();
    world.create(target_at({110, 90}));
    world.create(target_at({110, 110}));
    world.create(bullet_def());
    const BodyId bystander = world.create(target_at({500, 500}));
    std::vector<bool> bullet_was_alive;
    int ends = 0;
    world.on_begin(bullets, targets, [&](const ContactEvent& event) {
        bullet_was_alive.push_back(world.destroy(event.a));
        EXPECT_TRUE(world.destroy(event.b));
        for (int i = 0; i < 3; ++i) {
            world.create(
                {.shape = Shape::circle(1), .position = event.point, .filter = {.mask = 0}});
        }
    });
    world.on_end(bullets, targets, [&](const ContactEvent&) {
        ++ends;
        world.destroy(bystander);
    });
    run_steps(world, 30);
    EXPECT_THAT(bullet_was_alive, testing::ElementsAre(true, false));
    EXPECT_EQ(ends, 2);
    EXPECT_EQ(world.body_count(), 6U);
}

TEST_P(Handlers, AnEndReachesTheHandlerOfItsBeginAfterTheCategoryChanges) {
    World world = weightless_world();
    world.create(
        {.motion = Motion::kinematic, .shape = Shape::circle(9), .filter = {.category = targets}});
    const BodyId bullet = world.create(
        {.motion = Motion::kinematic, .shape = Shape::circle(9), .filter = {.category = bullets}});
    int ends = 0;
    world.on_end(bullets, targets, [&](const ContactEvent&) { ++ends; });
    world.step();
    world.set_filter(bullet, {.category = 0});
    world.step();
    EXPECT_EQ(ends, 1);
}

TEST_P(Handlers, AHandlerMayRemoveItselfAndAddAnother) {
    World world = weightless_world();
    std::string calls;
    HandlerId first;
    first = world.on_step([&] {
        EXPECT_TRUE(world.remove_handler(first));
        world.on_step([&] { calls += 'b'; });
        calls += 'a';
    });
    world.advance(3.0 / 60);
    EXPECT_EQ(calls, "abb");
    EXPECT_FALSE(world.remove_handler(first));
    EXPECT_ERROR(world.on_contact({}), "empty");
}

TEST_P(Handlers, OneThatThrowsLosesNoStepAndNoEvent) {
    World world = weightless_world();
    for (int i = 0; i < 3; ++i)
        world.create({.motion = Motion::kinematic, .shape = Shape::circle(9)});
    int delivered = 0;
    world.on_contact([](const ContactEvent&) { throw std::logic_error("the game's own"); });
    world.on_contact([&](const ContactEvent&) { ++delivered; });
    EXPECT_THROW(world.advance(2.0 / 60), std::logic_error);
    EXPECT_EQ(delivered, 3);
    EXPECT_EQ(world.events().size(), 3U);
    EXPECT_EQ(world.step_count(), 2U);

    world.on_step([&] { world.step(); });
    EXPECT_ERROR(world.step(), "within");
}

TEST_P(Handlers, StepLogicGivesTheSameGameAtAnyFrameRate) {
    std::map<int, std::pair<Vec2, Vec2>> at_step_60;
    for (const int rate : {20, 60, 144}) {
        World world = weightless_world();
        const BodyId pushed = world.create(ball_at({0, 0}));
        const BodyId walker = world.create({.motion = Motion::kinematic});
        world.on_step([&] {
            if (world.step_count() == 60)
                at_step_60[rate] = {world.velocity(pushed), world.position(walker)};
            world.apply_force(pushed, {100 * world.mass(pushed), 0});
            world.move_to(walker, world.position(walker) + Vec2{2, 0});
        });
        while (world.step_count() <= 60) world.advance(1.0 / rate);
        EXPECT_THAT(at_step_60[rate].first, is_near({100, 0}, tolerance().flight));
        EXPECT_EQ(at_step_60[rate].second, (Vec2{120, 0}));
    }
}

TEST_P(Handlers, TimeScaleAndPauseChangeOnlyHowManyStepsAFrameRuns) {
    World world = weightless_world();
    const BodyId ball = world.create({.velocity = {60, 0}});
    world.set_time_scale(0.25);
    for (int frame = 0; frame < 42; ++frame) world.advance(1.0 / 60);
    EXPECT_EQ(world.step_count(), 10U);
    EXPECT_NEAR(world.drawn_pose(ball).position.x, 9.5, 0.01);

    world.set_paused(true);
    EXPECT_EQ(world.advance(1), 0);
    EXPECT_NEAR(world.drawn_pose(ball).position.x, 9.5, 0.01);
    world.step();
    world.advance(1);
    EXPECT_NEAR(world.drawn_pose(ball).position.x, 11, 0.01);
    EXPECT_ERROR(world.set_time_scale(-1), "time scale", "-1");
}

TEST_P(Handlers, AnIgnoredPairPassesThroughUnreportedUntilItIsRestored) {
    World world = new_world();
    add_floor(world);
    const std::vector<BodyId> tower = add_tower(world, 2);
    run_seconds(world, 2);
    world.set_ignored(tower[1], tower[0]);
    EXPECT_TRUE(world.ignored(tower[0], tower[1]));
    EXPECT_EQ(count_ends(run_seconds(world, 2)), 1);
    EXPECT_NEAR(world.position(tower[1]).y, resting_y, tolerance().rest);
    EXPECT_EQ(world.contacts().size(), 2U);

    world.teleport(tower[1], {10, resting_y});
    world.set_ignored(tower[0], tower[1], false);
    run_seconds(world, 2);
    EXPECT_GT(world.position(tower[1]).x - world.position(tower[0]).x,
              crate_size - tolerance().rest);
    EXPECT_ERROR(world.set_ignored(tower[0], tower[0]), "same");
}

TEST_P(Handlers, ANewBodyDoesNotInheritAnIgnoredPair) {
    World world = weightless_world();
    const BodyId kept = world.create(ball_at({0, 0}));
    const BodyId gone = world.create(ball_at({50, 0}));
    world.set_ignored(kept, gone);
    world.destroy(gone);
    EXPECT_FALSE(world.ignored(kept, world.create(ball_at({50, 0}))));
}

TEST_P(Handlers, AFastSensorGetsOneBeginAndOneEndHoweverItLeaves) {
    const std::vector<std::function<void(World&, BodyId)>> exits{
        [](World&, BodyId) {}, [](World& world, BodyId body) { world.destroy(body); },
        [](World& world, BodyId body) { world.set_enabled(body, false); },
        [](World& world, BodyId body) { world.set_filter(body, {.mask = 0}); },
        [](World& world, BodyId body) {
            world.teleport(body, {-500, 0});
        }};
    for (const auto& leave : exits) {
        World world = weightless_world();
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({32, 640}), .position = {48, 352}});
        Thing thing;
        const BodyId sensor = world.create({.shape = Shape::circle(3.2F),
                                            .position = {236.74F, 128},
                                            .velocity = {-640, 0},
                                            .sensor = true,
                                            .user = &thing});
        world.on_begin(1, 1, [&](const ContactEvent&) { leave(world, sensor); });
        const std::vector<ContactEvent> events = run_steps(world, 60);
        ASSERT_EQ(events.size(), 2U);
        EXPECT_TRUE(events[0].began() && events[1].ended());
        EXPECT_EQ(events[1].user_b.as<Thing>(), &thing);
    }
}

}  // namespace
}  // namespace thud::test
