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
    if (tile.missing) return std::nullopt;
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
    float cell = 0;
    for (const Layer& layer : map.layers) cell = std::max(cell, max_norm(layer.cell_size));
    float overhang = 0;
    for (const Tileset& tileset : map.all_tilesets) {
        float largest = std::max(max_norm(tileset.tile_size), cell);
        for (const auto& [id, entry] : tileset.entries) {
            largest = std::max(largest, max_norm(entry.size.value_or(Vec2{})));
        }
        const float scale = tileset.fit_to_cell ? cell : 1;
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
        : level_(level),
          map_(level.map),
          visit_(visit),
          overhang_(overhang_of(level.map)),
          region_(level.mirrored(region)) {}

    void tiles(const Layer& layer, std::optional<std::size_t> carrier) const {
        // A layer that moves could be anywhere.
        const Bounds near =
            grown(shifted(region_, -layer.offset), carrier ? 4 * limits::coordinate : overhang_);
        const Steps columns = Steps::across(near.min.x, near.max.x, layer.cell_size.x);
        const Steps rows = Steps::across(near.min.y, near.max.y, layer.cell_size.y);
        for (const Chunk* chunk : chunks_in_order(layer, near)) {
            rows.within(chunk->first.row, chunk->rows).for_each(layer.draw_upward, [&](int row) {
                columns.within(chunk->first.column, chunk->columns)
                    .for_each(layer.draw_leftward, [&](int column) {
                        cell(layer, *chunk, {column, row}, carrier);
                    });
            });
        }
    }

    void art(const Layer& layer, std::optional<std::size_t> carrier) const {
        Affine frame = level_.to_world() * Affine::moving(layer.offset);
        if (carrier) frame.origin -= level_.bodies[*carrier].def.position;
        const Bounds near = shifted(region_, -layer.offset);
        for (const LooseSprite& sprite : layer.art) {
            const Vec2 a = sprite.placement.origin;
            const Vec2 b = map_point(sprite.placement, {1, 1});
            if (carrier || meet({min_each(a, b), max_each(a, b)}, near))
                loose(sprite, frame, layer.opacity, carrier);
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
            for (const LooseSprite& sprite : object.art)
                loose(sprite, level_.mirror(), layer.opacity, bodies[i]);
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
    [[nodiscard]] static std::vector<const Chunk*> chunks_in_order(const Layer& layer,
                                                                   const Bounds& near) {
        std::vector<const Chunk*> chunks;
        for (const Chunk& chunk : layer.chunks) {
            if (meet(layer.bounds_of(chunk), near)) chunks.push_back(&chunk);
        }
        std::ranges::stable_sort(chunks, {}, [&](const Chunk* chunk) {
            return std::tuple{layer.draw_upward ? -chunk->first.row : chunk->first.row,
                              layer.draw_leftward ? -chunk->first.column : chunk->first.column};
        });
        return chunks;
    }

    void cell(const Layer& layer, const Chunk& chunk, Cell at,
              std::optional<std::size_t> carrier) const {
        const auto use = layer.tilesets->find(chunk.gids[chunk.index_of(at)], chunk.origin);
        if (!use) return;
        Affine placement = level_.to_world() * Affine::moving(layer.offset + layer.corner_of(at)) *
                           tile_in_cell(*use, layer.cell_size);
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

    void loose(const LooseSprite& sprite, const Affine& frame, float opacity,
               std::optional<std::size_t> body) const {
        if (map_.pictures[sprite.cutout.picture].size == Vec2{}) return;
        visit_({sprite.cutout.picture, sprite.cutout.source, frame * sprite.placement,
                opacity * sprite.opacity, body});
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
    for (std::size_t i = 0; i < level.map.layers.size(); ++i) {
        const Layer& layer = level.map.layers[i];
        if (!layer.visible) continue;
        // A level's group has its background, and no cells.
        if (layer.chunks.empty() || std::min(layer.cell_size.x, layer.cell_size.y) >= least_size) {
            if (layer.draw_cells && !layer.chunks.empty())
                walk.tiles(layer, level.tile_carriers[i]);
            walk.art(layer, level.tile_carriers[i]);
        }
        walk.objects(layer, level.object_bodies[i]);
        if (layer.image) walk.image(layer, least_size);
    }
}

}  // namespace thud::files::tiled
