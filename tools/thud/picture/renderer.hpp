#pragma once

#include <filesystem>
#include <map>
#include <utility>

#include <thud/scene.hpp>

#include "camera.hpp"
#include "canvas.hpp"
#include "map_painter.hpp"

namespace thud::command {

/// Draws a scene at any step, as often as wanted: a grid, the bodies, their contacts and a caption.
class Renderer {
public:
    /// Loads the scene's images. Throws `Error`, naming the body's line, if one cannot be read.
    explicit Renderer(const Scene& scene);

    /// Covers the whole canvas. `player` must be playing the scene given above.
    void draw(const ScenePlayer& player, const Camera& camera, Canvas& canvas,
              bool with_contacts = true) const;

private:
    [[nodiscard]] const Image* image_of(const SceneBody& body) const;

    MapPainter maps_;
    std::map<std::filesystem::path, Image> images_;
    std::map<std::pair<std::filesystem::path, PixelRect>, Image> frames_;
};

}  // namespace thud::command
