#include <functional>
#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Sleep);

using Edit = std::function<void(World&, BodyId)>;

/// Five crates sleep on a block until `take_away` is applied to the block.
void expect_stack_to_fall(World world, const Edit& take_away, Motion motion = Motion::fixed) {
    add_floor(world);
    BodyDef block = crate_at({0, resting_y});
    block.motion = motion;
    const BodyId support = world.create(block);
    const std::vector<BodyId> stack = add_tower(world, 5, {0, floor_top - crate_size});
    run_seconds(world, 3);
    ASSERT_TRUE(all_asleep(world, stack));

    take_away(world, support);
    run_steps(world, 2);
    for (const BodyId crate : stack) EXPECT_GT(world.velocity(crate).y, 1) << crate.index;
    run_seconds(world, 2);
    EXPECT_NEAR(world.position(stack.front()).y, resting_y,
                tolerances_of(world.backend_name()).rest);
}

BodyId add_sleeping_crate(World& world) {
    add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    run_seconds(world, 1.5);
    EXPECT_TRUE(world.asleep(crate));
    return crate;
}

TEST_P(Sleep, AStackFallsWhenItsSupportIsDestroyed) {
    for (const Motion motion : {Motion::fixed, Motion::kinematic, Motion::dynamic}) {
        expect_stack_to_fall(
            new_world(), [](World& world, BodyId support) { world.destroy(support); }, motion);
    }
}

TEST_P(Sleep, AStackFallsWhenItsSupportIsMoved) {
    for (const Motion motion : {Motion::fixed, Motion::kinematic, Motion::dynamic}) {
        expect_stack_to_fall(
            new_world(),
            [](World& world, BodyId support) {
                world.teleport(support, {200, resting_y});
            },
            motion);
    }
}

TEST_P(Sleep, AStackFallsWhenItsSupportIsDisabled) {
    expect_stack_to_fall(new_world(),
                         [](World& world, BodyId support) { world.set_enabled(support, false); });
}

TEST_P(Sleep, AStackFallsWhenItsSupportIsFilteredOut) {
    expect_stack_to_fall(
        new_world(), [](World& world, BodyId support) { world.set_filter(support, {.mask = 0}); });
}

TEST_P(Sleep, AStackFallsWhenItsSupportBecomesASensor) {
    expect_stack_to_fall(new_world(),
                         [](World& world, BodyId support) { world.set_sensor(support, true); });
}

TEST_P(Sleep, AStackFallsWhenItsSupportLosesItsShape) {
    expect_stack_to_fall(new_world(),
                         [](World& world, BodyId support) { world.set_shape(support, {}); });
}

TEST_P(Sleep, ABodySleepsOnlyAfterHalfASecondAtRest) {
    World world = new_world();
    const BodyId floor = add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    run_seconds(world, 0.4);
    EXPECT_FALSE(world.asleep(crate));
    run_seconds(world, 0.6);
    EXPECT_TRUE(world.asleep(crate));
    EXPECT_EQ(world.velocity(crate), Vec2{});
    EXPECT_FALSE(world.asleep(floor));
    EXPECT_TRUE(world.moved().empty());
}

TEST_P(Sleep, ASlowDriftIsNotRest) {
    World world = weightless_world();
    const BodyId drifting = world.create({.shape = Shape::circle(8), .velocity = {2, 0}});
    const BodyId turning =
        world.create({.shape = Shape::box({32, 32}), .position = {0, 100}, .spin = degrees(10)});
    run_seconds(world, 3);
    EXPECT_NEAR(world.position(drifting).x, 6, tolerance().flight);
    EXPECT_NEAR(world.angle(turning).degrees(), 30, 0.05);
}

TEST_P(Sleep, EveryKindOfPushWakesABody) {
    const std::vector<Edit> pushes{
        [](World& world, BodyId body) { world.wake(body); },
        [](World& world, BodyId body) {
            world.apply_impulse(body, {1, 0});
        },
        [](World& world, BodyId body) {
            world.apply_impulse(body, {1, 0}, {0, 0});
        },
        [](World& world, BodyId body) {
            world.apply_force(body, {1, 0});
        },
        [](World& world, BodyId body) {
            world.apply_force(body, {1, 0}, {0, 0});
        },
        [](World& world, BodyId body) { world.apply_torque(body, 1); },
        [](World& world, BodyId body) {
            world.set_velocity(body, {10, 0});
        },
        [](World& world, BodyId body) { world.set_spin(body, radians(1)); },
        [](World& world, BodyId body) {
            world.teleport(body, {0, 0});
        },
        [](World& world, BodyId body) { world.set_gravity_scale(body, -1); },
        [](World& world, BodyId /*body*/) {
            world.set_gravity({0, -100});
        },
    };
    for (std::size_t push = 0; push < pushes.size(); ++push) {
        World world = new_world();
        const BodyId crate = add_sleeping_crate(world);
        pushes[push](world, crate);
        EXPECT_FALSE(world.asleep(crate)) << "push " << push;
        run_steps(world, 10);
        EXPECT_FALSE(world.asleep(crate)) << "push " << push;
    }
}

TEST_P(Sleep, AHitWakesAWholeStackAndNoOther) {
    World world = new_world();
    add_floor(world);
    const std::vector<BodyId> hit = add_tower(world, 3);
    const std::vector<BodyId> apart = add_tower(world, 3, {500, floor_top});
    run_seconds(world, 2);
    ASSERT_TRUE(all_asleep(world, hit));
    world.create(ball_at({0, floor_top - 3 * crate_size - 20}));
    run_seconds(world, 0.3);
    for (const BodyId crate : hit) EXPECT_FALSE(world.asleep(crate));
    EXPECT_TRUE(all_asleep(world, apart));
}

TEST_P(Sleep, AWallTeleportedIntoASleepingBodyPushesItOut) {
    World world = new_world();
    const BodyId wall = world.create(
        {.motion = Motion::fixed, .shape = Shape::box({100, 200}), .position = {-500, 300}});
    const BodyId crate = add_sleeping_crate(world);
    world.teleport(wall, {-60, 300});
    run_seconds(world, 2);
    EXPECT_NEAR(world.position(crate).x, 6, tolerance().rest);
}

TEST_P(Sleep, ReadingAndRelabellingLeaveABodyAsleep) {
    World world = new_world();
    const BodyId crate = add_sleeping_crate(world);
    EXPECT_EQ(world.contacts(crate).size(), 1U);
    world.set_user(crate, UserData::from_id(1));
    world.detect();
    world.step();
    EXPECT_TRUE(world.asleep(crate));
}

}  // namespace
}  // namespace thud::test
