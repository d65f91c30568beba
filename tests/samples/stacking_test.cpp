#include <array>
#include <cstdio>
#include <sstream>
#include <stdexcept>

#include "support/support.hpp"

namespace thud::test {
namespace {

#ifdef THUD_SAMPLES_DIR
constexpr std::string_view samples_folder = THUD_SAMPLES_DIR;
#else
constexpr std::string_view samples_folder;
#endif

struct DrawnSprite {
    Vec2 corner{};
    Vec2 size{};
    float degrees = 0;
};

std::string for_shell(std::string_view word) {
    std::string quoted = " '";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string{letter};
    return quoted + "'";
}

/// Plays the steps of drive.sh, and returns the sprites as they were when the window closed.
std::vector<DrawnSprite> play(const std::string& sample, const std::string& backend,
                              const std::vector<std::string>& steps) {
    std::string command = "env" + for_shell("THUD_BACKEND=" + backend) + " bash" +
                          for_shell(THUD_SOURCE_DIR "/tests/samples/drive.sh") +
                          for_shell(std::string{samples_folder} + "/" + sample);
    for (const std::string& step : steps) command += for_shell(step);

    std::vector<DrawnSprite> sprites;
    std::FILE* output = popen(command.c_str(), "r");
    if (output == nullptr) throw std::runtime_error("cannot run " + command);
    for (std::array<char, 256> line{}; std::fgets(line.data(), line.size(), output) != nullptr;) {
        std::istringstream words{line.data()};
        std::string label;
        DrawnSprite s;
        words >> label >> s.corner.x >> s.corner.y >> s.size.x >> s.size.y >> s.degrees;
        if (words && label == "sprite") sprites.push_back(s);
    }
    EXPECT_EQ(pclose(output), 0) << command;
    return sprites;
}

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
    ASSERT_EQ(crates.size(), heights.size());
    for (std::size_t i = 0; i < crates.size(); ++i) {
        SCOPED_TRACE(i);
        const auto& [corner, size, angle] = crates[i];
        EXPECT_NEAR(ground - corner.y, heights[i], tolerance().tower);
        EXPECT_NEAR(angle, 0, 0.5);
        if (i >= 10) {
            EXPECT_NEAR(corner.x + size.x / 2, 600, tolerance().dropped_tower);
        }
    }
}

}  // namespace
}  // namespace thud::test
