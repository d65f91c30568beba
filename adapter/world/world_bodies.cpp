// Making, destroying and listing bodies and their contacts.

#include <algorithm>

#include "model/capabilities.hpp"
#include "world/joint_upkeep.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

namespace {

void sort_by_bodies(std::vector<BodyContact>& contacts) {
    std::ranges::sort(contacts, {}, [](const BodyContact& contact) {
        return key_of({contact.a.index, contact.b.index});
    });
}

}  // namespace

BodyId World::create(const BodyDef& def) {
    validate(def);
    detail::check_supported(state_->backend, def);
    if (def.motion == Motion::dynamic) state_->simulation.start();
    const BodyIndex index = state_->bodies.add(def);
    state_->attach(index);
    if (def.motion == Motion::kinematic) state_->kinematics.coast(index);
    record_edit<Entry::create>(*state_, def);
    return state_->bodies.id_of(index);
}

bool World::destroy(BodyId body) {
    if (!contains(body)) return false;
    state_->detach(body.index);
    state_->contacts.end_contacts(body.index);
    state_->kinematics.forget(body.index);
    state_->loads.forget(body.index);
    state_->rules.ignored().forget(body.index);
    detail::destroy_joints_of(*state_, body.index);
    state_->bodies.remove(body.index);
    record_edit<Entry::destroy>(*state_, body);
    return true;
}

bool World::contains(BodyId body) const {
    return state_->bodies.contains(body);
}

std::size_t World::body_count() const {
    return state_->bodies.size();
}

std::vector<BodyId> World::bodies() const {
    std::vector<BodyId> ids;
    ids.reserve(body_count());
    state_->bodies.for_each([&](BodyIndex index) { ids.push_back(state_->bodies.id_of(index)); });
    return ids;
}

BodyDef World::definition(BodyId body) const {
    const BodyIndex index = state_->bodies.index_of(body);
    return detail::definition_of(state_->bodies[index], state_->simulation.velocity(index));
}

std::vector<BodyContact> World::contacts() const {
    std::vector<BodyContact> found;
    state_->bodies.for_each([&](BodyIndex index) {
        state_->contacts.for_each_neighbour(index, [&](BodyIndex other) {
            if (index < other) found.push_back(state_->contacts.measure({index, other}));
        });
    });
    sort_by_bodies(found);
    return found;
}

std::vector<BodyContact> World::contacts(BodyId body) const {
    const BodyIndex index = state_->bodies.index_of(body);
    std::vector<BodyContact> found;
    state_->contacts.for_each_neighbour(index, [&](BodyIndex other) {
        found.push_back(state_->contacts.measure({index, other}));
    });
    sort_by_bodies(found);
    return found;
}

}  // namespace thud
