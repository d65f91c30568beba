// One-way bodies.

#include "model/body_checks.hpp"
#include "model/capabilities.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

void World::set_one_way(BodyId body, bool one_way) {
    detail::BodyRecord& record = state_->bodies.at(body);
    if (record.one_way == one_way) return;
    detail::check_supported(state_->backend, BodyDef{.one_way = one_way});
    record.one_way = one_way;
    state_->simulation.update_pieces(body.index);
    state_->note_placement(body.index);
    record_edit<Entry::set_one_way>(*state_, body, one_way);
}

void World::drop_through(BodyId body) {
    detail::check_motion("drop_through", motion(body), Motion::dynamic);
    detail::OneWayRules& one_way = state_->rules.one_way();
    bool dropped = false;
    state_->contacts.for_each_neighbour(body.index, [&](BodyIndex other) {
        if (!state_->bodies[other].one_way || !one_way.governs(body.index, other)) return;
        one_way.drop(body.index, other);
        dropped = true;
    });
    if (dropped) state_->waker.wake_neighbours(body.index);
    record_edit<Entry::drop_through>(*state_, body);
}

}  // namespace thud
