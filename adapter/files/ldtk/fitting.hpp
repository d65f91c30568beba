#pragma once

#include <vector>

#include "../tiled/model.hpp"

namespace thud::files::ldtk {

/// How a tile fills a box of another size.
struct Fitting {
    enum class Mode : std::uint8_t { stretch, fit_inside, cover, cropped, uncropped, repeat };

    Mode mode = Mode::stretch;
    /// The fraction of the tile that lies on the same fraction of the box.
    Vec2 pivot{};
    /// For `repeat`: the borders of a nine-slice, which are drawn once.
    Vec2 top_left{};
    Vec2 bottom_right{};
    float opacity = 1;
};

/// Counts the sprites in `sprites` before it makes them.
[[nodiscard]] std::vector<tiled::LooseSprite> fit(const tiled::Cutout& tile, const Bounds& box,
                                                  const Fitting& fitting, tiled::Tally& sprites,
                                                  const tiled::Origin& origin);

}  // namespace thud::files::ldtk
