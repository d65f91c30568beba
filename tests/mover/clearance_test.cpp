#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(MoverClearance);

TEST_P(MoverClearance, OneThatStandsUpInALowTunnelStaysAndIsStuck) {
    for (const Vec2 anchor : {Vec2{0.5F, 0.5F}, Vec2{0.5F, 1}}) {
        for (const float height : {32.0F, 48.0F}) {
            World world = new_world();
            for (const float top : {-36.0F, 0.0F}) {
                world.create({.motion = Motion::fixed, .shape = Rect{{-500, top}, {1000, 16}}});
            }
            const Vec2 start{0, 16 * (anchor.y - 1)};
            const BodyId mover = world.create({.motion = Motion::kinematic,
                                               .shape = Shape::box({16, 16}).anchored(anchor),
                                               .position = start});
            EXPECT_FALSE(move_and_slide(world, mover, {0, 1}, {.platformer = true}).stuck);
            world.step();
            world.set_shape(mover, Shape::box({16, height}).anchored(anchor));
            const MoveResult result = move_and_slide(world, mover, {}, {.platformer = true});
            EXPECT_TRUE(result.stuck);
            EXPECT_THAT(result.position, is_near(start, 0.01F));
        }
    }
}

TEST_P(MoverClearance, ARiderWhoseUpFollowsASpinningDiscKeepsItsSpot) {
    for (const float spin : {90.0F, -200.0F}) {
        World world = new_world();
        const BodyId disc = world.create(
            {.motion = Motion::kinematic, .shape = Shape::circle(150), .spin = degrees(spin)});
        const BodyId rider = world.create(
            {.motion = Motion::kinematic, .shape = Shape::circle(8), .position = {0, -158}});
        for (int step = 0; step < 720; ++step) {
            const Vec2 up = normalized(world.position(rider));
            move_and_slide(world, rider, {}, {.platformer = true, .up = up});
            world.step();
        }
        EXPECT_THAT(to_local(world.pose(disc), world.position(rider)), is_near({0, -158}, 1.5F));
    }
}

}  // namespace
}  // namespace thud::test
