#pragma once

#include <unordered_map>

#include "model.hpp"

namespace thud::files::tiled {

/// Makes the shapes of one map's figures.
class ShapeMaker {
public:
    /// Counts their points in `points`. Both must outlive it.
    ShapeMaker(Tally& points, Warnings& warnings) : points_(points), warnings_(warnings) {}

    /// The figure, placed by `map`. One with no area becomes the line or the point that it is, and
    /// text is empty. Fails at `origin`.
    [[nodiscard]] Shape make(const Figure& figure, const Affine& map, const Origin& origin);

private:
    [[nodiscard]] Shape draw(const Figure& figure, const Origin& origin);

    Tally& points_;
    Warnings& warnings_;
    /// So that a polygon is cut into pieces once, however many objects and tiles use it.
    std::unordered_map<const std::vector<Vec2>*, Shape> drawn_;
};

}  // namespace thud::files::tiled
