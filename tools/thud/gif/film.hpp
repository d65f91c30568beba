#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "../output_file.hpp"
#include "../picture/renderer.hpp"
#include "../picture/steady_camera.hpp"
#include "color_table.hpp"
#include "gif_encoder.hpp"

namespace thud::command {

/// A run as an animated GIF. One camera and one set of colours must suit the whole run, so it
/// watches the run first and then films a replay. Its memory does not grow with the steps.
class Film {
public:
    /// Throws `Error` if the file cannot be written. `renderer` must outlive it.
    Film(const std::filesystem::path& path, const Renderer& renderer, std::uint64_t steps);

    /// Call it before the first step, and after each.
    void watch(const ScenePlayer& player);
    /// Replays the scene that `watched` has finished, and writes the file.
    void shoot(const ScenePlayer& watched);

private:
    const Renderer& renderer_;
    std::uint64_t steps_;
    OutputFile file_;
    std::unique_ptr<GifEncoder> encoder_;
    Canvas canvas_;
    SteadyCamera camera_;
    ColorCounts colors_;
};

}  // namespace thud::command
