#include "map_painter.hpp"

#include <iostream>

#include <thud/tiled_map.hpp>

namespace thud::command {
namespace {

/// In picture pixels. Smaller tiles show nothing, and there would be millions of them.
constexpr float least_tile = 2;

std::optional<Image> load(const MapPicture& picture, double& pixels) {
    const double own = double{picture.size.x} * picture.size.y;
    const char* cause = "is missing or is not a readable PNG file";
    if (pixels + own > Image::most_pixels) {
        cause = "would take too much memory";
    } else if (own > 0) {
        try {
            Image image = Image(picture.path).keyed(picture.color_key);
            pixels += own;
            return image;
        } catch (const Error&) {
            cause = "is damaged or too large";
        }
    }
    std::cerr << "thud: " << picture.origin << ": the picture '" << picture.path.string() << "' "
              << cause << ", so it is not drawn\n";
    return std::nullopt;
}

Affine to_picture(const Affine& in_world, const Camera& camera) {
    return {camera.to_picture_vector(in_world.x_axis), camera.to_picture_vector(in_world.y_axis),
            camera.to_picture(in_world.origin)};
}

}  // namespace

MapPainter::MapPainter(const Scene& scene) {
    double pixels = 0;
    for (const SceneMap& each : scene.maps) {
        auto& images = images_.emplace_back();
        for (const MapPicture& picture : each.map->pictures())
            images.push_back(load(picture, pixels));
    }
}

void MapPainter::paint(const ScenePlayer& player, const Camera& camera, Canvas& canvas) const {
    const World& world = player.world();
    for (std::size_t i = 0; i < images_.size(); ++i) {
        const SceneMap& each = player.scene().maps[i];
        const auto paint_sprite = [&](const MapSprite& sprite) {
            const std::optional<Image>& image = images_[i][sprite.picture];
            if (!image) return;
            Affine placement = sprite.placement;
            if (sprite.body) {
                const BodyId body = player.body_ids()[each.first_body + *sprite.body];
                if (!world.contains(body)) return;
                placement = Affine::placing(world.pose(body)) * placement;
            }
            canvas.tile(*image, sprite.source, to_picture(placement, camera), sprite.opacity);
        };
        each.map->for_each_sprite(camera.visible(), paint_sprite, least_tile / camera.zoom);
    }
}

bool is_from_map(const Scene& scene, std::size_t body) {
    return !scene.maps.empty() && body >= scene.maps.front().first_body;
}

}  // namespace thud::command
