#include "samples/drive.hpp"

namespace thud::test {
namespace {

Vec2 middle_of(const DrawnSprite& sprite) {
    return sprite.corner + sprite.size / 2;
}

THUD_ON_EVERY_BACKEND(MazeSample);

TEST_P(MazeSample, TheCarTakesACoinAndStopsAtTheWallWhereTheGhostFindsIt) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    const std::vector<DrawnSprite> actors =
        play("maze", GetParam(), {"hold Up", "await coins left: 7, caught"});
    ASSERT_EQ(actors.size(), 2U);
    EXPECT_THAT(middle_of(actors[0]), is_near({384, 60}, tolerance().rest));
    EXPECT_NEAR(actors[0].degrees, 0, 1);
    EXPECT_LT(length(middle_of(actors[1]) - middle_of(actors[0])), 30);
}

TEST(MazeSteering, TheCarTurnsUntilItIsCaught) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    const std::vector<DrawnSprite> actors =
        play("maze", "native", {"hold Right", "await coins left: 8, caught"});
    ASSERT_EQ(actors.size(), 2U);
    EXPECT_THAT(middle_of(actors[0]), is_near({60, 60}, 0.5F));
    // The round starts with the key and runs in fixed steps, so it always ends at the same angle.
    EXPECT_GT(std::abs(actors[0].degrees), 5);
}

}  // namespace
}  // namespace thud::test
