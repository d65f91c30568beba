// Lists what there is to draw, from back to front.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include <thud/limits.hpp>

#include "level.hpp"
#include "placement.hpp"

namespace thud::files::tiled {
namespace {

using Visit = std::function<void(const MapSprite&)>;

std::optional<Cutout> cutout_of(const TileUse& tile) {
    const Tileset& tileset = *tile.tileset;
    if (tile.entry->cutout || !tileset.sheet || tileset.columns == 0) return tile.entry->cutout;
    const std::uint32_t row = tile.id / tileset.columns;
    const Vec2 place{static_cast<float>(tile.id % tileset.columns), static_cast<float>(row)};
    const Vec2 corner =
        Vec2{tileset.margin, tileset.margin} +
        multiply_each(place, tileset.tile_size + Vec2{tileset.spacing, tileset.spacing});
    return Cutout{*tileset.sheet, {corner, corner + tileset.tile_size}};
}

/// How far beyond its cell any tile may be drawn.
float overhang_of(const Map& map) {
    float overhang = 0;
    for (const Tileset& tileset : map.all_tilesets) {
        float largest = std::max(max_norm(tileset.tile_size), max_norm(map.cell_size));
        for (const auto& [id, entry] : tileset.entries) {
            largest = std::max(largest, max_norm(entry.size.value_or(Vec2{})));
        }
        const float scale = tileset.fit_to_cell ? max_norm(map.cell_size) : 1;
        overhang = std::max(overhang, largest + max_norm(tileset.offset) * scale);
    }
    return overhang;
}

/// Those from `first` to `last`, both included, of the steps of `pitch` that meet a range.
struct Steps {
    int first = 0;
    int last = 0;

    static Steps across(float low, float high, float pitch) {
        const auto step_at = [&](float pixels) {
            return static_cast<int>(std::floor(std::clamp(pixels / pitch, -1e8F, 1e8F)));
        };
        return {step_at(low), step_at(high)};
    }
    [[nodiscard]] Steps within(int start, int count) const {
        return {std::max(first, start), std::min(last, start + count - 1)};
    }
    template <class Call>
    void for_each(bool backward, const Call& call) const {
        for (int i = first; i <= last; ++i) call(backward ? first + last - i : i);
    }
};

class ArtWalk {
public:
    ArtWalk(const Level& level, const Bounds& region, const Visit& visit)
        : level_(level), map_(level.map), visit_(visit), overhang_(overhang_of(level.map)) {
        const Vec2 a = map_point(level.to_world(), region.min);
        const Vec2 b = map_point(level.to_world(), region.max);
        region_ = {min_each(a, b), max_each(a, b)};
    }

    void tiles(const Layer& layer, std::optional<std::size_t> carrier) const {
        // A layer that moves could be anywhere.
        const Bounds near =
            grown(shifted(region_, -layer.offset), carrier ? 4 * limits::coordinate : overhang_);
        const Steps columns = Steps::across(near.min.x, near.max.x, map_.cell_size.x);
        const Steps rows = Steps::across(near.min.y, near.max.y, map_.cell_size.y);
        for (const Chunk* chunk : chunks_in_order(layer, near)) {
            rows.within(chunk->first.row, chunk->rows).for_each(map_.draw_upward, [&](int row) {
                columns.within(chunk->first.column, chunk->columns)
                    .for_each(map_.draw_leftward, [&](int column) {
                        cell(layer, *chunk, {column, row}, carrier);
                    });
            });
        }
    }

    void objects(const Layer& layer, std::span<const std::optional<std::size_t>> bodies) const {
        std::vector<std::size_t> order(layer.objects.size());
        std::iota(order.begin(), order.end(), 0);
        if (layer.draw_top_down) {
            std::ranges::stable_sort(order, {},
                                     [&](std::size_t i) { return layer.objects[i].position.y; });
        }
        for (const std::size_t i : order) {
            const Object& object = layer.objects[i];
            if (!object.tile || !object.visible) continue;
            tile(*object.tile, level_.mirror() * tile_in_object(object),
                 layer.opacity * object.opacity, bodies[i]);
        }
    }

    void image(const Layer& layer, float least_size) const {
        const Vec2 size = layer.image->source.size();
        if (size == Vec2{} || (layer.repeat_x && size.x < least_size) ||
            (layer.repeat_y && size.y < least_size)) {
            return;
        }
        const Bounds near = shifted(region_, -layer.offset);
        const Steps columns =
            layer.repeat_x ? Steps::across(near.min.x, near.max.x, size.x) : Steps{};
        const Steps rows = layer.repeat_y ? Steps::across(near.min.y, near.max.y, size.y) : Steps{};
        rows.for_each(false, [&](int row) {
            columns.for_each(false, [&](int column) {
                const Vec2 steps{static_cast<float>(column), static_cast<float>(row)};
                const Affine placement = Affine::moving(layer.offset + multiply_each(steps, size));
                visit_({layer.image->picture, layer.image->source,
                        level_.to_world() * placement * Affine::scaling(size), layer.opacity});
            });
        });
    }

private:
    [[nodiscard]] std::vector<const Chunk*> chunks_in_order(const Layer& layer,
                                                            const Bounds& near) const {
        std::vector<const Chunk*> chunks;
        for (const Chunk& chunk : layer.chunks) {
            if (meet(map_.bounds_of(chunk), near)) chunks.push_back(&chunk);
        }
        std::ranges::stable_sort(chunks, {}, [&](const Chunk* chunk) {
            return std::tuple{map_.draw_upward ? -chunk->first.row : chunk->first.row,
                              map_.draw_leftward ? -chunk->first.column : chunk->first.column};
        });
        return chunks;
    }

    void cell(const Layer& layer, const Chunk& chunk, Cell at,
              std::optional<std::size_t> carrier) const {
        const auto use = map_.tilesets.find(chunk.gids[chunk.index_of(at)], chunk.origin);
        if (!use) return;
        Affine placement = level_.to_world() * Affine::moving(layer.offset + map_.corner_of(at)) *
                           tile_in_cell(*use, map_.cell_size);
        if (carrier) placement.origin -= level_.bodies[*carrier].def.position;
        tile(*use, placement, layer.opacity, carrier);
    }

    void tile(const TileUse& use, const Affine& placement, float opacity,
              std::optional<std::size_t> body) const {
        const std::optional<Cutout> cutout = cutout_of(use);
        if (!cutout || map_.pictures[cutout->picture].size == Vec2{}) return;
        visit_({cutout->picture, cutout->source, placement * Affine::scaling(natural_size(use)),
                opacity, body});
    }

    const Level& level_;
    const Map& map_;
    const Visit& visit_;
    float overhang_;
    /// In Tiled's pixels.
    Bounds region_;
};

}  // namespace

void visit_art(const Level& level, const Bounds& region, float least_size, const Visit& visit) {
    const ArtWalk walk(level, region, visit);
    const Vec2 cell_size = level.map.cell_size;
    for (std::size_t i = 0; i < level.map.layers.size(); ++i) {
        const Layer& layer = level.map.layers[i];
        if (!layer.visible) continue;
        if (std::min(cell_size.x, cell_size.y) >= least_size)
            walk.tiles(layer, level.tile_carriers[i]);
        walk.objects(layer, level.object_bodies[i]);
        if (layer.image) walk.image(layer, least_size);
    }
}

}  // namespace thud::files::tiled
