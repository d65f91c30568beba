#pragma once

#include "definitions.hpp"
#include "fields.hpp"

namespace thud::files::ldtk {

/// Turns the levels of one project into groups of layers.
class LevelReader {
public:
    /// `assembly` must outlive it.
    LevelReader(const Element& project, YAxis y_axis, tiled::Assembly& assembly);

    /// `level` is from the project or from a file of its own.
    void read(const Element& level, const std::string& name, const Bounds& bounds);

private:
    [[nodiscard]] FieldFrame frame_of(Vec2 corner, Vec2 cell_size) const;
    [[nodiscard]] std::vector<tiled::LooseSprite> read_background(const Element& level, Vec2 size);
    [[nodiscard]] tiled::Layer read_layer(const Element& instance, const tiled::Layer& group);
    [[nodiscard]] tiled::Chunk whole_chunk(const Element& instance, const tiled::Layer& layer);
    void read_int_grid(const Element& instance, const LayerDef& def, tiled::Layer& layer);
    void read_tiles(const Element& instance, const LayerDef& def, tiled::Layer& layer);
    void stack_tile(const Element& instance, const Element& tile, tiled::Gid gid,
                    tiled::Layer& layer);
    [[nodiscard]] tiled::Object read_entity(const Element& instance, const tiled::Layer& layer);
    [[nodiscard]] std::optional<tiled::Cutout> cutout_of(const Element& tile) const;

    tiled::Assembly& assembly_;
    tiled::Origin project_;
    YAxis y_axis_;
    Definitions defs_;
    tiled::Tally sprites_{limits::map_sprites, "tiles and other sprites in a project"};
};

}  // namespace thud::files::ldtk
