#include "samples/drive.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(ShooterSample);

// The ship starts at (400, 300), pointing up at a spinning rock whose centre is at (400, 90). The
// rock's edge is from 20 to 60 px from its centre, and a shot goes up to 10 px in before it is
// seen.
TEST_P(ShooterSample, AShotExplodesOnTheNearSideOfARockAndSplitsIt) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    const std::vector<DrawnSprite> sprites = play(
        "shooter", GetParam(),
        {"key space", "await score 1, crashes 0, last blast at (39[5-9]|40[0-5]) 1[0-4][0-9]"});

    const auto count = [&](float width) {
        return std::ranges::count(sprites, width, [](const DrawnSprite& s) { return s.size.x; });
    };
    EXPECT_EQ(count(112), 2) << "rocks";
    EXPECT_EQ(count(128), 3) << "crescents";
    EXPECT_EQ(count(48), 2) << "pebbles";
    EXPECT_EQ(count(10), 0) << "shots";
}

TEST(ShooterControls, AClickAimsAndFires) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    const std::vector<DrawnSprite> sprites =
        play("shooter", "native",
             {"click 686 405", "await score 1, crashes 0, last blast at 6[2-8][0-9] [34][0-9]+"});
    ASSERT_FALSE(sprites.empty());
    EXPECT_NEAR(sprites[0].degrees, 110, 1);
}

TEST(ShooterControls, ThrustFliesTheShipIntoARock) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    const std::vector<DrawnSprite> sprites =
        play("shooter", "native", {"hold Up", "await score 0, crashes [1-9].*"});
    ASSERT_FALSE(sprites.empty());
    EXPECT_EQ(sprites[0].corner.x, 368);
}

}  // namespace
}  // namespace thud::test
