#include "platformer/game.hpp"
#include "samples/drive.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(PlatformerSample);

// Frames at 30, 60 and 144 a second all end on each sixth of a second.
struct Cue {
    int sixths = 0;
    platformer::Controls controls{};
};

const std::vector<Cue> whole_game{
    {1, {}},              // a moment to find its feet
    {5, {.jump = true}},  // up through the first ledge
    {3, {.drop = true}},  // and back down
    {6, {.run = 1}},      // up the slope
    {5, {.jump = true}},  // onto the second ledge
    {5, {.jump = true}},  // and the third
    {17, {}},             // until the lift is back
    {3, {.run = 1}},      // onto it
    {21, {}},             // across
    {4, {.run = 1}},      // onto the cliff
    {10, {}},             // until the lift has gone
    {2, {.run = -1}},     // off the cliff
    {6, {}},              // down past the last coin
    {7, {.run = -1}},     // and into the crates
};

/// Where everything is after each cue.
std::vector<Vec2> play_whole_game(platformer::Game& game, int frames_per_second) {
    std::vector<Vec2> trail;
    for (const Cue& cue : whole_game) {
        game.controls = cue.controls;
        for (int frame = 0; frame < cue.sixths * frames_per_second / 6; ++frame) {
            game.sync.advance(1.0 / frames_per_second);
        }
        for (const platformer::Actor& actor : game.actors) {
            trail.push_back(game.world.position(game.sync.body(actor)));
        }
    }
    return trail;
}

TEST_P(PlatformerSample, IsWonAndPlaysTheSameAtEveryFrameRate) {
    Config settings = config();
    settings.gravity = Vec2{0, 1500};
    std::vector<std::vector<Vec2>> trails;
    for (const int frames_per_second : {30, 60, 144}) {
        platformer::Game game{settings};
        trails.push_back(play_whole_game(game, frames_per_second));
        EXPECT_EQ(game.coins, platformer::Game::all_coins) << frames_per_second;
        EXPECT_EQ(trails.back(), trails.front()) << frames_per_second;
    }
}

TEST_P(PlatformerSample, KeysJumpOntoALedgeDropThroughItAndPushTheCratesToTheCliff) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    const std::vector<DrawnSprite> sprites =
        play("platformer", GetParam(),
             {"await 0 of 5 coins, resting on the ground", "key space",
              "await 1 of 5 coins, resting on the ledge", "key Down",
              "await 1 of 5 coins, resting on the ground", "hold Right",
              "await on " + GetParam() + ": 2 of 5 coins, resting on the ground", "release Right"});

    // Three ledges and three coins, then the crates, the lift and the hero.
    ASSERT_EQ(sprites.size(), 10U);
    EXPECT_THAT(sprites[6].corner, is_near({620, 500}, tolerance().dropped_tower));
    EXPECT_THAT(sprites[7].corner, is_near({660, 500}, tolerance().dropped_tower));
    EXPECT_THAT(sprites[9].corner, is_near({592, 500}, tolerance().dropped_tower));
}

}  // namespace
}  // namespace thud::test
