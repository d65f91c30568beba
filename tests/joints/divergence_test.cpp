// What an engine's solver cannot follow must stay finite, and harm nothing else.

#include <thud/limits.hpp>

#include "joints/rigs.hpp"
#include "support/invariants.hpp"
#include "support/random_calls.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Divergence);

TEST_P(Divergence, ASpeckSwingsOnALongHingeAsAnyPendulumDoes) {
    World world = new_world();
    const BodyId bob = world.create({.shape = Shape::point(), .position = {400, 0}});
    world.create_joint(JointDef::hinge(bob, {}, {0, 0}));
    const std::vector<float> times = rising_times(world, 600, [&] {
        EXPECT_NEAR(length(world.position(bob)), 400, 1);
        return world.position(bob).x;
    });
    // A swing from the level takes 18% longer than a small one.
    EXPECT_NEAR(period_of(times), 1.18F * 2 * pi * std::sqrt(400 / default_gravity), 0.08F);
}

TEST_P(Divergence, ABodyHasItsOwnInertiaOnceALongHingeIsGone) {
    World world = weightless_world();
    const BodyId disc = world.create({.shape = Shape::circle(2), .position = {400, 0}});
    const JointId hinge = world.create_joint(JointDef::hinge(disc, {}, {0, 0}));
    world.step();
    world.destroy_joint(hinge);
    const float inertia = world.mass(disc) * 2 * 2 / 2;
    world.apply_torque(disc, 60 * inertia);
    world.step();
    EXPECT_NEAR(world.spin(disc).radians(), 1, 0.01);
}

TEST_P(Divergence, AWeldFarLongerThanItsBodiesKeepsBothInTheWorld) {
    for (const float distance : {2e4F, 8e5F}) {
        SCOPED_TRACE(distance);
        World world = weightless_world();
        const BodyId base = world.create({.shape = Shape::circle(3), .velocity = {0, 50}});
        const BodyId far = world.create({.shape = Shape::circle(12), .position = {distance, 0}});
        world.create_joint(JointDef::weld(far, base));
        world.teleport(far, {100, 30});
        for (int step = 0; step < 30; ++step) {
            world.step();
            ASSERT_NO_THROW(check_invariants(world));
            ASSERT_TRUE(world.enabled(base) && world.enabled(far));
        }
    }
}

TEST_P(Divergence, JointsThatAreTornApartLeaveEveryNumberFiniteAndOtherBodiesAlone) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{seed, 0};
        World world = new_world({.steps_per_second = 30});
        add_floor(world);
        const BodyId bystander =
            world.create({.shape = Shape::box({32, 32}), .position = {0, floor_top - 16}});
        constexpr Filter apart{.category = 2, .mask = 2};
        constexpr Vec2 above{0, -1000};
        std::vector<BodyId> bodies{world.create({.motion = Motion::kinematic,
                                                 .shape = Shape::box({400, 20}),
                                                 .position = above,
                                                 .velocity = {30, 0},
                                                 .filter = apart})};
        for (int i = 0; i < 5; ++i) {
            const BodyId body = world.create({.shape = Shape::circle(dice.between(0.5F, 9)),
                                              .position = above + dice.around(60),
                                              .filter = apart});
            for (int joints = 0; joints < 2; ++joints) {
                const BodyId base = bodies[dice.below(bodies.size())];
                world.create_joint(hanger(every_joint_kind.at(dice.below(7)), body, base, above));
            }
            bodies.push_back(body);
        }
        for (int step = 0; step < 10; ++step) {
            world.teleport(bodies[1 + dice.below(5)], above + dice.around(200));
            world.step();
            ASSERT_NO_THROW(check_invariants(world));
            for (const BodyId body : bodies) ASSERT_TRUE(world.enabled(body));
        }
        EXPECT_THAT(world.position(bodies[0]), is_near(above + Vec2{10, 0}, 0.01F));
        EXPECT_THAT(world.position(bystander), is_near({0, floor_top - 16}, 0.5F));
    }
}

}  // namespace
}  // namespace thud::test
