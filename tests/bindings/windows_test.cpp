#include <cstdlib>

#include "samples/drive.hpp"

namespace thud::test {
namespace {

bool built(std::string_view sample) {
    return std::string_view{THUD_TOOLKIT_SAMPLES}.find(sample) != std::string_view::npos;
}

THUD_ON_EVERY_BACKEND(ToolkitSamples);

TEST_P(ToolkitSamples, QtLabelsStopAtAWallStackAndFallWhenOneIsDeleted) {
    if (!built("qt_widgets")) GTEST_SKIP() << "needs Qt 6, Xvfb and xdotool";
    const std::vector<DrawnSprite> sprites = play(
        "qt_widgets", GetParam(),
        {"await 3 things at rest", "key F1",
         // The pointer ends far beyond the divider.
         "down 90 530", "move 760 500", "await held at x = 436", "move 260 400",
         "await held at x = 230", "up", "await 3 things at rest", "key n", "await 4 things at rest",
         // The long crate comes off its stack, and onto the new one.
         "down 650 476", "move 652 100", "await held at x = 598", "move 264 100",
         "await held at x = 210", "up", "await 4 things at rest", "key Delete",
         "await 3 things at rest"});

    ASSERT_EQ(sprites.size(), 4U);
    const float floor = sprites[0].size.y;
    EXPECT_THAT(sprites[1].corner, is_near({620, floor - 64}, tolerance().tower));
    EXPECT_THAT(sprites[2].corner, is_near({210, floor - 48 - 40}, tolerance().tower));
    EXPECT_THAT(sprites[3].corner, is_near({240, floor - 48}, tolerance().tower));
}

/// These samples hold the same things: a crate, one scaled to 96 px, a third, and a ball.
void drag_crate_onto_big_one(const std::string& sample, const std::string& backend) {
    const std::vector<DrawnSprite> sprites =
        play(sample, backend,
             {"await 4 things at rest", "key F1", "down 90 530", "await held at x = 60",
              "move 92 380", "await held at x = 62", "move 760 380", "await held at x = 436",
              "move 400 100", "await held at x = 370", "move 646 100", "await held at x = 616",
              "move 645 420", "await held at x = 615", "up", "await 4 things at rest"});

    const float slack = tolerances_of(backend).tower;
    ASSERT_EQ(sprites.size(), 4U);
    EXPECT_THAT(sprites[0].corner, is_near({615, 560 - 96 - 64}, slack));
    EXPECT_THAT(sprites[1].corner, is_near({600, 560 - 96}, slack));
    EXPECT_THAT(sprites[3].corner, is_near({730, 560 - 48}, slack));
    // The third landed on a corner, and fell onto a side.
    EXPECT_NEAR(std::remainder(sprites[2].degrees, 30), 0, 0.5);
}

TEST_P(ToolkitSamples, QtItemsTumbleAndAreDraggedOverAWall) {
    if (!built("qt_scene")) GTEST_SKIP() << "needs Qt 6, Xvfb and xdotool";
    drag_crate_onto_big_one("qt_scene", GetParam());
}

TEST_P(ToolkitSamples, Sdl3TexturesTumbleAndAreDraggedOverAWall) {
    if (!built("sdl3_crates")) GTEST_SKIP() << "needs SDL3, Xvfb and xdotool";
    drag_crate_onto_big_one("sdl3_crates", GetParam());
}

TEST_P(ToolkitSamples, RaylibTexturesTumbleAndAreDraggedOverAWall) {
    if (!built("raylib_crates")) GTEST_SKIP() << "needs raylib, Xvfb and xdotool";
    drag_crate_onto_big_one("raylib_crates", GetParam());
}

TEST_P(ToolkitSamples, SfmlShapesTumbleAndAreDraggedOverAWall) {
    if (!built("sfml_shapes")) GTEST_SKIP() << "needs SFML, Xvfb and xdotool";
    setenv("LSAN_OPTIONS", "suppressions='" THUD_SOURCE_DIR "/tests/bindings/mesa_leaks.txt'", 1);
    drag_crate_onto_big_one("sfml_shapes", GetParam());
    unsetenv("LSAN_OPTIONS");
}

}  // namespace
}  // namespace thud::test
