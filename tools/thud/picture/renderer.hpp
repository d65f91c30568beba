#pragma once

#include <filesystem>
#include <map>

#include <thud/scene.hpp>

#include "camera.hpp"
#include "canvas.hpp"

namespace thud::command {

/// Draws a scene at any step, as often as wanted: a grid, the bodies, their contacts and a caption.
class Renderer {
public:
    /// Loads the scene's images. Throws `Error`, naming the body's line, if one cannot be read.
    explicit Renderer(const Scene& scene);

    /// Covers the whole canvas. `player` must be playing the scene given above.
    void draw(const ScenePlayer& player, const Camera& camera, Canvas& canvas) const;

private:
    std::map<std::filesystem::path, Image> images_;
};

}  // namespace thud::command
