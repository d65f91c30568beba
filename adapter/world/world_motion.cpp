// Where bodies are, and what moves them.

#include <algorithm>

#include "model/body_checks.hpp"
#include "support/checks.hpp"
#include "tiles/tile_geometry.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

namespace {

using detail::BodyRecord;
using detail::WorldState;

void place(WorldState& state, BodyId body, const Pose& pose) {
    detail::check_point("position", pose.position);
    BodyRecord& record = state.bodies.at(body);
    record.pose = record.previous = pose;
    state.kinematics.cancel_target(body.index);
    state.simulation.update_pose(body.index);
    state.note_placement(body.index);
    state.moves.record_teleport(body);
}

void send(WorldState& state, BodyIndex body, const Pose& target) {
    if (const Motion motion = state.bodies[body].motion; motion != Motion::kinematic) {
        detail::check_motion("move_to", motion, Motion::kinematic);
    }
    detail::check_point("position", target.position);
    state.kinematics.move_to(body, target, state.lasting);
}

void change_velocity(WorldState& state, BodyIndex body, const Velocity& velocity) {
    const Motion motion = state.bodies[body].motion;
    if (motion == Motion::fixed) {
        throw Error("a fixed (static) body has no velocity or spin to set; make it kinematic");
    }
    state.simulation.set_velocity(body, velocity);
    if (motion == Motion::kinematic) state.kinematics.coast(body);
    if (motion == Motion::dynamic) state.ccd.add_candidate(body);
}

const BodyRecord& dynamic_record(WorldState& state, BodyId body, std::string_view action) {
    const BodyRecord& record = state.bodies.at(body);
    detail::check_motion(action, record.motion, Motion::dynamic);
    return record;
}

void kick(WorldState& state, BodyIndex body, Vec2 impulse, Vec2 arm) {
    const MassProperties mass = detail::mass_of(state.bodies[body]);
    detail::check_within("impulse divided by mass", impulse / mass.mass, limits::speed);
    Velocity velocity = state.simulation.velocity(body);
    velocity.linear += impulse / mass.mass;
    if (mass.inertia > 0) velocity.angular += cross(arm, impulse) / mass.inertia;
    detail::check_velocity(velocity);
    change_velocity(state, body, velocity);
}

Vec2 arm_to(const BodyRecord& record, Vec2 point) {
    detail::check_point("point", point);
    return point - detail::center_of_mass(record);
}

}  // namespace

Pose World::pose(BodyId body) const {
    return state_->bodies.at(body).pose;
}
Vec2 World::position(BodyId body) const {
    return pose(body).position;
}
Angle World::angle(BodyId body) const {
    return angle_of(pose(body).rotation);
}
Bounds World::bounds(BodyId body) const {
    const BodyRecord& record = state_->bodies.at(body);
    const detail::TileGeometry* tiles = detail::TileGeometry::of(record.shape);
    return tiles != nullptr ? tiles->tight_bounds(record.pose) : record.bounds();
}

void World::teleport(BodyId body, Vec2 position) {
    place(*state_, body, {position, pose(body).rotation});
    record_edit<Entry::teleport>(*state_, body, position);
}

void World::teleport(BodyId body, Vec2 position, Angle angle) {
    place(*state_, body, {position, detail::checked_rotation("angle", angle)});
    record_edit<Entry::teleport_turned>(*state_, body, position, angle);
}

void World::move_to(BodyId body, Vec2 position) {
    const BodyIndex index = state_->bodies.index_of(body);
    send(*state_, index, {position, state_->kinematics.target_of(index).rotation});
    record_edit<Entry::move_to>(*state_, body, position);
}

void World::move_to(BodyId body, Vec2 position, Angle angle) {
    send(*state_, state_->bodies.index_of(body),
         {position, detail::checked_rotation("angle", angle)});
    record_edit<Entry::move_to_turned>(*state_, body, position, angle);
}

Pose World::destination(BodyId body) const {
    return state_->kinematics.target_of(state_->bodies.index_of(body));
}

Vec2 World::velocity(BodyId body) const {
    return state_->simulation.velocity(state_->bodies.index_of(body)).linear;
}

Angle World::spin(BodyId body) const {
    return radians(state_->simulation.velocity(state_->bodies.index_of(body)).angular);
}

void World::set_velocity(BodyId body, Vec2 velocity) {
    detail::check_velocity({velocity});
    change_velocity(*state_, state_->bodies.index_of(body), {velocity, spin(body).radians()});
    record_edit<Entry::set_velocity>(*state_, body, velocity);
}

void World::set_spin(BodyId body, Angle spin) {
    detail::check_velocity({{}, spin.radians()});
    change_velocity(*state_, state_->bodies.index_of(body), {velocity(body), spin.radians()});
    record_edit<Entry::set_spin>(*state_, body, spin);
}

float World::mass(BodyId body) const {
    return detail::mass_of(state_->bodies.at(body)).mass;
}

Vec2 World::center_of_mass(BodyId body) const {
    const BodyRecord& record = state_->bodies.at(body);
    return to_world(record.pose, detail::mass_of(record).center);
}

float World::inertia(BodyId body) const {
    return detail::mass_of(state_->bodies.at(body)).inertia;
}

Vec2 World::velocity_at(BodyId body, Vec2 point) const {
    const Vec2 arm = arm_to(state_->bodies.at(body), point);
    return thud::velocity_at(state_->simulation.velocity(body.index), arm);
}

void World::apply_impulse(BodyId body, Vec2 impulse) {
    dynamic_record(*state_, body, "apply_impulse");
    kick(*state_, body.index, impulse, {});
    record_edit<Entry::apply_impulse>(*state_, body, impulse);
}

void World::apply_impulse(BodyId body, Vec2 impulse, Vec2 point) {
    kick(*state_, body.index, impulse,
         arm_to(dynamic_record(*state_, body, "apply_impulse"), point));
    record_edit<Entry::apply_impulse_at>(*state_, body, impulse, point);
}

void World::apply_force(BodyId body, Vec2 force) {
    dynamic_record(*state_, body, "apply_force");
    state_->loads.add_force(body.index, {force, 0}, state_->lasting);
    record_edit<Entry::apply_force>(*state_, body, force);
}

void World::apply_force(BodyId body, Vec2 force, Vec2 point) {
    const Vec2 arm = arm_to(dynamic_record(*state_, body, "apply_force"), point);
    state_->loads.add_force(body.index, {force, cross(arm, force)}, state_->lasting);
    record_edit<Entry::apply_force_at>(*state_, body, force, point);
}

void World::apply_torque(BodyId body, float torque) {
    dynamic_record(*state_, body, "apply_torque");
    state_->loads.add_force(body.index, {{}, torque}, state_->lasting);
    record_edit<Entry::apply_torque>(*state_, body, torque);
}

void World::apply_angular_impulse(BodyId body, float impulse) {
    const float inertia =
        detail::mass_of(dynamic_record(*state_, body, "apply_angular_impulse")).inertia;
    detail::check_finite("angular impulse", impulse);
    Velocity velocity = state_->simulation.velocity(body.index);
    if (inertia > 0) velocity.angular += impulse / inertia;
    detail::check_velocity(velocity);
    change_velocity(*state_, body.index, velocity);
    record_edit<Entry::apply_angular_impulse>(*state_, body, impulse);
}

void World::apply_force_if_awake(BodyId body, Vec2 force) {
    dynamic_record(*state_, body, "apply_force_if_awake");
    state_->loads.add_force_if_awake(body.index, {force, 0}, state_->lasting);
    record_edit<Entry::apply_force_if_awake>(*state_, body, force);
}

bool World::asleep(BodyId body) const {
    return state_->simulation.asleep(state_->bodies.index_of(body));
}

void World::wake(BodyId body) {
    state_->simulation.wake(state_->bodies.index_of(body));
    record_edit<Entry::wake>(*state_, body);
}

}  // namespace thud
