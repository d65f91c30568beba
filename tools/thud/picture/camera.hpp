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
    [[nodiscard]] Vec2 to_world(Vec2 picture_point) const {
        const Vec2 v = (picture_point - size / 2) / zoom;
        return center + Vec2{v.x, y_axis == YAxis::down ? v.y : -v.y};
    }
    /// In the world.
    [[nodiscard]] Bounds visible() const { return Bounds::around(center, size / (2 * zoom)); }
};

/// The scene as placed, and a wide margin. A body outside it has left the scene.
[[nodiscard]] Bounds stage_of(const Scene& scene);

/// The bodies that can move and the scenery near them. A vast floor is cropped, and a body that has
/// left the stage is left out, so that neither shrinks the rest to a speck.
[[nodiscard]] Bounds subject_of(const ScenePlayer& player);

/// Fits `subject` under the caption.
[[nodiscard]] Camera frame_bounds(const Bounds& subject, YAxis y_axis, Vec2 picture_size);
/// Frames `subject_of(player)`.
[[nodiscard]] Camera frame_scene(const ScenePlayer& player, Vec2 picture_size);

}  // namespace thud::command
