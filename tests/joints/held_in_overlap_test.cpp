// Joints that hold a body inside a wall, or inside another part of the same machine.

#include "joints/rigs.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(HeldInOverlap);

/// Its top is at y = 0.
void add_ground(World& world) {
    world.create({.motion = Motion::fixed, .shape = Shape::box({9000, 100}), .position = {0, 50}});
}

float top_speed_during(World& world, int seconds) {
    float top = 0;
    for (int i = 0; i < 10 * seconds; ++i) {
        run_seconds(world, 0.1);
        for (const BodyId body : world.bodies()) top = std::max(top, length(world.velocity(body)));
    }
    return top;
}

float deepest_contact(const World& world) {
    float deepest = 0;
    for (const BodyContact& contact : world.contacts()) deepest = std::max(deepest, contact.depth);
    return deepest;
}

/// From the origin, with a weight that has just been pushed.
void hang_rope(World& world, const Shape& link_shape) {
    BodyId above;
    for (int i = 0; i < 10; ++i) {
        const Vec2 top{0, 20 * static_cast<float>(i)};
        const BodyId link = world.create({.shape = link_shape,
                                          .position = top + Vec2{0, 10},
                                          .linear_damping = 1,
                                          .angular_damping = 1});
        world.create_joint(JointDef::hinge(link, above, top));
        above = link;
    }
    const BodyId weight = world.create({.shape = Shape::circle(16),
                                        .position = {0, 216},
                                        .velocity = {200, 0},
                                        .density = 10,
                                        .linear_damping = 1});
    world.create_joint(JointDef::hinge(weight, above, {0, 200}));
}

// The round end of its first link is 5 px inside the ceiling.
TEST_P(HeldInOverlap, ARopeThatIsHingedOnACeilingComesToRest) {
    for (const double rate : {30, 60}) {
        World world = new_world({.steps_per_second = rate});
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({400, 100}), .position = {0, -50}});
        hang_rope(world, Shape::capsule({0, -10}, {0, 10}, 5));
        run_seconds(world, 10);
        EXPECT_LT(top_speed_during(world, 2), GetParam() == "native" ? 20 : 100) << rate;
    }
}

// Turning the first link frees one of its corners, which a trial can take for a way out.
TEST(HeldInOverlapOnNative, ARopeOfBoxesThatIsHingedJustInsideACeilingComesToRest) {
    for (const float depth : {2.0F, 3.0F}) {
        World world = make_world({.backend = "native"});
        world.create({.motion = Motion::fixed,
                      .shape = Shape::box({400, 100}),
                      .position = {0, depth - 50}});
        hang_rope(world, Shape::box({6, 20}));
        run_seconds(world, 10);
        EXPECT_LT(top_speed_during(world, 2), 20) << depth;
    }
}

TEST_P(HeldInOverlap, ASeesawOnTheTipOfItsStandThrowsNothing) {
    for (const float thickness : {8.0F, 12.0F, 20.0F}) {
        World world = new_world();
        add_ground(world);
        world.create(
            {.motion = Motion::fixed, .shape = Shape::polygon({{-30, 0}, {30, 0}, {0, -50}})});
        const BodyId plank =
            world.create({.shape = Shape::box({300, thickness}), .position = {0, -50}});
        world.create_joint(JointDef::hinge(plank, {}, {0, -50}));
        world.create({.shape = Shape::box({30, 30}), .position = {100, -66 - thickness / 2}});
        // The crate falls about 40 px, which is worth 280 px/s.
        EXPECT_LT(top_speed_during(world, 4), 280) << thickness;
        if (GetParam() != "native") continue;
        EXPECT_LT(length(world.position(plank) - Vec2{0, -50}), 0.1F) << thickness;
        EXPECT_GT(world.angle(plank).degrees(), 15) << thickness;
    }
}

TEST_P(HeldInOverlap, WeldedBoxesOfWhichTheFirstIsInTheThirdStayWhereTheyAre) {
    if (GetParam() == "box2d2" || GetParam() == "chipmunk")
        GTEST_SKIP() << "The engine's own contacts and joints push against each other";
    World world = new_world();
    add_ground(world);
    BodyId last;
    for (const float place : {0.0F, 1.0F, 2.0F}) {
        const BodyId box = world.create(
            {.shape = Shape::box({40, 40}), .position = {16 * place, -20 - 6 * place}});
        if (place > 0) world.create_joint(JointDef::weld(box, last));
        last = box;
    }
    run_seconds(world, 3);
    const Vec2 settled = world.position(last);
    run_seconds(world, 5);
    EXPECT_LT(length(world.position(last) - settled), 1);
}

// A cab stands on a chassis, and a part that is fixed to the chassis is 8 px inside the cab.
TEST(HeldInOverlapOnNative, AMachineDoesNotCrawl) {
    for (const float density : {1.0F, 10.0F}) {
        for (const bool hinged : {false, true}) {
            World world = make_world({.backend = "native"});
            add_ground(world);
            const BodyId chassis = world.create(
                {.shape = Shape::box({120, 20}), .position = {0, -10}, .density = density});
            const BodyId cab = world.create(
                {.shape = Shape::box({40, 40}), .position = {-15, -40}, .density = density});
            const BodyId part = world.create({.shape = Shape::circle(15), .position = {12, -40}});
            world.create_joint(JointDef::weld(cab, chassis));
            world.create_joint(hinged ? JointDef::hinge(part, chassis, {12, -40})
                                      : JointDef::weld(part, chassis));
            run_seconds(world, 2);
            EXPECT_TRUE(world.asleep(chassis)) << density << ' ' << hinged;
            EXPECT_NEAR(world.position(chassis).x, 0, 0.1F) << density << ' ' << hinged;
        }
    }
}

TEST(HeldInOverlapOnNative, AChainThatIsThickerThanItsSlotLiesStill) {
    World world = make_world({.backend = "native"});
    add_ground(world);
    world.create({.motion = Motion::fixed, .shape = Shape::box({9000, 100}), .position = {0, -64}});
    BodyId last;
    for (int i = 0; i < 8; ++i) {
        const Vec2 left{20 * static_cast<float>(i), -7};
        const BodyId link =
            world.create({.shape = Shape::capsule({-10, 0}, {10, 0}, i % 2 == 0 ? 9 : 4),
                          .position = left + Vec2{10, 0}});
        if (i > 0) world.create_joint(JointDef::hinge(link, last, left));
        last = link;
    }
    run_seconds(world, 2);
    EXPECT_LT(top_speed_during(world, 1), 5);
}

// Each wheel is a two-hundredth as heavy as the chassis that it has to lift.
TEST(HeldInOverlapOnNative, ACartThatIsMadeInTheGroundComesOutWithNoJump) {
    World world = make_world({.backend = "native"});
    add_ground(world);
    const BodyId chassis =
        world.create({.shape = Shape::box({120, 20}), .position = {0, -24}, .density = 38});
    for (const float x : {-40.0F, 40.0F}) {
        const BodyId wheel = world.create({.shape = Shape::circle(12), .position = {x, -4}});
        world.create_joint(JointDef::hinge(wheel, chassis, {x, -4}));
    }
    EXPECT_LT(top_speed_during(world, 3), 5);
    EXPECT_LT(deepest_contact(world), world.contact_tolerance() / 2);
}

TEST(HeldInOverlapOnNative, AChainWithOneEndInTheGroundComesOut) {
    World world = make_world({.backend = "native", .gravity = Vec2{}});
    add_ground(world);
    BodyId last;
    for (int i = 0; i < 6; ++i) {
        const Vec2 low{14 * static_cast<float>(i), 4 - 14 * static_cast<float>(i)};
        const BodyId link = world.create(
            {.shape = Shape::capsule({-7, 7}, {7, -7}, 4), .position = low + Vec2{7, -7}});
        if (i > 0) world.create_joint(JointDef::hinge(link, last, low));
        last = link;
    }
    EXPECT_LT(top_speed_during(world, 1), 20);
    EXPECT_LT(deepest_contact(world), world.contact_tolerance() / 2);
}

}  // namespace
}  // namespace thud::test
