// Reading and changing the fields of a living body.

#include "model/body_checks.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

namespace {

using detail::BodyRecord;
using detail::Material;
using detail::WorldState;

template <Entry entry, class T>
void set_extra(WorldState& state, BodyId body, T BodyDef::*field, const T& value) {
    BodyDef def = detail::definition_of(state.bodies.at(body), {});
    if (def.*field == value) return;
    def.*field = value;
    state.redefine(body.index, def);
    record_edit<entry>(state, body, value);
}

template <Entry entry, class T>
void set_material(WorldState& state, BodyId body, T Material::*field, T value) {
    BodyRecord& record = state.bodies.at(body);
    if (record.material.*field == value) return;
    BodyRecord edited = record;
    edited.material.*field = value;
    const BodyDef def = detail::definition_of(edited, {});
    detail::check_fields(def);
    record.material = edited.material;
    if (record.extras) state.bodies.redefine(body.index, def);
    state.simulation.update_properties(body.index);
    state.loads.track(body.index);
    state.waker.wake_neighbours(body.index);
    record_edit<entry>(state, body, value);
}

}  // namespace

Motion World::motion(BodyId body) const {
    return state_->bodies.at(body).motion;
}
Shape World::shape(BodyId body) const {
    return detail::part_of(state_->bodies.at(body), 0).shape;
}
Shape World::whole_shape(BodyId body) const {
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
    BodyDef edited = definition(body);
    edited.motion = motion;
    detail::check_fields(edited);
    if (motion == Motion::dynamic) state_->simulation.start();

    state_->detach(body.index);
    state_->kinematics.forget(body.index);
    record.motion = motion;
    state_->simulation.set_velocity(body.index,
                                    motion == Motion::fixed ? Velocity{} : record.velocity);
    state_->attach(body.index);
    if (motion == Motion::kinematic) state_->kinematics.coast(body.index);
    record_edit<Entry::set_motion>(*state_, body, motion);
}

void World::set_shape(BodyId body, const Shape& shape) {
    BodyDef def = definition(body);
    def.shape = shape;
    state_->redefine(body.index, def);
    record_edit<Entry::set_shape>(*state_, body, shape);
}

void World::set_density(BodyId body, float density) {
    set_material<Entry::set_density>(*state_, body, &Material::density, density);
}

void World::set_friction(BodyId body, float friction) {
    set_material<Entry::set_friction>(*state_, body, &Material::friction, friction);
}

void World::set_restitution(BodyId body, float restitution) {
    set_material<Entry::set_restitution>(*state_, body, &Material::restitution, restitution);
}

void World::set_linear_damping(BodyId body, float damping) {
    set_material<Entry::set_linear_damping>(*state_, body, &Material::linear_damping, damping);
}

void World::set_angular_damping(BodyId body, float damping) {
    set_material<Entry::set_angular_damping>(*state_, body, &Material::angular_damping, damping);
}

void World::set_gravity_scale(BodyId body, float scale) {
    set_material<Entry::set_gravity_scale>(*state_, body, &Material::gravity_scale, scale);
}

void World::set_fixed_rotation(BodyId body, bool fixed) {
    set_material<Entry::set_fixed_rotation>(*state_, body, &Material::fixed_rotation, fixed);
    if (fixed && motion(body) == Motion::dynamic && spin(body) != Angle{}) set_spin(body, {});
}

void World::set_sensor(BodyId body, bool sensor) {
    BodyRecord& record = state_->bodies.at(body);
    if (record.sensor == sensor) return;
    if (record.extras && record.extras->def.field)
        throw Error("a body with a field must be a sensor");
    state_->detach(body.index);
    record.sensor = sensor;
    state_->attach(body.index);
    record_edit<Entry::set_sensor>(*state_, body, sensor);
}

void World::set_enabled(BodyId body, bool enabled) {
    state_->set_enabled(state_->bodies.index_of(body), enabled);
    record_edit<Entry::set_enabled>(*state_, body, enabled);
}

void World::set_filter(BodyId body, Filter filter) {
    BodyRecord& record = state_->bodies.at(body);
    if (record.filter == filter) return;
    record.filter = filter;
    state_->simulation.update_pieces(body.index);
    state_->note_placement(body.index);
    record_edit<Entry::set_filter>(*state_, body, filter);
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
    record_edit<Entry::set_ignored>(*state_, a, b, ignored);
}

bool World::ignored(BodyId a, BodyId b) const {
    return state_->rules.ignored().contains(
        {state_->bodies.index_of(a), state_->bodies.index_of(b)});
}

void World::set_user(BodyId body, UserData user) {
    state_->bodies.at(body).user = user;
    record_edit<Entry::set_user>(*state_, body, user);
}

void World::set_surface_speed(BodyId body, float speed) {
    set_extra<Entry::set_surface_speed>(*state_, body, &BodyDef::surface_speed, speed);
}

void World::set_rolling_resistance(BodyId body, float resistance) {
    set_extra<Entry::set_rolling_resistance>(*state_, body, &BodyDef::rolling_resistance,
                                             resistance);
}

void World::set_bumper_speed(BodyId body, float speed) {
    set_extra<Entry::set_bumper_speed>(*state_, body, &BodyDef::bumper_speed, speed);
}

void World::set_break_impulse(BodyId body, float impulse) {
    set_extra<Entry::set_break_impulse>(*state_, body, &BodyDef::break_impulse, impulse);
}

void World::set_mass(BodyId body, std::optional<float> mass) {
    set_extra<Entry::set_mass>(*state_, body, &BodyDef::mass, mass);
}

void World::set_center_of_mass(BodyId body, OptionalVec2 center) {
    set_extra<Entry::set_center_of_mass>(*state_, body, &BodyDef::center_of_mass, center);
}

void World::set_inertia(BodyId body, std::optional<float> inertia) {
    set_extra<Entry::set_inertia>(*state_, body, &BodyDef::inertia, inertia);
}

void World::set_can_sleep(BodyId body, bool can_sleep) {
    set_extra<Entry::set_can_sleep>(*state_, body, &BodyDef::can_sleep, can_sleep);
}

void World::set_field(BodyId body, const std::optional<ForceField>& field) {
    set_extra<Entry::set_field>(*state_, body, &BodyDef::field, field);
}

}  // namespace thud
