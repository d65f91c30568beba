#include <gmock/gmock.h>

#include <thud/thud.hpp>

namespace thud {
namespace {

// A slippery floor of separate 32 px bodies, with its top at y = 0.
World world_with_tiles() {
    World world = make_world({.backend = "native"});
    for (int i = 0; i < 160; ++i) {
        world.create({.motion = Motion::fixed,
                      .shape = Shape::box({32, 32}),
                      .position = {static_cast<float>(i) * 32, 16},
                      .friction = 0});
    }
    return world;
}

// The share of its speed along the floor that the body has left after three seconds.
float speed_kept(const BodyDef& def) {
    World world = world_with_tiles();
    const BodyId body = world.create(def);
    for (int step = 0; step < 180; ++step) world.step();
    EXPECT_LT(world.position(body).y, 0);
    return world.velocity(body).x / def.velocity.x;
}

TEST(NativeSeams, DoNotTripABall) {
    for (const float speed : {40.0F, 300.0F, 1500.0F}) {
        const BodyDef ball{
            .shape = Shape::circle(16), .position = {0, -16}, .velocity = {speed, 0}};
        EXPECT_NEAR(speed_kept(ball), 1, 0.03) << speed;
    }
}

TEST(NativeSeams, DoNotStopABodyThatLandsJustBeforeOne) {
    for (const Shape& shape : {Shape::box({20, 20}), Shape::circle(10)}) {
        for (int x = 0; x < 32; ++x) {
            const BodyDef jumper{.shape = shape,
                                 .position = {static_cast<float>(x), -100},
                                 .velocity = {300, 0},
                                 .restitution = x % 2 == 0 ? 0 : 0.8F,
                                 .fixed_rotation = true};
            EXPECT_NEAR(speed_kept(jumper), 1, 0.05) << "area " << shape.area() << ", x " << x;
        }
    }
}

TEST(NativeSeams, AWallStillStopsABodyThatLandsJustBeforeIt) {
    World world = world_with_tiles();
    world.create({.motion = Motion::fixed, .shape = Shape::box({2, 400}), .position = {101, 0}});
    const BodyId bullet =
        world.create({.shape = Shape::circle(3), .position = {0, -20}, .velocity = {20000, 9000}});
    for (int step = 0; step < 30; ++step) world.step();
    EXPECT_NEAR(world.position(bullet).x, 97, 0.5);
    EXPECT_NEAR(world.position(bullet).y, -3, 0.5);
}

}  // namespace
}  // namespace thud
