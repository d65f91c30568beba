// Hinges in vector lanes, against the same hinges solved one by one.

#include <hwy/targets.h>

#include "engine/engine.hpp"
#include "native/mixed_pile.hpp"
#include "native/rigs.hpp"

namespace thud::test {
namespace {

struct Swing {
    std::vector<MovedBody> moved;
    JointLoad load;
};

/// A random tree of bodies hangs from the ground, and swings for a third of a second.
Swing swing_of_tree(SeededChoices choose, bool singly) {
    NothingCollides rules;
    native::Engine engine{{.gravity = {0, 980}, .sleep = false}, 12, rules};
    if (singly) engine.solve_joints_singly();
    std::vector<Vec2> places;
    for (BodyIndex body = 0, count = 1 + static_cast<BodyIndex>(choose.below(8)); body < count;
         ++body) {
        JointSpec hinge{.a = body == 0 ? ground_body : static_cast<BodyIndex>(choose.below(body)),
                        .b = body};
        hinge.frame_a.position = choose.point(20);
        hinge.frame_b.position = choose.point(20);
        hinge.limited = choose.one_in(2);
        hinge.min = choose.between(-0.5F, 0);
        hinge.max = choose.between(0, 0.5F);
        if (choose.one_in(2)) hinge.drive = {choose.between(-3, 3), choose.between(0, 1e5F)};
        const Vec2 base = body == 0 ? Vec2{} : places[hinge.a];
        places.push_back(base + hinge.frame_a.position - hinge.frame_b.position);
        const float mass = choose.between(1, 4);
        engine.add_body(body, Motion::dynamic, {.pose = {places.back()}},
                        {.mass = {mass, {}, mass * choose.between(50, 300)}});
        engine.add_joint(body, hinge);
    }
    StepReport report;
    for (int step = 0; step < 20; ++step) {
        report.moved.clear();
        engine.step(report);
    }
    return {report.moved, engine.joint_load(0)};
}

TEST(NativeHingeLanes, ActAsHingesThatAreSolvedOneByOne) {
    int differing = 0;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        const Swing wide = swing_of_tree(SeededChoices{seed}, false);
        const Swing plain = swing_of_tree(SeededChoices{seed}, true);
        for (std::size_t i = 0; i < plain.moved.size(); ++i) {
            EXPECT_THAT(wide.moved[i].pose.position, is_near(plain.moved[i].pose.position, 0.5F))
                << seed;
        }
        // With one hinge there is no order to differ in.
        if (plain.moved.size() == 1) {
            EXPECT_THAT(wide.load.force,
                        is_near(plain.load.force, 0.01F * length(plain.load.force)))
                << seed;
            EXPECT_NEAR(wide.load.torque, plain.load.torque, 0.01 * std::abs(plain.load.torque) + 1)
                << seed;
        }
        differing += wide.moved.back().pose != plain.moved.back().pose ? 1 : 0;
    }
    EXPECT_GT(differing, 50);
}

World hinged_net(int threads) {
    constexpr int side = 22;
    World world = make_world({.backend = "native", .threads = threads});
    std::vector<BodyId> knots;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const Vec2 place = Vec2{static_cast<float>(i % side), static_cast<float>(row)} * 20;
        knots.push_back(world.create(
            {.shape = Shape::circle(8), .position = place, .filter = {.category = 2, .mask = 1}}));
        if (i % side > 0)
            world.create_joint(JointDef::hinge(knots[i], knots[i - 1], place - Vec2{10, 0}));
        if (row == 0 && i > 3) continue;
        JointDef hinge =
            JointDef::hinge(knots[i], row > 0 ? knots[i - side] : BodyId{}, place - Vec2{0, 10});
        if (i % 7 == 0) hinge.angle_limits = {degrees(-10), degrees(10)};
        world.create_joint(hinge);
    }
    return world;
}

TEST(NativeHingeLanes, GiveTheSameBitsAtEveryWidthAndOnAnyNumberOfThreads) {
    const std::uint64_t hash = hash_of_run(hinged_net(1), 20);
    EXPECT_EQ(hash_of_run(hinged_net(3), 20), hash);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(hash_of_run(hinged_net(1), 20), hash) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

// Beyond a leverage of 1,000 the hinge is solved in doubles.
TEST(NativeHingeLanes, ABobSwingsAlikeHoweverSmallItIsBesideItsArm) {
    for (const float radius : {20.0F, 9.5F, 8.5F, 0.5F}) {
        World world = native_world();
        const BodyId bob = world.create(ball_at({200, 0}, radius));
        const JointId hinge = world.create_joint(JointDef::hinge(bob, {}, {}));
        run_seconds(world, 1);
        EXPECT_NEAR(min_y(world, bob, 120), 0, 1.5) << radius;
        EXPECT_LT(world.joint_state(hinge).length, 0.05) << radius;
    }
}

}  // namespace
}  // namespace thud::test
