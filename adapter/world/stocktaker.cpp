#include "world/stocktaker.hpp"

#include <algorithm>
#include <utility>

#include "tiles/tile_geometry.hpp"
#include "world/snapshot_data.hpp"
#include "world/world_state.hpp"

namespace thud::detail {
namespace {

// Nothing but its own record may know of it. A grid's loaded chunks change as bodies pass.
bool suits_scenery(const WorldState& state, BodyIndex body) {
    const BodyRecord& record = state.bodies[body];
    if (record.motion != Motion::fixed || state.moves.moved_in_last_step(body)) return false;
    if (layer_of(record) != Layer::none && state.broad_phase.changed(body)) return false;
    if (record.sensor && state.simulation.holds(body)) return false;
    if (body < state.movers.memories.size() &&
        state.movers.memories[body].mover == state.bodies.id_of(body))
        return false;
    bool ignores = false;
    state.rules.ignored().for_each_partner(body, [&](BodyIndex /*other*/) { ignores = true; });
    return !ignores && state.joints.of(body).empty() && TileGeometry::of(record.shape) == nullptr;
}

}  // namespace

void Stocktaker::review(WorldState& state) {
    if (!state.backend.restores_in_place) return;
    state.bodies.for_each_actor(
        [&](BodyIndex body) { debt_ += suits_scenery(state, body) ? 1 : 0; });
    if (debt_ <= (scenery_ ? scenery_->props.size() : 0)) return;

    drop(state);
    auto scenery = std::make_shared<Scenery>();
    state.bodies.for_each([&](BodyIndex body) {
        if (!suits_scenery(state, body)) return;
        scenery->props.push_back(
            {state.bodies.id_of(body), saved_body(state, body), state.bodies[body].abuts});
    });
    for (const Scenery::Prop& prop : scenery->props) state.bodies.make_scenery(prop.id.index);
    adopt(std::move(scenery));
}

void Stocktaker::adopt(std::shared_ptr<const Scenery> scenery) {
    scenery_ = std::move(scenery);
    debt_ = 0;
}

void Stocktaker::drop(WorldState& state) {
    state.bodies.for_each([&](BodyIndex body) { state.bodies.note_edit(body); });
    adopt(nullptr);
}

}  // namespace thud::detail
