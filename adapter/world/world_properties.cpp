// Reading and changing the fields of a living body.

#include "model/body_checks.hpp"
#include "world/world_state.hpp"

namespace thud {
namespace {

using detail::BodyRecord;
using detail::Material;
using detail::WorldState;

template <class T>
void set_material(WorldState& state, detail::Entry entry, BodyId body, T Material::*field,
                  T value) {
    BodyRecord& record = state.bodies.at(body);
    if (record.material.*field == value) return;
    Material material = record.material;
    material.*field = value;
    detail::check_material(material, record.motion);
    record.material = material;
    state.simulation.update_properties(body.index);
    state.loads.track(body.index);
    state.waker.wake_neighbours(body.index);
    record_edit(state, entry, body, value);
}

}  // namespace

Motion World::motion(BodyId body) const {
    return state_->bodies.at(body).motion;
}
Shape World::shape(BodyId body) const {
    return state_->bodies.at(body).shape;
}
bool World::enabled(BodyId body) const {
    return state_->bodies.at(body).enabled;
}
Filter World::filter(BodyId body) const {
    return state_->bodies.at(body).filter;
}
UserData World::user(BodyId body) const {
    return state_->bodies.at(body).user;
}

void World::set_motion(BodyId body, Motion motion) {
    BodyRecord& record = state_->bodies.at(body);
    if (record.motion == motion) return;
    detail::check_material(record.material, motion);
    if (motion == Motion::dynamic) state_->simulation.start();

    state_->detach(body.index);
    state_->kinematics.forget(body.index);
    record.motion = motion;
    state_->simulation.set_velocity(body.index,
                                    motion == Motion::fixed ? Velocity{} : record.velocity);
    state_->attach(body.index);
    if (motion == Motion::kinematic) state_->kinematics.coast(body.index);
    record_edit(*state_, detail::Entry::set_motion, body, motion);
}

void World::set_shape(BodyId body, const Shape& shape) {
    BodyRecord& record = state_->bodies.at(body);
    const bool changes_layer = record.shape.is_empty() != shape.is_empty();
    state_->bodies.set_shape(body.index, shape);
    if (changes_layer) {
        state_->broad_phase.remove(body.index);
        state_->broad_phase.add(body.index);
    }
    state_->simulation.update_properties(body.index);
    state_->simulation.update_pieces(body.index);
    state_->waker.wake_surroundings(body.index);
    record_edit(*state_, detail::Entry::set_shape, body, shape);
}

void World::set_density(BodyId body, float density) {
    set_material(*state_, detail::Entry::set_density, body, &Material::density, density);
}

void World::set_friction(BodyId body, float friction) {
    set_material(*state_, detail::Entry::set_friction, body, &Material::friction, friction);
}

void World::set_restitution(BodyId body, float restitution) {
    set_material(*state_, detail::Entry::set_restitution, body, &Material::restitution,
                 restitution);
}

void World::set_linear_damping(BodyId body, float damping) {
    set_material(*state_, detail::Entry::set_linear_damping, body, &Material::linear_damping,
                 damping);
}

void World::set_angular_damping(BodyId body, float damping) {
    set_material(*state_, detail::Entry::set_angular_damping, body, &Material::angular_damping,
                 damping);
}

void World::set_gravity_scale(BodyId body, float scale) {
    set_material(*state_, detail::Entry::set_gravity_scale, body, &Material::gravity_scale, scale);
}

void World::set_fixed_rotation(BodyId body, bool fixed) {
    set_material(*state_, detail::Entry::set_fixed_rotation, body, &Material::fixed_rotation,
                 fixed);
    if (fixed && motion(body) == Motion::dynamic && spin(body) != Angle{}) set_spin(body, {});
}

void World::set_sensor(BodyId body, bool sensor) {
    BodyRecord& record = state_->bodies.at(body);
    if (record.sensor == sensor) return;
    state_->detach(body.index);
    record.sensor = sensor;
    state_->attach(body.index);
    record_edit(*state_, detail::Entry::set_sensor, body, sensor);
}

void World::set_enabled(BodyId body, bool enabled) {
    state_->set_enabled(state_->bodies.index_of(body), enabled);
    record_edit(*state_, detail::Entry::set_enabled, body, enabled);
}

void World::set_filter(BodyId body, Filter filter) {
    BodyRecord& record = state_->bodies.at(body);
    if (record.filter == filter) return;
    record.filter = filter;
    state_->simulation.update_pieces(body.index);
    state_->waker.wake_surroundings(body.index);
    record_edit(*state_, detail::Entry::set_filter, body, filter);
}

void World::set_ignored(BodyId a, BodyId b, bool ignored) {
    if (this->ignored(a, b) == ignored) return;
    if (a == b) throw Error("set_ignored needs two bodies, but was given the same one twice");
    if (ignored) {
        state_->rules.ignored().add({a.index, b.index});
    } else {
        state_->rules.ignored().remove({a.index, b.index});
    }
    // Renewing one body's pieces has the engine ask again; a level's would be far more work.
    const BodyIndex renewed = motion(a) == Motion::dynamic ? a.index : b.index;
    state_->simulation.update_pieces(renewed);
    state_->waker.wake_neighbours(renewed);
    state_->simulation.wake(b.index);
    record_edit(*state_, detail::Entry::set_ignored, a, b, ignored);
}

bool World::ignored(BodyId a, BodyId b) const {
    return state_->rules.ignored().contains(
        {state_->bodies.index_of(a), state_->bodies.index_of(b)});
}

void World::set_user(BodyId body, UserData user) {
    state_->bodies.at(body).user = user;
    record_edit(*state_, detail::Entry::set_user, body, user);
}

}  // namespace thud
