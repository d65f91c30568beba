#include <array>
#include <vector>

#include "sync/sprites.hpp"

namespace thud::test {
namespace {

/// Checks each drawn move of a sprite that glides at 120 px/s, and returns its pose at step 600.
Pose glide(World world, const std::vector<double>& frame_pattern) {
    Sprite puck;
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(puck, {.velocity = {120, 0}, .spin = degrees(40)});
    for (std::size_t frame = 0; world.step_count() < 600; ++frame) {
        // Short frames at the end keep a run from passing step 600.
        const double seconds =
            world.step_count() < 597 ? frame_pattern[frame % frame_pattern.size()] : 0.002;
        const bool started = world.step_count() > 0;
        const float before = puck.position.x;
        sync.advance(seconds);
        if (started) {
            EXPECT_NEAR(puck.position.x - before, 120 * seconds, 0.01) << "frame " << frame;
        }
        if (testing::Test::HasFailure()) break;
    }
    EXPECT_EQ(world.step_count(), 600U);
    return world.pose(body);
}

THUD_ON_EVERY_BACKEND(SpriteFrames);

TEST_P(SpriteFrames, MotionIsSmoothAndTheSameAtAnyFrameRate) {
    const Pose at_144_hz = glide(weightless_world(), {1.0 / 144});
    EXPECT_NEAR(at_144_hz.position.x, 1200, 0.1);
    EXPECT_EQ(glide(weightless_world(), {1.0 / 30}), at_144_hz);
    EXPECT_EQ(glide(weightless_world(), {0.010, 0.023}), at_144_hz);
}

TEST_P(SpriteFrames, EmptyAndLongFramesLeaveAStackAtRest) {
    for (const bool sleep : {true, false}) {
        World world = new_world({.sleep = sleep});
        add_floor(world);
        std::array<Sprite, 5> stack;
        SpriteSync<Sprite> sync{world};
        float y = resting_y;
        for (Sprite& crate : stack) {
            crate.position = {100, y};
            y -= crate_size;
            sync.add(crate);
        }
        play(world, 4);

        const std::array<Sprite, 5> rested = stack;
        for (const double seconds : {0.0, 0.5, 5.0}) {
            EXPECT_LE(sync.advance(seconds), 15);
            for (std::size_t i = 0; i < stack.size(); ++i) {
                EXPECT_THAT(stack[i].position, is_near(rested[i].position, 0.1F));
            }
        }
    }
}

TEST_P(SpriteFrames, OnlySpritesThatMovedAreWritten) {
    World world = new_world();
    Sprite ground = floor_sprite();
    Sprite crate{.position = {0, 300}};
    SpriteSync<Sprite> sync{world};
    sync.add(ground, {.motion = Motion::fixed});
    const BodyId body = sync.add(crate);
    play(world, 3);
    ASSERT_TRUE(world.asleep(body));
    EXPECT_GT(crate.writes, 0);
    EXPECT_THAT(crate.position, is_near(world.position(body), 1e-4F));

    crate.writes = 0;
    play(world, 1, 144);
    EXPECT_EQ(crate.writes, 0);
    EXPECT_EQ(ground.writes, 0);
    EXPECT_TRUE(world.asleep(body));
}

TEST_P(SpriteFrames, OneAdvanceServesEverySyncOfTheWorld) {
    World world = new_world();
    add_floor(world);
    Widget below{.x = 0, .y = 300};
    Sprite above{.position = {16, 200}};
    SpriteSync<Widget> widgets{world};
    SpriteSync<Sprite> sprites{world};
    const BodyId widget_body = widgets.add(below);
    sprites.add(above);
    for (int frame = 0; frame < 120; ++frame) widgets.advance(1.0 / 60);

    EXPECT_EQ(below.y, 368);
    EXPECT_THAT(above.position, is_near({16, 352}, tolerance().tower));
    EXPECT_EQ(widgets.sprite(widget_body), &below);
    EXPECT_EQ(sprites.sprite(widget_body), nullptr);
}

TEST_P(SpriteFrames, SlowMotionIsSmoothAndAPauseHoldsSpritesStill) {
    World world = weightless_world();
    Sprite puck;
    SpriteSync<Sprite> sync{world};
    sync.add(puck, {.velocity = {120, 0}});
    play(world, 0.1);
    const auto expect_each_frame_moves = [&](double pixels) {
        for (int frame = 0; frame < 20; ++frame) {
            const float before = puck.position.x;
            sync.advance(1.0 / 60);
            EXPECT_NEAR(puck.position.x - before, pixels, 0.01);
        }
    };
    world.set_time_scale(0.13);
    expect_each_frame_moves(0.26);
    world.set_paused(true);
    expect_each_frame_moves(0);
    world.set_paused(false);
    expect_each_frame_moves(0.26);
    world.set_time_scale(3);
    expect_each_frame_moves(6);
}

TEST_P(SpriteFrames, ASpriteMovedDuringAPauseShovesNothingAfterIt) {
    for (const bool by_time_scale : {false, true}) {
        World world = weightless_world();
        Sprite paddle;
        Sprite ball{.position = {250, 0}};
        SpriteSync<Sprite> sync{world};
        const BodyId body = sync.add(paddle, {.motion = Motion::kinematic});
        sync.add(ball);
        world.set_paused(!by_time_scale);
        world.set_time_scale(by_time_scale ? 0 : 1);
        paddle.position.x = 500;
        sync.advance(0.1);
        EXPECT_THAT(world.position(body), is_near({500, 0}, tolerance().query));

        // A single step is still a step.
        paddle.position.x = 501;
        world.step();
        EXPECT_THAT(world.velocity(body), is_near({60, 0}, tolerance().flight));

        world.set_paused(false);
        world.set_time_scale(1);
        sync.advance(0.25);
        EXPECT_THAT(ball.position, is_near({250, 0}, tolerance().query));
        EXPECT_EQ(paddle.writes, 0);
    }
}

}  // namespace
}  // namespace thud::test
