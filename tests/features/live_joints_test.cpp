#include <algorithm>
#include <cmath>

#include "features/rigs.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(LiveJoints);

float weight_of(const World& world, BodyId body) {
    return world.mass(body) * default_gravity;
}

// Nothing turns the ball about the anchor, so its speed across the rope times its distance stays.
TEST_P(LiveJoints, ReelingInKeepsAngularMomentum) {
    for (const JointKind kind : {JointKind::rope, JointKind::rod}) {
        World world = weightless_world();
        const BodyId ball =
            world.create({.shape = Shape::circle(8), .position = {200, 0}, .velocity = {0, 200}});
        const JointId rope =
            world.create_joint({.kind = kind, .body = ball, .base_anchor = {0, 0}});
        for (int step = 1; step <= 50; ++step) {
            world.set_length(rope, 200 - 2 * static_cast<float>(step));
            world.step();
        }
        run_steps(world, 10);
        EXPECT_NEAR(world.joint_state(rope).length, 100, tolerance().rest);
        EXPECT_NEAR(length(world.velocity(ball)) / 400, 1, 0.03);
    }
}

TEST_P(LiveJoints, ASuddenNewLengthFlingsNothing) {
    for (const JointKind kind : {JointKind::rope, JointKind::rod}) {
        World world = new_world();
        const BodyId ball = world.create(ball_at({0, 200}));
        const JointId rope =
            world.create_joint({.kind = kind, .body = ball, .base_anchor = {0, 0}});
        run_steps(world, 60);
        world.set_length(rope, 100);
        float highest = 200;
        for (int step = 0; step < 60; ++step) {
            world.step();
            highest = std::min(highest, world.position(ball).y);
        }
        EXPECT_NEAR(world.position(ball).y, 100, tolerance().rest);
        EXPECT_GT(highest, 90);
    }
}

TEST_P(LiveJoints, AWinchLiftsAtItsSpeedUnlessTheLoadIsTooGreat) {
    for (const float strength : {3.0F, 0.5F}) {
        World world = new_world();
        const BodyId crate = world.create(crate_at({0, 200}));
        const JointId rope = world.create_joint(JointDef::rope(crate, {0, 200}, {}, {0, 0}));
        run_steps(world, 10);
        world.set_motor(rope, Motor::sliding(-60, strength * weight_of(world, crate)));
        run_seconds(world, 1);
        EXPECT_NEAR(world.position(crate).y, strength > 1 ? 140 : 200, 2) << strength;
    }
}

TEST_P(LiveJoints, NewLimitsASpringAndABreakForceActAtOnce) {
    World world = new_world();
    const BodyId door = world.create({.shape = Shape::box({100, 10}), .position = {50, 0}});
    const JointId hinge = world.create_joint(
        {.body = door, .anchor = {0, 0}, .angle_limits = {degrees(0), degrees(10)}});
    const BodyId lift = world.create(crate_at({300, 0}));
    const JointId slider =
        world.create_joint({.kind = JointKind::slider, .body = lift, .travel_limits = {0, 5}});
    const BodyId bob = world.create(ball_at({600, 100}));
    const JointId spring = world.create_joint(JointDef::spring(bob, {600, 100}, {}, {600, 0}));
    run_seconds(world, 1.5);

    world.set_angle_limits(hinge, {degrees(-100), degrees(40)});
    world.set_travel_limits(slider, {0, 50});
    world.set_spring(spring, 1, 1);
    world.set_length(spring, 50);
    run_seconds(world, 2);
    EXPECT_NEAR(world.joint_state(hinge).angle.degrees(), 40, tolerance().joint_degrees);
    EXPECT_NEAR(world.angle(door).degrees(), 40, tolerance().joint_degrees);
    EXPECT_NEAR(world.joint_state(slider).travel, 50, tolerance().rest);
    EXPECT_NEAR(world.joint_state(spring).length,
                50 + default_gravity / std::pow(degrees(360).radians(), 2.0F), tolerance().rest);
    EXPECT_THAT(world.joints_of(door), testing::ElementsAre(hinge));

    world.set_break_force(slider, weight_of(world, lift) / 2);
    run_steps(world, 3);
    EXPECT_FALSE(world.contains_joint(slider));
}

TEST_P(LiveJoints, SpringsOnHingesSlidersAndRailsGiveByTheirFrequency) {
    World world = new_world();
    const float rate = 3 * degrees(360).radians();
    const BodyId lever = world.create({.shape = Shape::box({100, 10}), .position = {50, 0}});
    const JointId hinge = world.create_joint({.body = lever,
                                              .anchor = {0, 0},
                                              .frequency = 3,
                                              .angle_limits = {degrees(-10), degrees(90)},
                                              .sprung = true});
    const BodyId seat = world.create(crate_at({300, 0}));
    const JointId slider = world.create_joint(
        {.kind = JointKind::slider, .body = seat, .frequency = 3, .sprung = true});
    const BodyId bead = world.create({.shape = Shape::circle(8),
                                      .position = {600, 0},
                                      .velocity = {50, 0},
                                      .spin = degrees(90)});
    const JointId rail = world.create_joint(JointDef::rail(bead, {}, {0, 1}));
    world.set_spring(rail, 3, 0.5F);
    run_seconds(world, 2);

    const float inertia = world.inertia(lever) + world.mass(lever) * 50 * 50;
    EXPECT_NEAR(world.joint_state(hinge).angle.radians() /
                    (weight_of(world, lever) * 50 / (inertia * rate * rate)),
                1, 0.05);
    EXPECT_NEAR(world.joint_state(slider).travel, default_gravity / (rate * rate), 0.1F);
    EXPECT_THAT(world.position(bead), is_near({600, default_gravity / (rate * rate)}, 0.1F));
    EXPECT_NEAR(world.spin(bead).degrees(), 90, 0.1F);

    world.set_spring(rail, 0, 0);
    run_steps(world, 30);
    EXPECT_GT(world.position(bead).y, 100);
}

TEST_P(LiveJoints, AGearKeepsItsRatioAgainstABrake) {
    for (const float ratio : {-0.25F, 3.0F}) {
        World world = new_world();
        const BodyId pinion = world.create({.shape = Shape::circle(15)});
        const BodyId wheel =
            world.create({.shape = Shape::circle(15 / std::abs(ratio)), .position = {100, 0}});
        world.create_joint({.body = pinion, .motor = Motor::turning(degrees(50), 1e9F)});
        const float brake = 20 * world.inertia(wheel);
        world.create_joint({.body = wheel, .motor = Motor::turning({}, brake)});
        const JointId gear = world.create_joint(JointDef::gear(wheel, pinion, ratio));
        run_seconds(world, 1);
        EXPECT_NEAR(world.spin(wheel).degrees(), 50 * ratio, 0.5F);
        EXPECT_NEAR(world.angle(wheel).degrees(), ratio * world.angle(pinion).degrees(), 1);
        EXPECT_NEAR(std::abs(world.joint_state(gear).torque) / brake, 1, 0.05);
    }
}

TEST_P(LiveJoints, APulleyIsAtwoodsMachineAndCanGoSlack) {
    for (const float ratio : {1.0F, 2.0F}) {
        World world = new_world();
        const BodyId load = world.create({.shape = Shape::box({20, 20}), .position = {100, 300}});
        const BodyId weight =
            world.create({.shape = Shape::box({20, 20}), .position = {0, 300}, .density = 3});
        JointDef def = JointDef::pulley(load, {100, 0}, weight, {0, 0});
        def.ratio = ratio;
        const JointId pulley = world.create_joint(def);
        run_steps(world, 30);
        const float rise = default_gravity * (3 * ratio - 1) / (3 * ratio * ratio + 1);
        EXPECT_NEAR(world.velocity(load).y, -rise / 2, tolerance().speed);
        EXPECT_NEAR(world.velocity(weight).y, ratio * rise / 2, tolerance().speed);
        EXPECT_NEAR(world.joint_state(pulley).length, 300 + 300 * ratio, tolerance().rest);
        EXPECT_NEAR(
            world.joint_state(pulley).force.y / (world.mass(load) * (default_gravity + rise)), -1,
            0.02);

        world.set_length(pulley, 2000);
        run_steps(world, 2);
        const float before = world.velocity(load).y;
        run_steps(world, 6);
        EXPECT_NEAR(world.velocity(load).y - before, default_gravity / 10, tolerance().speed);
    }
}

TEST_P(LiveJoints, ABalancedPulleyFallsAsleepAndWakesAsOne) {
    World world = new_world();
    add_floor(world);
    const BodyId light = world.create(crate_at({100, 200}));
    const BodyId heavy = world.create({.shape = Shape::box({64, 32}), .position = {0, resting_y}});
    world.create_joint(JointDef::pulley(light, {100, 0}, heavy, {0, 0}));
    run_seconds(world, 2);
    EXPECT_TRUE(world.asleep(light));
    world.set_gravity_scale(heavy, 0.1F);
    run_steps(world, 30);
    EXPECT_GT(world.position(light).y, 210);
}

TEST_P(LiveJoints, ATargetIsReachedByAStrongJointAndNotByAWeakOne) {
    World world = new_world();
    const BodyId strong = world.create({.shape = Shape::box({32, 32}).moved({10, 0})});
    const BodyId weak = world.create(crate_at({300, 0}));
    const float weight = weight_of(world, weak);
    const JointId hand =
        world.create_joint(JointDef::target(strong, {}, 20 * weight, 500 * weight));
    world.create_joint(JointDef::target(weak, {}, weight / 4, 0));
    world.set_target(hand, {80, -40}, degrees(120));
    run_seconds(world, 1);
    EXPECT_THAT(world.position(strong), is_near({80, -40}, tolerance().rest));
    EXPECT_NEAR(world.angle(strong).degrees(), 120, 0.5F);
    EXPECT_NEAR(world.velocity(weak).y, 0.75F * default_gravity, tolerance().speed);
}

TEST_P(LiveJoints, BadEditsAreRefusedAndChangeNothing) {
    World world = new_world();
    const BodyId crate = world.create(crate_at({0, 100}));
    const JointId weld = world.create_joint(JointDef::weld(crate, {}));
    const JointId rod = world.create_joint(JointDef::rod(crate, {0, 100}, {}, {0, 0}));
    const std::uint64_t before = world.state_hash();
    EXPECT_ERROR(world.set_length(weld, 5), "weld", "length");
    EXPECT_ERROR(world.set_length(rod, -5), "length", "-5");
    EXPECT_ERROR(world.set_angle_limits(rod, {}), "rod", "angle_limits");
    EXPECT_ERROR(world.set_travel_limits(weld, {0, 1}), "weld", "travel_limits");
    EXPECT_ERROR(world.set_spring(rod, 2, 1), "rod", "spring");
    EXPECT_ERROR(world.set_break_force(rod, 0), "break_force");
    EXPECT_ERROR(world.set_target(weld, {}, {}), "weld", "target");
    EXPECT_ERROR(world.create_joint(JointDef::gear(crate, {}, 0)), "ratio");
    EXPECT_ERROR(world.create_joint({.kind = JointKind::weld, .body = crate, .sprung = true}),
                 "weld", "spring");
    EXPECT_EQ(world.state_hash(), before);
}

TEST_P(LiveJoints, APulleyThrowsNothingWhenItsRopeIsShortOrASideReachesItsWheel) {
    for (const bool shortened : {true, false}) {
        World world = new_world();
        const BodyId load = world.create({.shape = Shape::box({20, 20}), .position = {100, 300}});
        const BodyId weight = world.create({.shape = Shape::box({20, 20}),
                                            .position = {0, 300},
                                            .density = shortened ? 1.0F : 3.0F});
        const JointId pulley = world.create_joint(JointDef::pulley(load, {100, 0}, weight, {0, 0}));
        if (shortened) world.set_length(pulley, 400);
        run_steps(world, shortened ? 1 : 70);
        const float rest = shortened ? 200 : 600;
        for (int step = 0; step < 150; ++step) {
            world.step();
            ASSERT_GT(world.position(weight).y, rest - 30) << shortened << ", step " << step;
        }
        EXPECT_NEAR(world.position(weight).y, rest, 10) << shortened;
    }
}

}  // namespace
}  // namespace thud::test
