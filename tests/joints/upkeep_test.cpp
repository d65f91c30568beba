// Joints through a world's life: loads, breaking, sleep, edits and errors.

#include <cmath>
#include <random>

#include "joints/rigs.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(JointUpkeep);

BodyDef post_at(Vec2 position, Motion motion = Motion::fixed) {
    return {.motion = motion, .shape = Shape::circle(4), .position = position};
}

TEST_P(JointUpkeep, EveryKindCarriesItsBodysWeightAndLetsItSleep) {
    for (const JointKind kind : every_joint_kind) {
        SCOPED_TRACE(static_cast<int>(kind));
        World world = new_world();
        const BodyId crate = world.create(crate_at({0, 100}));
        const JointId joint = world.create_joint(hanger(kind, crate, {}));
        EXPECT_EQ(world.joint_state(joint).force, Vec2{});
        run_seconds(world, 3);
        EXPECT_TRUE(world.asleep(crate));
        EXPECT_THAT(world.joint_state(joint).force / weight(world, crate), is_near({0, -1}, 0.01F));

        EXPECT_TRUE(world.destroy_joint(joint));
        EXPECT_FALSE(world.destroy_joint(joint));
        run_seconds(world, 0.5);
        EXPECT_GT(world.position(crate).y, 200);
    }
}

TEST_P(JointUpkeep, EveryKindBreaksOnceItsLoadPassesItsBreakForce) {
    for (const JointKind kind : every_joint_kind) {
        SCOPED_TRACE(static_cast<int>(kind));
        World world = new_world();
        const BodyId crate = world.create(crate_at({0, 100}));
        JointDef def = hanger(kind, crate, {});
        def.break_force = 2 * weight(world, crate);
        def.damping_ratio = 1;
        def.user = UserData::from_id(7);
        const JointId joint = world.create_joint(def);

        float pull = 0;
        while (world.broken_joints().empty() && pull < 3) {
            pull += 0.01F;
            world.apply_force(crate, {0, pull * weight(world, crate)});
            world.step();
        }
        EXPECT_NEAR(pull, 1, 0.03F);
        ASSERT_EQ(world.broken_joints().size(), 1U);
        const JointBreak& broken = world.broken_joints()[0];
        EXPECT_EQ(broken.joint, joint);
        EXPECT_EQ(broken.body, crate);
        EXPECT_EQ(broken.user.id(), 7U);
        EXPECT_LT(broken.force.y, -def.break_force);
        EXPECT_FALSE(world.contains_joint(joint));
        world.step();
        EXPECT_TRUE(world.broken_joints().empty());
    }
}

TEST_P(JointUpkeep, AWeldBreaksByTorque) {
    for (const float lever : {40.0F, 70.0F}) {
        World world = new_world();
        const BodyId beam = world.create(plank_at({50, 0}));
        const JointId weld = world.create_joint({.kind = JointKind::weld,
                                                 .body = beam,
                                                 .anchor = Vec2{0, 0},
                                                 .break_torque = lever * weight(world, beam)});
        run_seconds(world, 1);
        EXPECT_EQ(world.contains_joint(weld), lever > 50);
    }
}

TEST_P(JointUpkeep, DestroyingABodyDestroysItsJointsAndWakesWhatHungFromIt) {
    World world = new_world();
    const BodyId post = world.create(post_at({0, 0}));
    const BodyId upper = world.create(crate_at({0, 100}));
    const BodyId lower = world.create(crate_at({0, 200}));
    const JointId top = world.create_joint(hanger(JointKind::rod, upper, post));
    const JointId bottom = world.create_joint(JointDef::weld(lower, upper));
    run_seconds(world, 2);
    ASSERT_TRUE(world.asleep(lower));

    world.destroy(post);
    EXPECT_THAT(world.joints(), testing::ElementsAre(bottom));
    EXPECT_ERROR(world.joint_state(top), "stale");
    EXPECT_EQ(world.create(post_at({900, 0})).index, post.index);
    run_seconds(world, 0.5);
    EXPECT_GT(world.position(lower).y, 300);
    world.destroy(lower);
    EXPECT_TRUE(world.joints().empty());
}

TEST_P(JointUpkeep, JoinedBodiesCollideOnlyIfAsked) {
    World world = new_world();
    const BodyId floor = add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    JointDef def = JointDef::slider(crate, floor, {0, 1});
    def.travel_limits = {0, 10};
    def.collide = true;
    world.create_joint(def);
    EXPECT_EQ(count_begins(run_seconds(world, 1)), 1);
    EXPECT_NEAR(world.position(crate).y, resting_y, tolerance().rest);

    def.collide = false;
    const JointId second = world.create_joint(def);
    EXPECT_EQ(count_ends(run_seconds(world, 2)), 1);
    EXPECT_NEAR(world.position(crate).y, resting_y + 10, tolerance().rest);

    world.destroy_joint(second);
    EXPECT_EQ(count_begins(run_seconds(world, 2)), 1);
    EXPECT_NEAR(world.position(crate).y, resting_y, tolerance().rest);
}

TEST_P(JointUpkeep, AKinematicBaseWakesAndCarriesItsBodyRoundAndRound) {
    for (const bool sensor : {false, true}) {
        World world = new_world();
        const BodyId hub = world.create(post_at({0, 0}, Motion::kinematic));
        world.set_sensor(hub, sensor);
        const BodyId crate = world.create(crate_at({100, 0}));
        world.create_joint(JointDef::weld(crate, hub));
        run_seconds(world, 2);
        ASSERT_TRUE(world.asleep(crate));

        world.set_velocity(hub, {30, 0});
        world.set_spin(hub, degrees(90));
        run_seconds(world, 5);
        EXPECT_THAT(world.position(crate), is_near({150, 100}, tolerance().rest));
        EXPECT_NEAR(world.angle(crate).degrees(), 90, 0.5F);
    }
}

TEST_P(JointUpkeep, ATeleportedBaseDrawsItsSleepingBodyAfterIt) {
    World world = new_world();
    const BodyId post = world.create(post_at({0, 0}));
    const BodyId crate = world.create(crate_at({0, 100}));
    world.create_joint(JointDef::weld(crate, post));
    run_seconds(world, 2);
    world.teleport(post, {300, 0});
    run_seconds(world, 2);
    EXPECT_THAT(world.position(crate), is_near({300, 100}, tolerance().rest));
}

TEST_P(JointUpkeep, ASlowMotorNeverSleeps) {
    World world = weightless_world();
    const BodyId hand = world.create(ball_at({0, 0}));
    world.create_joint({.body = hand, .motor = Motor::turning(degrees(0.1), 1e6F)});
    run_seconds(world, 10);
    EXPECT_NEAR(world.angle(hand).degrees(), 1, 0.01F);
}

TEST_P(JointUpkeep, AJointOutlastsEveryEditOfItsBodies) {
    World world = new_world();
    const BodyId post = world.create(post_at({0, 0}));
    const BodyId beam = world.create(plank_at({50, 0}));
    world.set_motion(beam, Motion::kinematic);
    const JointId weld = world.create_joint(JointDef::weld(beam, post));
    const auto expect_held = [&](const char* after) {
        run_steps(world, 20);
        EXPECT_THAT(world.position(beam), is_near({50, 0}, 0.1F)) << after;
        const Vec2 force = world.joint_state(weld).force;
        EXPECT_THAT(force / weight(world, beam), is_near({0, -1}, 0.02F)) << after;
    };
    world.set_motion(beam, Motion::dynamic);
    expect_held("motion");
    world.set_shape(beam, Shape::capsule({20, 0}, {60, 30}, 5));
    expect_held("a new centre of mass");
    world.set_density(beam, 50);
    expect_held("density");
    world.set_fixed_rotation(beam, true);
    expect_held("fixed rotation");
    world.set_sensor(post, true);
    world.set_sensor(beam, true);
    expect_held("sensors");

    world.set_enabled(post, false);
    run_steps(world, 10);
    EXPECT_GT(world.position(beam).y, 10);
    world.set_enabled(post, true);
    run_seconds(world, 1);
    expect_held("enabling");
}

TEST_P(JointUpkeep, ADefinitionMakesTheSameJointAgain) {
    for (const JointKind kind : every_joint_kind) {
        SCOPED_TRACE(static_cast<int>(kind));
        World world = weightless_world();
        const BodyId base = world.create(crate_at({0, 0}));
        const BodyId body = world.create(crate_at({10, 100}));
        JointDef def = hanger(kind, body, base, {5, 5});
        if (kind == JointKind::hinge) def.angle_limits = {degrees(-100), degrees(200)};
        const JointId first = world.create_joint(def);
        world.set_spin(base, degrees(200));
        world.set_velocity(body, {40, 10});
        run_steps(world, 20);
        const JointId second = world.create_joint(world.joint_definition(first));

        world.teleport(body, {-70, 20}, degrees(33));
        const JointState expected = world.joint_state(first);
        const JointState copy = world.joint_state(second);
        EXPECT_THAT(copy.anchor, is_near(expected.anchor, 0.001F));
        EXPECT_THAT(copy.base_anchor, is_near(expected.base_anchor, 0.001F));
        EXPECT_NEAR(copy.travel, expected.travel, 0.001F);
        EXPECT_NEAR(copy.angle.degrees(), expected.angle.degrees(), 0.001F);
        EXPECT_EQ(world.joint_definition(second).length, world.joint_definition(first).length);
    }
}

TEST_P(JointUpkeep, BadDefinitionsAreRefusedByName) {
    World world = new_world();
    const BodyId body = world.create(crate_at({0, 0}));
    const BodyId gone = world.create(crate_at({100, 0}));
    world.destroy(gone);
    const float nan = std::nanf("");
    const auto create = [&](const JointDef& def) { return world.create_joint(def); };

    EXPECT_ERROR(create(JointDef::weld(body, body)), "itself");
    EXPECT_ERROR(create(JointDef::weld(body, gone)), "stale");
    EXPECT_ERROR(create(JointDef::weld({}, body)), "null");
    EXPECT_ERROR(create(JointDef::hinge(body, {}, {nan, 0})), "anchor", "NaN");
    EXPECT_ERROR(create(JointDef::rod(body, {}, {}, {})), "length", "hinge");
    EXPECT_ERROR(create(JointDef::slider(body, {}, {})), "axis");
    EXPECT_ERROR(create({.kind = JointKind::rope, .body = body}), "base_anchor");
    EXPECT_ERROR(create({.kind = JointKind::rope, .body = body, .length = -1}), "length", "-1");
    EXPECT_ERROR(create({.body = body, .length = 5}), "hinge", "length");
    EXPECT_ERROR(create({.body = body, .frequency = 0}), "frequency");
    EXPECT_ERROR(create({.body = body, .damping_ratio = nan}), "damping_ratio");
    EXPECT_ERROR(create({.body = body, .angle_limits = {{degrees(9), degrees(8)}}}), "limits", "8");
    EXPECT_ERROR(create({.body = body, .angle_limits = {{{}, degrees(360)}}}), "limits", "350");
    EXPECT_ERROR(create({.body = body, .travel_limits = {{0, 1}}}), "hinge", "travel_limits");
    EXPECT_ERROR(create({.body = body, .motor = Motor::sliding(1, 1)}), "slider");
    EXPECT_ERROR(create({.body = body, .motor = {.spin = degrees(9)}}), "max_torque");
    EXPECT_ERROR(create({.body = body, .break_force = 0}), "break_force");
    EXPECT_TRUE(world.joints().empty());

    EXPECT_ERROR(world.set_motor(create(JointDef::weld(body, {})), {}), "motor");
    const JointId hinge = create({.body = body});
    EXPECT_ERROR(world.set_motor(hinge, Motor::turning(degrees(9), -1)), "max_torque", "-1");
    EXPECT_EQ(world.joint_definition(hinge).motor, Motor{});
    EXPECT_ERROR(world.joint_definition({}), "null");
}

/// Joins, edits and destroys at random, heedless of whether the joints can all be satisfied.
class JointMeddler {
public:
    JointMeddler(World& world, unsigned seed) : world_(world), random_(seed) {}

    void meddle() {
        if (world_.body_count() < 8) world_.create(ball_at(point(), between(2, 20)));
        const BodyId body = pick(world_.bodies());
        switch (random_() % 14) {
            case 0:
                world_.destroy(body);
                break;
            case 1:
                world_.set_motion(body, static_cast<Motion>(random_() % 3));
                break;
            case 2:
                world_.set_enabled(body, random_() % 4 != 0);
                break;
            case 3:
                world_.set_sensor(body, coin());
                break;
            case 4:
                world_.set_fixed_rotation(body, coin());
                break;
            case 5:
                world_.teleport(body, point(), degrees(between(-180, 180)));
                break;
            case 6:
                world_.set_shape(body, Shape::capsule(point() / 8, {30, 0}, 4));
                break;
            case 7:
                world_.set_density(body, std::pow(10.0F, between(-2, 2)));
                break;
            case 8:
                if (world_.motion(body) != Motion::fixed) world_.set_velocity(body, point());
                break;
            case 9:
                if (!world_.joints().empty()) world_.destroy_joint(pick(world_.joints()));
                break;
            default:
                join(body, pick(world_.bodies()));
        }
    }

    /// Joints that fight fling bodies about, and a very fast body makes an engine's steps slow.
    void step_and_stop_runaways() {
        world_.step();
        for (const BodyId body : world_.bodies()) {
            const float spin = std::abs(world_.spin(body).radians());
            if (length(world_.velocity(body)) < 5000 && spin < 100) continue;
            world_.set_velocity(body, {});
            world_.set_spin(body, {});
        }
    }

private:
    bool coin() { return random_() % 2 == 0; }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(random_() % 1001) / 1000;
    }
    Vec2 point() { return {between(-200, 200), between(-200, 200)}; }
    template <class Items>
    typename Items::value_type pick(const Items& items) {
        return items[random_() % items.size()];
    }

    void join(BodyId body, BodyId base) {
        JointDef def{.kind = pick(every_joint_kind),
                     .body = body,
                     .base = base == body ? BodyId{} : base,
                     .axis = point() + Vec2{0.1F, 0},
                     .frequency = between(0.1F, 5),
                     .damping_ratio = between(0, 2),
                     .collide = coin()};
        if (has_length(def.kind)) {
            def.base_anchor = coin() ? point() : world_.position(body);
            def.length = between(1, 200);
        }
        const float reach = coin() ? 0 : between(0, 175);
        if (def.kind == JointKind::hinge) def.angle_limits = {degrees(-reach), degrees(reach)};
        if (has_axis(def.kind) && coin()) def.travel_limits = {-reach, reach};
        if (def.kind == JointKind::slider && coin()) def.motor = Motor::sliding(50, 1e6F);
        if (def.kind == JointKind::wheel && coin()) def.motor = Motor::turning(radians(5), 1e8F);
        if (coin()) def.break_force = 1e7F;
        world_.create_joint(def);
    }

    World& world_;
    std::mt19937 random_;
};

TEST_P(JointUpkeep, RandomEditsLeaveJointsSoundAndRepeatExactly) {
    const auto play = [](unsigned seed) {
        World world = new_world();
        JointMeddler meddler(world, seed);
        std::vector<Vec2> anchors;
        for (int round = 0; round < 200; ++round) {
            meddler.meddle();
            const int steps = round % 50 == 49 ? 60 : round % 3;
            for (int step = 0; step < steps; ++step) meddler.step_and_stop_runaways();
            for (const JointId joint : world.joints()) {
                const JointState state = world.joint_state(joint);
                EXPECT_TRUE(world.contains(state.body) &&
                            (!state.base || world.contains(state.base)));
                EXPECT_TRUE(std::isfinite(length(state.force) + state.torque)) << round;
                anchors.push_back(state.anchor);
            }
        }
        return anchors;
    };
    for (unsigned seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        const std::vector<Vec2> anchors = play(seed);
        EXPECT_GT(anchors.size(), 200U);
        EXPECT_TRUE(anchors == play(seed));
    }
}

}  // namespace
}  // namespace thud::test
