// Reading and editing the tiles of a living body.

#include <algorithm>

#include "tiles/tile_geometry.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

namespace {

using detail::TileGeometry;

const TileGeometry& tiles_of(const detail::BodyRecord& record) {
    const TileGeometry* tiles = TileGeometry::of(record.shape);
    if (record.has_parts()) throw Error("the tiles of a body with parts cannot be read or set");
    if (tiles == nullptr) throw Error("the body's shape is not a tile grid");
    return *tiles;
}

// The simulator has forgotten its contacts with the whole chunk, so all of those are measured
// again. The rest of the map is left alone, which is why the grid is not noted as changed.
void wake_around(detail::WorldState& state, BodyIndex grid, Cell cell) {
    const detail::BodyRecord& record = state.bodies[grid];
    const float margin = 2 * state.simulation.settings().contact_tolerance();
    const Bounds near = grown(to_world(record.pose, tiles_of(record).reach_of_cell(cell)), margin);
    const Bounds chunk =
        grown(to_world(record.pose, tiles_of(record).reach_of_chunk(cell)), margin);
    const bool fixed_solid = record.motion == Motion::fixed && !record.sensor;

    state.found_bodies.clear();
    for (const detail::Layer layer : detail::all_layers) {
        if (layer == detail::Layer::fixed && fixed_solid) continue;
        state.broad_phase.query(layer, chunk, state.found_bodies);
    }
    std::ranges::sort(state.found_bodies);
    for (const BodyIndex body : state.found_bodies) {
        if (body == grid || !state.rules.may_collide(body, grid)) continue;
        const Bounds bounds = state.bodies[body].bounds();
        if (!meet(bounds, chunk)) continue;
        state.contacts.mark_dirty(body);
        if (!meet(bounds, near)) continue;
        state.broad_phase.note_change(body);
        if (state.rules.simulated(body, grid)) state.simulation.tiles_changed_near(body);
    }
}

}  // namespace

const TileGrid& World::tiles(BodyId body) const {
    return tiles_of(state_->bodies.at(body)).grid();
}

void World::set_tile(BodyId body, Cell cell, const Tile& tile) {
    detail::BodyRecord& record = state_->bodies.at(body);
    const TileGrid& grid = tiles_of(record).grid();
    if (grid.contains(cell) && grid.at(cell) == tile) return;

    const Bounds before = record.bounds();
    TileGeometry::set_tile(record.shape, cell, tile);
    if (record.extras) state_->bodies.redefine(body.index, definition(body));
    if (record.dynamic()) {
        state_->simulation.update_properties(body.index);
        state_->waker.wake_neighbours(body.index);
    } else if (record.bounds() != before) {
        state_->broad_phase.note_change(body.index);
        state_->seams.note_placement(body.index);
    }
    state_->simulation.update_tile(body.index, cell);
    wake_around(*state_, body.index, cell);
    record_edit<Entry::set_tile>(*state_, body, cell, tile);
}

}  // namespace thud
