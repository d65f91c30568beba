#include <thud/mover.hpp>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(FastBodies);

constexpr Bounds room{{0, 0}, {800, 600}};

void add_room(World& world) {
    for (const float x : {-1.0F, 801.0F})
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({2, 604}), .position = {x, 300}});
    for (const float y : {-1.0F, 601.0F})
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({804, 2}), .position = {400, y}});
}

BodyDef pong_ball(Vec2 position, Vec2 velocity) {
    return {.shape = Shape::circle(4),
            .position = position,
            .velocity = velocity,
            .friction = 0,
            .restitution = 1};
}

TEST_P(FastBodies, ABallStaysInAThinWalledRoomAndKeepsItsSpeed) {
    for (const float factor : {1.0F, 5.0F, 20.0F, 23.43F}) {
        World world = weightless_world();
        add_room(world);
        const Vec2 velocity = Vec2{800, 1000} * factor;
        const BodyId ball = world.create(pong_ball({400, 300}, velocity));
        for (int step = 0; step < 3600; ++step) {
            world.step();
            ASSERT_TRUE(contains(grown(room, 1), world.bounds(ball)))
                << factor << " at step " << step;
        }
        EXPECT_THAT(abs_each(world.velocity(ball)), is_near(velocity, 1e-3F * length(velocity)))
            << factor;
    }
}

TEST_P(FastBodies, ABounceTakesNoTime) {
    World world = weightless_world();
    add_room(world);
    const BodyId ball = world.create(pong_ball({400, 300}, {6000, 0}));
    const std::vector<ContactEvent> events = run_steps(world, 5);
    EXPECT_NEAR(world.position(ball).x, 796 - (500 - 396), tolerance().tower);
    ASSERT_EQ(count_begins(events), 1);
    EXPECT_THAT(events[0].point, is_near({800, 300}, tolerance().rest));
    EXPECT_NEAR(events[0].approach_speed, 6000, tolerance().speed);
}

TEST_P(FastBodies, ABallNeverCrossesAMovingPaddle) {
    for (const float factor : {1.0F, 5.0F, 20.0F}) {
        for (int phase = 0; phase < 20; ++phase) {
            World world = weightless_world();
            const BodyId paddle =
                world.create({.motion = Motion::kinematic,
                              .shape = Shape::box({80, 4}),
                              .velocity = phase % 2 == 0 ? Vec2{300, 0} : Vec2{0, -300}});
            const Vec2 velocity = Vec2{800, 1000} * factor;
            const float seconds = (1 + static_cast<float>(phase) / 20) / 60;
            const BodyId ball = world.create(pong_ball(velocity * -seconds, velocity));
            run_steps(world, 6);
            EXPECT_LT(world.position(ball).y, world.position(paddle).y)
                << factor << ", phase " << phase;
            EXPECT_NEAR(world.velocity(ball).y, 2 * world.velocity(paddle).y - velocity.y,
                        1e-3 * velocity.y);
        }
    }
}

TEST_P(FastBodies, AFastPaddleDoesNotSkipAStillBall) {
    World world = weightless_world();
    const BodyId paddle = world.create({.motion = Motion::kinematic, .shape = Shape::box({4, 80})});
    const BodyId ball = world.create(ball_at({87, 0}, 4));
    run_seconds(world, 1);
    world.move_to(paddle, {200, 0});
    world.step();
    EXPECT_GT(world.position(ball).x, 200);
}

TEST_P(FastBodies, ABulletGivesItsMomentumToAThinLoosePlank) {
    World world = weightless_world();
    const BodyId plank = world.create({.shape = Shape::box({2, 100}), .position = {777, 0}});
    const BodyId bullet = world.create({.shape = Shape::circle(2), .velocity = {30'000, 0}});
    run_steps(world, 4);
    const float together = 30'000 * world.mass(bullet) / (world.mass(bullet) + world.mass(plank));
    EXPECT_NEAR(world.velocity(plank).x, together, 0.02 * together);
    EXPECT_LT(world.position(bullet).x, world.position(plank).x);
}

TEST_P(FastBodies, TumblingShapesStayInTheRoom) {
    const std::array shapes{Shape::box({6, 6}), Shape::box({30, 3}),
                            Shape::capsule({-5, 0}, {5, 0}, 2),
                            Shape::polygon({{-6, 4}, {6, 4}, {1, -5}}), Shape::point()};
    for (std::size_t i = 0; i < 20; ++i) {
        World world = new_world();
        add_room(world);
        const BodyId body = world.create(
            {.shape = shapes[i % shapes.size()],
             .position = {400, 300},
             .angle = degrees(31.0 * static_cast<double>(i)),
             .velocity = rotate(degrees(47.0 * static_cast<double>(i)).rotation(), {30'000, 0}),
             .restitution = i % 2 == 0 ? 0 : 0.8F});
        for (int step = 0; step < 120; ++step) {
            world.step();
            const Vec2 center = world.position(body);
            ASSERT_TRUE(contains(grown(room, 1), {center, center}))
                << "shape " << i << " at step " << step;
        }
    }
}

TEST_P(FastBodies, AFastBoxSlidesOnItsFloorUnhindered) {
    World world = new_world();
    add_floor(world);
    const BodyId box = world.create(
        {.shape = Shape::box({8, 8}), .position = {-1500, floor_top - 4}, .friction = 0});
    run_seconds(world, 0.2);
    world.set_velocity(box, {3000, 0});
    run_seconds(world, 1);
    EXPECT_THAT(world.position(box), is_near({1500, floor_top - 4}, tolerance().rest));
}

TEST_P(FastBodies, AThinSensorSeesABodyThatCrossesItWithinOneStep) {
    for (const Motion motion : {Motion::dynamic, Motion::kinematic}) {
        World world = weightless_world();
        world.create({.motion = Motion::fixed,
                      .shape = Shape::box({2, 100}),
                      .position = {777, 0},
                      .sensor = true});
        const BodyId bullet =
            world.create({.motion = motion, .shape = Shape::circle(2), .velocity = {30'000, 0}});
        const std::vector<ContactEvent> begun = run_steps(world, 2);
        ASSERT_EQ(begun.size(), 1U);
        EXPECT_THAT(begun[0].point, is_near({776, 0}, 0.02F));
        EXPECT_NEAR(begun[0].approach_speed, 30'000, 1);
        world.set_velocity(bullet, {});
        EXPECT_EQ(count_ends(run_steps(world, 1)), 1);
    }
}

TEST_P(FastBodies, AHandMovedBulletIsSeenOnItsWayButNotWhenItWrapsRoundTheScreen) {
    for (const int frames_per_second : {30, 60, 144}) {
        for (const bool with_physics : {false, true}) {
            World world = weightless_world();
            if (with_physics) world.create(crate_at({0, 500}));
            world.create({.motion = Motion::fixed,
                          .shape = Shape::box({2, 100}),
                          .position = {777, 0},
                          .sensor = true});
            const BodyId bullet =
                world.create({.motion = Motion::kinematic, .shape = Shape::circle(2)});
            int begins = 0;
            world.on_contact([&](const ContactEvent& event) {
                if (!event.began()) return;
                ++begins;
                EXPECT_THAT(event.point, is_near({776, 0}, 0.02F));
            });
            for (int frame = 1; frame <= 2 * frames_per_second; ++frame) {
                const int x = frame * 3600 / frames_per_second % 1200;
                world.move_to(bullet, {static_cast<float>(x), 0});
                world.advance(1.0 / frames_per_second);
            }
            EXPECT_EQ(begins, 6) << frames_per_second;
        }
    }
}

TEST_P(FastBodies, AMoverIsSeenByAThinSensorAndNotByTheWallThatItRounds) {
    World world = weightless_world();
    world.create({.motion = Motion::fixed, .shape = Shape::box({20, 200}), .position = {30, 0}});
    const BodyId line = world.create({.motion = Motion::fixed,
                                      .shape = Shape::box({1000, 2}),
                                      .position = {0, 200},
                                      .sensor = true});
    const BodyId hero = world.create({.motion = Motion::kinematic, .shape = Shape::box({8, 8})});
    move_and_slide(world, hero, {0, 150});
    ASSERT_EQ(move_and_slide(world, hero, {300, 150}).position, (Vec2{300, 300}));
    const std::vector<ContactEvent> events = run_steps(world, 2);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_TRUE(events[0].involves(line));
}

TEST_P(FastBodies, ASensorBehindAWallDoesNotSeeTheBallThatBouncedOffIt) {
    World world = weightless_world();
    add_room(world);
    const BodyId outside = world.create({.motion = Motion::fixed,
                                         .shape = Shape::box({100, 600}),
                                         .position = {860, 300},
                                         .sensor = true});
    world.create(pong_ball({400, 300}, {30'000, 7000}));
    for (const ContactEvent& event : run_steps(world, 120)) EXPECT_FALSE(event.involves(outside));
}

}  // namespace
}  // namespace thud::test
