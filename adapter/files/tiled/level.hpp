#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model.hpp"

namespace thud::files::tiled {

/// A map, and the bodies that it makes in a world.
struct Level {
    Map map{};
    YAxis y_axis = YAxis::down;
    std::vector<MapBody> bodies{};
    /// By layer: the first body of each object, and the body that a moving layer's tiles go with.
    std::vector<std::vector<std::optional<std::size_t>>> object_bodies{};
    std::vector<std::optional<std::size_t>> tile_carriers{};
    std::vector<std::string> warnings{};

    /// From Tiled's directions to the world's.
    [[nodiscard]] Affine mirror() const {
        return Affine::scaling({1, y_axis == YAxis::up ? -1.0F : 1.0F});
    }
    /// From Tiled's pixels to the world's, and back.
    [[nodiscard]] Affine to_world() const {
        return Affine::moving({0, y_axis == YAxis::up && map.size ? map.size->y : 0}) * mirror();
    }
    [[nodiscard]] Bounds mirrored(const Bounds& bounds) const {
        const Vec2 a = map_point(to_world(), bounds.min);
        const Vec2 b = map_point(to_world(), bounds.max);
        return {min_each(a, b), max_each(a, b)};
    }
    [[nodiscard]] Vec2 position_of(const Layer& layer, Vec2 point) const {
        return map_point(to_world(), layer.offset + point);
    }
    [[nodiscard]] Angle angle_of(const Object& object) const {
        return degrees(y_axis == YAxis::up ? 0 - object.degrees : object.degrees);
    }
};

/// Makes the bodies of a level whose map has been read.
void build_bodies(Level& level);

/// With what it inherits from its tile.
[[nodiscard]] Traits traits_of(const Object& object);

/// See `TiledMap::for_each_sprite`.
void visit_art(const Level& level, const Bounds& region, float least_size,
               const std::function<void(const MapSprite&)>& visit);

}  // namespace thud::files::tiled
