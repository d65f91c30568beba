#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(BouncingBall);

/// Set up as in bodies.md, under two bricks whose undersides meet at the origin.
Vec2 velocity_after_bounce(World world, Vec2 start, Vec2 velocity) {
    for (const float left : {-600.0F, 0.0F}) {
        world.create({.motion = Motion::fixed, .shape = Rect{{left, -20}, {600, 20}}});
    }
    const BodyId ball = world.create({.shape = Shape::circle(6),
                                      .position = start,
                                      .velocity = velocity,
                                      .friction = 0,
                                      .restitution = 1});
    for (int step = 0; step < 20; ++step) world.step();
    return world.velocity(ball);
}

TEST_P(BouncingBall, LeavesTheSeamBetweenTwoBricksAsItCame) {
    for (int x = -27; x <= -3; ++x) {
        const Vec2 after =
            velocity_after_bounce(new_world({.gravity = {0, 0}, .pixels_per_meter = 12}),
                                  {static_cast<float>(x), 36}, {180, -360});
        EXPECT_THAT(after, is_near({180, 360}, 1)) << x;
    }
}

TEST_P(BouncingBall, BouncesAtAGlancingAngleOnlyIfAMeterIsShortEnough) {
    const auto rebound = [&](float meter) {
        return velocity_after_bounce(new_world({.gravity = {0, 0}, .pixels_per_meter = meter}),
                                     {100, 10}, {400, -40})
            .y;
    };
    EXPECT_NEAR(rebound(12), 40, 1);
    EXPECT_NEAR(rebound(50), 0, 1);
}

}  // namespace
}  // namespace thud::test
