#pragma once

#include <array>
#include <cstdio>
#include <sstream>
#include <stdexcept>

#include "support/support.hpp"

namespace thud::test {

#ifdef THUD_SAMPLES_DIR
inline constexpr std::string_view samples_folder = THUD_SAMPLES_DIR;
#else
inline constexpr std::string_view samples_folder;
#endif

struct DrawnSprite {
    Vec2 corner{};
    Vec2 size{};
    float degrees = 0;
};

inline std::string for_shell(std::string_view word) {
    std::string quoted = " '";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string{letter};
    return quoted + "'";
}

/// Plays the steps of drive.sh, and returns the sprites as they were when the window closed.
inline std::vector<DrawnSprite> play(const std::string& sample, const std::string& backend,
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

}  // namespace thud::test
