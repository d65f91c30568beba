// Each kind of joint against what mechanics says it should do.

#include <algorithm>
#include <cmath>

#include "joints/rigs.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(JointKinds);

TEST_P(JointKinds, ABobOnARodOrRopeHasAPendulumsPeriodAndKeepsItsSwing) {
    for (const JointKind kind : {JointKind::rod, JointKind::rope}) {
        World world = new_world();
        const float swing = 0.3F;
        const BodyId bob = world.create(ball_at(Vec2{std::sin(swing), std::cos(swing)} * 200));
        const JointId joint = world.create_joint(hanger(kind, bob, {}));

        const float period = 2 * pi * std::sqrt(200 / default_gravity) * (1 + swing * swing / 16);
        EXPECT_NEAR(period_of(rising_times(world, 600, [&] { return world.position(bob).x; })),
                    period, 0.002F * period);
        float widest = 0;
        for (int step = 0; step < 180; ++step) {
            world.step();
            widest = std::max(widest, world.position(bob).x);
            ASSERT_NEAR(world.joint_state(joint).length, 200, tolerance().rest);
        }
        EXPECT_NEAR(widest, 200 * std::sin(swing), 1);
    }
}

TEST_P(JointKinds, APlankOnAHingeHasACompoundPendulumsPeriod) {
    World world = new_world();
    const float swing = 0.2F;
    BodyDef def = plank_at(Vec2{std::sin(swing), std::cos(swing)} * 50);
    def.angle = radians(pi / 2 - swing);
    const BodyId plank = world.create(def);
    const JointId hinge = world.create_joint(JointDef::hinge(plank, {}, {0, 0}));

    const float spread = (100 * 100 + 10 * 10) / 12.0F + 50 * 50;
    const float period =
        2 * pi * std::sqrt(spread / (default_gravity * 50)) * (1 + swing * swing / 16);
    EXPECT_NEAR(period_of(rising_times(world, 600, [&] { return world.position(plank).x; })),
                period, 0.002F * period);
    EXPECT_THAT(world.joint_state(hinge).anchor, is_near({0, 0}, 0.05F));
}

TEST_P(JointKinds, ARodPushesWhereARopeGoesSlack) {
    World world = new_world();
    const BodyId propped = world.create(ball_at({0, -100}));
    const BodyId tied = world.create(ball_at({500, -50}));
    world.create_joint(JointDef::rod(propped, {0, -100}, {}, {0, 0}));
    JointDef def = JointDef::rope(tied, {500, -50}, {}, {500, 0});
    def.length = 100;
    const JointId rope = world.create_joint(def);
    const BodyId loose = world.create(ball_at({900, -50}));

    run_steps(world, 30);
    EXPECT_NEAR(world.position(propped).y, -100, tolerance().rest);
    EXPECT_NEAR(world.position(tied).y, world.position(loose).y, 1);
    EXPECT_EQ(world.joint_state(rope).force, Vec2{});
    run_steps(world, 90);
    EXPECT_THAT(world.position(tied), is_near({500, 100}, tolerance().rest));
}

TEST_P(JointKinds, ASpringBouncesAtItsFrequencyHoweverFarItIsStretched) {
    for (const float stretch : {5.0F, 80.0F}) {
        World world = weightless_world();
        const BodyId light = world.create(ball_at({0, 0}));
        const BodyId heavy = world.create(crate_at({200 + stretch, 0}));
        const JointId spring = world.create_joint({.kind = JointKind::spring,
                                                   .body = light,
                                                   .base = heavy,
                                                   .length = 200,
                                                   .frequency = 1.5F,
                                                   .damping_ratio = 0});
        const auto excess = [&] { return world.joint_state(spring).length - 200; };
        EXPECT_NEAR(1 / period_of(rising_times(world, 240, excess)), 1.5F, 0.005F);
    }
}

TEST_P(JointKinds, ASpringDiesAwayByItsDampingRatioAndSagsByItsFrequency) {
    World world = new_world();
    const BodyId ball = world.create(ball_at({0, 100}));
    JointDef def = JointDef::spring(ball, {0, 100}, {}, {0, 0});
    def.frequency = 1;
    def.damping_ratio = 0.2F;
    world.create_joint(def);

    const float sag = default_gravity / (4 * pi * pi);
    float lowest = 0;
    for (int step = 0; step < 60; ++step) {
        world.step();
        lowest = std::max(lowest, world.position(ball).y);
    }
    const float overshoot = std::exp(-pi * 0.2F / std::sqrt(1 - 0.2F * 0.2F));
    EXPECT_NEAR(lowest, 100 + sag * (1 + overshoot), 0.2F);
    run_seconds(world, 6);
    EXPECT_NEAR(world.position(ball).y, 100 + sag, 0.3F);
}

TEST_P(JointKinds, AMotorSpeedsUpByItsTorqueAndThenHoldsItsSpin) {
    World world = weightless_world();
    const BodyId plank = world.create(plank_at({50, 0}));
    const float inertia = world.mass(plank) * ((100 * 100 + 10 * 10) / 12.0F + 50 * 50);
    JointDef def = JointDef::hinge(plank, {}, {0, 0});
    def.motor = Motor::turning(radians(3), 2 * inertia);
    const JointId hinge = world.create_joint(def);

    run_seconds(world, 1);
    EXPECT_NEAR(world.spin(plank).radians(), 2, 0.02F);
    EXPECT_NEAR(world.joint_state(hinge).torque / inertia, 2, 0.02F);
    EXPECT_NEAR(world.joint_state(hinge).angle.radians(), 1, 0.02F);
    run_seconds(world, 1);
    EXPECT_NEAR(world.spin(plank).radians(), 3, 0.01F);

    world.set_motor(hinge, Motor::turning({}, std::numeric_limits<float>::max()));
    run_steps(world, 20);
    EXPECT_NEAR(world.spin(plank).radians(), 0, 0.01F);
}

TEST_P(JointKinds, ABrakeHoldsOnlyWhatItIsStrongEnoughFor) {
    for (const float strength : {0.9F, 1.1F}) {
        World world = new_world({.sleep = false});
        const BodyId plank = world.create(plank_at({50, 0}));
        JointDef def = JointDef::hinge(plank, {}, {0, 0});
        def.motor = Motor::turning({}, strength * weight(world, plank) * 50);
        const JointId hinge = world.create_joint(def);
        run_seconds(world, 1);
        const float droop = world.joint_state(hinge).angle.degrees();
        EXPECT_TRUE(strength < 1 ? droop > 20 : std::abs(droop) < 0.2F) << droop;
    }
}

TEST_P(JointKinds, AHingeStopsAtItsLimitsEvenBeyondHalfATurn) {
    World world = weightless_world();
    const BodyId plank = world.create(plank_at({50, 0}));
    JointDef def = JointDef::hinge(plank, {}, {0, 0});
    def.angle_limits = {degrees(-20), degrees(270)};
    const JointId hinge = world.create_joint(def);
    for (const float limit : {270.0F, -20.0F}) {
        world.set_motor(hinge, Motor::turning(degrees(std::copysign(200, limit)), 1e8F));
        run_seconds(world, 3);
        EXPECT_NEAR(world.joint_state(hinge).angle.degrees(), limit, tolerance().joint_degrees);
    }
}

TEST_P(JointKinds, ASmallBobOnALongArmStopsAtItsLimit) {
    World world = new_world();
    const BodyId bob = world.create(ball_at({100, 0}));
    JointDef def = JointDef::hinge(bob, {}, {0, 0});
    def.angle_limits = {degrees(0), degrees(45)};
    const JointId hinge = world.create_joint(def);
    run_seconds(world, 4);
    EXPECT_NEAR(world.joint_state(hinge).angle.degrees(), 45, tolerance().joint_degrees);
}

TEST_P(JointKinds, ASliderRunsDownItsLineToItsLimitWithoutTurning) {
    World world = new_world();
    const BodyId crate = world.create(crate_at({0, 0}));
    JointDef def = JointDef::slider(crate, {}, {4, 3});
    def.anchor = Vec2{16, 16};
    def.travel_limits = {-10, 400};
    const JointId slider = world.create_joint(def);

    run_seconds(world, 1);
    const float travel = world.joint_state(slider).travel;
    EXPECT_NEAR(travel, 0.6F * default_gravity / 2, 2);
    EXPECT_THAT(world.position(crate), is_near(Vec2{0.8F, 0.6F} * travel, 0.1F));
    run_seconds(world, 2);
    EXPECT_THAT(world.position(crate), is_near({320, 240}, tolerance().rest));
    EXPECT_NEAR(world.angle(crate).degrees(), 0, 0.1F);
}

TEST_P(JointKinds, ASlidersMotorLiftsAtItsSpeedOrFallsShortByItsForce) {
    World world = new_world();
    const BodyId lift = world.create(crate_at({0, 0}));
    const JointId slider = world.create_joint(JointDef::slider(lift, {}, {0, -1}));
    for (const float speed : {60.0F, -25.0F, 0.0F}) {
        world.set_motor(slider, Motor::sliding(speed, 2 * weight(world, lift)));
        run_steps(world, 20);
        EXPECT_THAT(world.velocity(lift), is_near({0, -speed}, 0.05F));
    }
    world.set_motor(slider, Motor::sliding(60, 0.75F * weight(world, lift)));
    run_seconds(world, 1);
    EXPECT_NEAR(world.velocity(lift).y, 0.25F * default_gravity, 0.5F);
}

TEST_P(JointKinds, AWeldCarriesABeamAndReportsItsLoad) {
    World world = new_world();
    const BodyId beam = world.create(plank_at({50, 0}));
    JointDef def = JointDef::weld(beam, {});
    def.anchor = Vec2{0, 0};
    const JointId weld = world.create_joint(def);
    run_seconds(world, 2);
    EXPECT_THAT(world.position(beam), is_near({50, 0}, 0.1F));
    EXPECT_NEAR(world.joint_state(weld).torque / weight(world, beam), -50, 0.5F);
}

// Each engine wraps a body's angle in its own way, and the two bodies' at different times.
TEST_P(JointKinds, WeldedBodiesSpinAsOneForManyTurns) {
    World world = weightless_world();
    BodyDef tilted = crate_at({40, 0});
    tilted.angle = degrees(170);
    const BodyId first = world.create(crate_at({-40, 0}));
    const BodyId second = world.create(tilted);
    const JointId weld = world.create_joint(JointDef::weld(first, second));
    const float inertia = 2 * world.mass(first) * (32 * 32 / 6.0F + 40 * 40);
    world.apply_torque(first, 6 * inertia * 60);
    for (int step = 0; step < 480; ++step) {
        world.step();
        ASSERT_NEAR(world.joint_state(weld).angle.degrees(), 0, 1) << step;
        if (step == 10) {
            EXPECT_NEAR(world.spin(second).radians(), 6, 0.1F);
        }
    }
    EXPECT_NEAR(length(world.position(second) - world.position(first)), 80, tolerance().rest);
}

TEST_P(JointKinds, ACarSagsOnItsWheelsAndDrivesAtTheirRimSpeed) {
    World world = new_world();
    add_floor(world);
    const BodyId chassis =
        world.create({.shape = Shape::box({120, 24}), .position = {0, floor_top - 36}});
    std::vector<JointId> axles;
    for (const float x : {-45.0F, 45.0F}) {
        axles.push_back(world.create_joint(
            JointDef::wheel(world.create(ball_at({x, floor_top - 16}, 16)), chassis)));
    }
    run_seconds(world, 2);
    const float sag = default_gravity / (4 * pi * 4 * pi) / 2;
    EXPECT_NEAR(world.joint_state(axles[0]).travel, -sag, 0.1F);

    for (const JointId axle : axles) {
        world.set_motor(axle, Motor::turning(radians(15), 4 * weight(world, chassis)));
    }
    run_seconds(world, 3);
    EXPECT_THAT(world.velocity(chassis), is_near({15 * 16, 0}, 2 * tolerance().speed));
    EXPECT_NEAR(world.angle(chassis).degrees(), 0, 0.5F);
}

TEST_P(JointKinds, ABridgeOfThirtyLinksHoldsACrate) {
    World world = new_world();
    constexpr int links = 30;
    constexpr float link_length = 20;
    // An arc whose ends tilt by half a radian, since nothing can hang dead straight.
    std::vector<JointId> joints;
    BodyId previous;
    Vec2 end{};
    for (int link = 0; link < links; ++link) {
        const Angle tilt = radians(0.5 - link / (links - 1.0));
        const Vec2 along = rotate(tilt.rotation(), {link_length, 0});
        const BodyId plank = world.create({.shape = Shape::box({link_length, 6}),
                                           .position = end + along / 2,
                                           .angle = tilt,
                                           .linear_damping = 0.5F});
        joints.push_back(world.create_joint(JointDef::hinge(plank, previous, end)));
        previous = plank;
        end += along;
    }
    joints.push_back(world.create_joint(JointDef::hinge(previous, {}, end)));
    const BodyId crate = world.create(crate_at({end.x / 2, 0}));

    run_seconds(world, 12);
    // Pulled into a perfect V, the bridge would dip 89 px.
    EXPECT_THAT(world.position(crate), is_near({end.x / 2, 66}, 10));
    EXPECT_THAT(world.velocity(crate), is_near({}, 2));
    float widest_gap = 0;
    for (const JointId joint : joints) {
        widest_gap = std::max(widest_gap, world.joint_state(joint).length);
    }
    EXPECT_LT(widest_gap, tolerance().rest);
    const Vec2 carried =
        world.joint_state(joints.front()).force + world.joint_state(joints.back()).force;
    EXPECT_THAT(carried / (links * weight(world, previous) + weight(world, crate)),
                is_near({0, -1}, 0.03F));
}

}  // namespace
}  // namespace thud::test
