#include <algorithm>
#include <vector>

#include "pinball/game.hpp"
#include "samples/drive.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(PinballSample);

Config tilted(Config settings) {
    settings.gravity = Vec2{0, 700};
    return settings;
}

TEST_P(PinballSample, TheBallFollowsTheLaneOverTheTop) {
    pinball::Game game{tilted(config())};
    run_steps(game.world, 5);
    ASSERT_TRUE(game.ready_to_launch());
    game.controls.launch = true;
    for (int step = 0; step < 120 && game.world.position(game.ball).x > 220; ++step)
        game.world.step();
    EXPECT_NEAR(game.world.position(game.ball).y, 20 + 9, 2);
    EXPECT_LT(game.world.velocity(game.ball).x, -400);
}

TEST_P(PinballSample, AFlipperSendsTheBallUpTheTable) {
    pinball::Game game{tilted(config())};
    game.world.teleport(game.ball, {165, 600});
    run_steps(game.world, 6);
    game.controls.left = true;
    run_steps(game.world, 8);
    EXPECT_LT(game.world.velocity(game.ball).y, -500);
}

TEST_P(PinballSample, AWildGameScoresAndKeepsTheBallOnTheTable) {
    pinball::Game game{tilted(config())};
    int best = 0;
    for (int step = 0; step < 3600; ++step) {
        game.controls = {.left = step % 40 < 12, .right = step % 34 < 12, .launch = true};
        game.world.step();
        best = std::max(best, game.score);
        const Vec2 ball = game.world.position(game.ball);
        // Below the flippers it is on its way to the drain.
        if (ball.y > 600) continue;
        ASSERT_LT(ball.y < 220 ? length(ball - Vec2{220, 220}) : std::abs(ball.x - 220), 200)
            << step;
    }
    EXPECT_GT(best, 0);
}

TEST_P(PinballSample, KeysLaunchTheBallAndRaiseAFlipper) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    const std::vector<DrawnSprite> sprites =
        play("pinball", GetParam(),
             {"await press Space", "hold Left", "key space", "await in play", "run sleep 0.3"});
    ASSERT_EQ(sprites.size(), 3U);
    EXPECT_NEAR(sprites[0].degrees, 28 - 55, tolerance().joint_degrees);
    EXPECT_NEAR(sprites[1].degrees, 152, tolerance().joint_degrees);
}

}  // namespace
}  // namespace thud::test
