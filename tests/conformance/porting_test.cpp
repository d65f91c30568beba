// Game logic that broke when people moved from one engine to another.

#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Porting);

// Box2D 3.0 had no way to ask this: https://github.com/erincatto/box2d/issues/849
TEST_P(Porting, ASensorHoldsTheSameBodiesInTheSameOrderWithTheSameEvents) {
    World world = weightless_world();
    const auto add = [&](Motion motion, float corner, float side, bool sensor = false) {
        return world.create({.motion = motion,
                             .shape = Shape::box({side, side}).anchored({0, 0}),
                             .position = {corner, corner},
                             .sensor = sensor});
    };
    const BodyId sensor = add(Motion::fixed, 0, 100, true);
    const std::vector inside{add(Motion::fixed, 10, 10), add(Motion::kinematic, 40, 10),
                             add(Motion::dynamic, 70, 10)};
    add(Motion::dynamic, 200, 10);

    const auto expect_one_event_each = [&](ContactEvent::Type type) {
        const std::uint64_t first_step = world.step_count() + 1;
        std::vector<BodyId> named;
        for (const ContactEvent& event : run_seconds(world, 1)) {
            EXPECT_EQ(event.type, type);
            EXPECT_EQ(event.step, first_step);
            named.push_back(event.other(sensor));
        }
        EXPECT_EQ(named, inside);
    };
    expect_one_event_each(ContactEvent::Type::begin);
    ASSERT_TRUE(world.asleep(inside[2]));

    std::vector<BodyId> held;
    for (const BodyContact& contact : world.contacts(sensor)) held.push_back(contact.b);
    EXPECT_EQ(held, inside);
    EXPECT_EQ(world.bodies_in(world.bounds(sensor), {.ignore = sensor}), inside);

    world.destroy(sensor);
    expect_one_event_each(ContactEvent::Type::end);
}

// An engine may tell only of a joint's last substep, by when the jolt is over.
TEST_P(Porting, ARopeThatSnapsTautBreaksWheneverInAStepItDoes) {
    for (int eighths = 0; eighths < 8; ++eighths) {
        World world = weightless_world();
        const BodyId ball = world.create({.shape = Shape::circle(8),
                                          .position = {80 + 0.5F * static_cast<float>(eighths), 0},
                                          .velocity = {240, 0}});
        JointDef def = JointDef::rope(ball, world.position(ball), {}, {0, 0});
        def.length = 100;
        // Of the force that would stop it in one step; the jolt may straddle two.
        def.break_force = 0.4F * world.mass(ball) * 240 * 60;
        const JointId rope = world.create_joint(def);
        run_steps(world, 10);
        EXPECT_FALSE(world.contains_joint(rope)) << eighths;
    }
}

// An engine may judge a spin by the speed of the body's solid rim.
TEST_P(Porting, ASpinningSensorDoesNotFallAsleep) {
    World world = weightless_world();
    const BodyId blade =
        world.create({.shape = Shape::box({64, 8}), .spin = degrees(45), .sensor = true});
    run_seconds(world, 2);
    EXPECT_NEAR(world.angle(blade).degrees(), 90, 0.05);
}

}  // namespace
}  // namespace thud::test
