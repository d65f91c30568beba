#pragma once

#include <optional>
#include <vector>

#include <thud/scene.hpp>

#include "camera.hpp"
#include "canvas.hpp"

namespace thud::command {

/// Draws the art of a scene's Tiled maps.
class MapPainter {
public:
    /// Loads the pictures. One that cannot be read is left out, with a line on standard error.
    explicit MapPainter(const Scene& scene);

    /// `player` must be playing the scene given above.
    void paint(const ScenePlayer& player, const Camera& camera, Canvas& canvas) const;

private:
    /// By map, then by picture.
    std::vector<std::vector<std::optional<Image>>> images_;
};

/// Whether this one of `scene.bodies` comes from a map.
[[nodiscard]] bool is_from_map(const Scene& scene, std::size_t body);

}  // namespace thud::command
