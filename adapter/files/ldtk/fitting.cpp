#include "fitting.hpp"

#include <algorithm>
#include <cmath>

namespace thud::files::ldtk {
namespace {

using Mode = Fitting::Mode;

/// Along one axis: a stretch of the tile, and where in the box it goes.
struct Slice {
    float from;
    float length;
    float to;
    float drawn_length;
};

Slice scaled_slice(float tile, float box, float scale, float pivot, bool crop) {
    const float drawn = crop ? std::min(tile * scale, box) : tile * scale;
    const float used = drawn / scale;
    return {(tile - used) * pivot, used, (box - drawn) * pivot, drawn};
}

std::vector<Slice> repeated_slices(float tile, float box, float head, float tail) {
    if (head < 0 || tail < 0 || head + tail > std::min(tile - 1, box)) head = tail = 0;
    std::vector<Slice> slices;
    if (head > 0) slices.push_back({0, head, 0, head});
    const float middle = tile - head - tail;
    const auto count = static_cast<int>(std::ceil((box - head - tail) / middle));
    for (int i = 0; i < count; ++i) {
        const float at = head + static_cast<float>(i) * middle;
        const float length = std::min(middle, box - tail - at);
        slices.push_back({head, length, at, length});
    }
    if (tail > 0) slices.push_back({tile - tail, tail, box - tail, tail});
    return slices;
}

std::vector<Slice> slices_along(float Vec2::*axis, Vec2 tile, Vec2 box, const Fitting& fitting) {
    const Mode mode = fitting.mode;
    if (mode == Mode::repeat) {
        return repeated_slices(tile.*axis, box.*axis, fitting.top_left.*axis,
                               fitting.bottom_right.*axis);
    }
    const Vec2 scales{box.x / tile.x, box.y / tile.y};
    float scale = 1;
    if (mode == Mode::stretch) scale = scales.*axis;
    if (mode == Mode::fit_inside) scale = std::min(scales.x, scales.y);
    if (mode == Mode::cover) scale = std::max(scales.x, scales.y);
    return {scaled_slice(tile.*axis, box.*axis, scale, fitting.pivot.*axis,
                         mode == Mode::cover || mode == Mode::cropped)};
}

}  // namespace

std::vector<tiled::LooseSprite> fit(const tiled::Cutout& tile, const Bounds& box,
                                    const Fitting& fitting, tiled::Tally& sprites,
                                    const tiled::Origin& origin) {
    const Vec2 size = tile.source.size();
    if (std::min({size.x, size.y, box.size().x, box.size().y}) < 1) return {};
    const std::vector<Slice> columns = slices_along(&Vec2::x, size, box.size(), fitting);
    const std::vector<Slice> rows = slices_along(&Vec2::y, size, box.size(), fitting);
    sprites.add(columns.size() * rows.size(), origin);
    std::vector<tiled::LooseSprite> art;
    for (const Slice& row : rows) {
        for (const Slice& column : columns) {
            const Vec2 from = tile.source.min + Vec2{column.from, row.from};
            art.push_back({{tile.picture, {from, from + Vec2{column.length, row.length}}},
                           Affine::moving(box.min + Vec2{column.to, row.to}) *
                               Affine::scaling({column.drawn_length, row.drawn_length}),
                           fitting.opacity});
        }
    }
    return art;
}

}  // namespace thud::files::ldtk
