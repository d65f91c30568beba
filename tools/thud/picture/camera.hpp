#pragma once

#include <thud/scene.hpp>

namespace thud::command {

/// The strip along the top of a picture that holds its caption, in picture pixels.
inline constexpr float caption_height = 44;

/// Which part of the world a picture shows. In the picture, y always points down.
struct Camera {
    /// The point of the world at the middle of the picture.
    Vec2 center{};
    /// Picture pixels to a world pixel.
    float zoom = 1;
    YAxis y_axis = YAxis::down;
    /// Of the picture.
    Vec2 size{};

    [[nodiscard]] Vec2 to_picture_vector(Vec2 v) const {
        return Vec2{v.x, y_axis == YAxis::down ? v.y : -v.y} * zoom;
    }
    [[nodiscard]] Vec2 to_picture(Vec2 point) const {
        return to_picture_vector(point - center) + size / 2;
    }
    /// In the world.
    [[nodiscard]] Bounds visible() const { return Bounds::around(center, size / (2 * zoom)); }
};

/// Frames the bodies that can move and the scenery near them. A vast floor is cropped, and a body
/// that has fallen far out of the scene is left out, so that neither shrinks the rest to a speck.
[[nodiscard]] Camera frame_scene(const ScenePlayer& player, Vec2 picture_size);

}  // namespace thud::command
