#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "scene_options.hpp"

namespace thud::command {

struct RunOptions {
    SceneOptions input;
    bool json = false;
    bool quiet = false;
    std::optional<std::filesystem::path> trace;
    std::optional<std::filesystem::path> png;
};

/// `thud run`: writes the files asked for, and returns the text for standard output.
[[nodiscard]] std::string run_scene(const RunOptions& options);

}  // namespace thud::command
