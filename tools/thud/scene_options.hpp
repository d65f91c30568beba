#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <thud/scene.hpp>

#include "command_line.hpp"
#include "map_flags.hpp"

namespace thud::command {

/// The flags of every command that plays a scene.
struct SceneOptions {
    std::filesystem::path scene;
    std::optional<std::filesystem::path> config;
    std::optional<std::string> backend;
    std::optional<std::uint64_t> steps;
    std::optional<double> seconds;
    MapEdits map_edits;
};

// Each of these stores into `options`, which must outlive it.
[[nodiscard]] Option scene_argument(SceneOptions& options);
[[nodiscard]] Option backend_option(SceneOptions& options);
[[nodiscard]] Option config_option(SceneOptions& options);
[[nodiscard]] Option steps_option(SceneOptions& options);
/// Goes after `steps_option`, which it excludes.
[[nodiscard]] Option seconds_option(SceneOptions& options);

/// The scene, with `--config`, `THUD_BACKEND` and `--backend` laid over its settings in that order.
/// Prints its warnings.
[[nodiscard]] Scene load(const SceneOptions& options);

/// The scene's file, the config, and every file that the scene names.
[[nodiscard]] std::vector<std::filesystem::path> input_files(const SceneOptions& options,
                                                             const Scene& scene);

/// Throws `Error`, naming the file, variable or flag behind a setting that cannot be met.
[[nodiscard]] World world_for(const Scene& scene);

[[nodiscard]] std::uint64_t steps_to_run(const SceneOptions& options, const Scene& scene);

}  // namespace thud::command
