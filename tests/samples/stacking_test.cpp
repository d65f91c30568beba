#include "samples/drive.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(StackingSample);

TEST_P(StackingSample, DroppedAndClickedCratesComeToRestOnEachOther) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    // The last crate misses the ground and is removed. Each is dropped above the one before.
    const std::vector<DrawnSprite> crates =
        play("stacking", GetParam(),
             {"click 600 480", "click 600 400", "click 600 330", "click 799 20",
              "await on " + GetParam() + ": 13 crates at rest"});

    // The pyramid of ten, then the tower that the clicks made.
    constexpr float ground = 528;
    const std::vector<float> heights{64, 64, 64, 64, 128, 128, 128, 192, 192, 256, 64, 104, 152};
    const std::vector<float> left_edges{108, 178, 248, 318, 143, 213, 283, 178, 248, 213};
    ASSERT_EQ(crates.size(), heights.size());
    for (std::size_t i = 0; i < crates.size(); ++i) {
        SCOPED_TRACE(i);
        const auto& [corner, size, angle] = crates[i];
        EXPECT_NEAR(ground - corner.y, heights[i], tolerance().tower);
        EXPECT_NEAR(angle, 0, 0.5);
        if (i < left_edges.size()) {
            EXPECT_NEAR(corner.x, left_edges[i], tolerance().skid);
        } else {
            EXPECT_NEAR(corner.x + size.x / 2, 600, tolerance().dropped_tower);
        }
    }
}

TEST_P(StackingSample, ACrateIsDraggedOffThePyramid) {
    if (samples_folder.empty()) GTEST_SKIP() << "needs SDL2, Xvfb and xdotool";
    const std::string at_rest = "await 10 crates at rest";
    const std::vector<DrawnSprite> crates =
        play("stacking", GetParam(),
             {at_rest, "down 245 300", "await 10 crates", "move 600 200", "run sleep 1",
              "move 600 492", "run sleep 1", "up", at_rest});
    ASSERT_EQ(crates.size(), 10U);
    EXPECT_THAT(crates.back().corner, is_near({568, 464}, tolerance().skid + 1));
}

}  // namespace
}  // namespace thud::test
