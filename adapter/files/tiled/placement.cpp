#include "placement.hpp"

#include <algorithm>

namespace thud::files::tiled {
namespace {

/// Into a box of `size` whose bottom left is at `corner`. The rules are those of libtiled's
/// CellRenderer: the offset scales but does not flip, and swapping the axes keeps that corner.
Affine tile_in_box(const TileUse& tile, Vec2 size, Vec2 corner) {
    const Vec2 natural = natural_size(tile);
    Vec2 scale{size.x / natural.x, size.y / natural.y};
    if (tile.tileset->keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);

    Affine turn = tile.swap_axes ? Affine{{0, 1}, {1, 0}, {}} : Affine{};
    turn = Affine::scaling({tile.flip_x ? -1.0F : 1.0F, tile.flip_y ? -1.0F : 1.0F}) * turn;
    const Vec2 box = tile.swap_axes ? Vec2{size.y, size.x} : size;
    const Vec2 center =
        corner + Vec2{box.x, -box.y} / 2 + multiply_each(tile.tileset->offset, scale);
    return Affine::moving(center) * turn * Affine::scaling(scale) * Affine::moving(-natural / 2);
}

}  // namespace

Vec2 natural_size(const TileUse& tile) {
    return tile.entry->size.value_or(tile.tileset->tile_size);
}

Vec2 size_in_cell(const TileUse& tile, Vec2 cell_size) {
    return tile.tileset->fit_to_cell ? cell_size : natural_size(tile);
}

Vec2 size_of(const Object& object) {
    const Vec2 given = object.figure.size;
    if (!object.tile) return given;
    const Vec2 natural = natural_size(*object.tile);
    return {given.x != 0 ? given.x : natural.x, given.y != 0 ? given.y : natural.y};
}

Affine tile_in_cell(const TileUse& tile, Vec2 cell_size) {
    return tile_in_box(tile, size_in_cell(tile, cell_size), {0, cell_size.y});
}

Affine tile_in_object(const Object& object) {
    const Vec2 size = size_of(object);
    return tile_in_box(*object.tile, size, multiply_each(size, Vec2{0, 1} - object.alignment));
}

Affine object_in_parent(const Object& object) {
    return Affine::placing({object.position, degrees(object.degrees).rotation()});
}

}  // namespace thud::files::tiled
