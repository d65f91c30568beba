// Making, reading, driving, breaking and destroying joints.

#include <algorithm>

#include "model/capabilities.hpp"
#include "model/joint_frames.hpp"
#include "support/checks.hpp"
#include "world/joint_upkeep.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

namespace {

using detail::JointRecord;
using detail::WorldState;

// Renewing one body's pieces has the engine ask again whether the two collide.
void reconsider_collision(WorldState& state, const JointRecord& record) {
    if (record.def.collide || record.spec.a == ground_body) return;
    const BodyIndex renewed = state.bodies[record.spec.b].dynamic() ? record.spec.b : record.spec.a;
    if (state.bodies[renewed].dynamic()) state.simulation.update_pieces(renewed);
    state.waker.wake_neighbours(renewed);
}

void remove_joint(WorldState& state, JointIndex joint) {
    state.simulation.remove_joint(joint);
    state.joints.remove(joint);
    reconsider_collision(state, state.joints[joint]);
}

// A winch has a ratchet: under more than its strength it holds, and winds no farther in.
void wind(WorldState& state, JointIndex joint) {
    JointRecord& record = state.joints[joint];
    const Motor& motor = record.def.motor;
    const JointState now = measure_joint(record, state.bodies);
    const float pull =
        -dot(state.simulation.joint_load(joint).force, normalized(now.anchor - now.base_anchor));
    if ((motor.speed < 0 ? pull : -pull) > motor.max_force) return;

    const SimulationSettings& settings = state.simulation.settings();
    // Much shorter, and a swinging body would whirl faster than any solver follows.
    const float shortest = std::min(settings.contact_tolerance(), record.spec.length);
    const float wound = std::clamp(record.spec.length + motor.speed * settings.step_seconds,
                                   shortest, limits::coordinate);
    record.def.length = record.spec.length = wound;
    state.simulation.update_length(joint);
}

}  // namespace

void detail::destroy_joints_of(WorldState& state, BodyIndex body) {
    while (!state.joints.of(body).empty()) {
        const JointIndex joint = state.joints.of(body).back();
        state.simulation.remove_joint(joint);
        state.joints.remove(joint);
    }
}

void detail::run_motors(WorldState& state) {
    state.joints.tended().for_each([&](JointIndex joint) {
        const JointRecord& record = state.joints[joint];
        const Motor& motor = record.def.motor;
        if (!record.simulated || (motor.spin == Angle{} && motor.speed == 0)) return;
        state.simulation.wake(record.spec.a);
        state.simulation.wake(record.spec.b);
        if (traits_of(record.def.kind).motor == JointAxis::length) wind(state, joint);
    });
}

void detail::break_overloaded_joints(WorldState& state) {
    state.joints.tended().for_each([&](JointIndex joint) {
        const JointRecord& record = state.joints[joint];
        const JointDef& def = record.def;
        if (std::isinf(def.break_force) && std::isinf(def.break_torque)) return;
        const JointLoad load = state.simulation.joint_load(joint);
        if (length(load.force) <= def.break_force && std::abs(load.torque) <= def.break_torque) {
            return;
        }
        state.broken_joints.push_back({.joint = state.joints.id_of(joint),
                                       .body = def.body,
                                       .base = def.base,
                                       .point = measure_joint(record, state.bodies).anchor,
                                       .force = load.force,
                                       .torque = load.torque,
                                       .user = def.user});
        remove_joint(state, joint);
    });
}

JointId World::create_joint(const JointDef& def) {
    const JointRecord record = detail::make_joint_record(def, state_->bodies);
    detail::check_supported(state_->backend, def);
    const JointIndex joint = state_->joints.add(record);
    if (def.base) state_->bodies.note_edit(record.spec.a);
    state_->bodies.note_edit(record.spec.b);
    // A simulator has no use for a sensor that is not dynamic, until it has a joint.
    if (def.base) state_->simulation.add(record.spec.a);
    state_->simulation.add(record.spec.b);
    state_->simulation.add_joint(joint);
    reconsider_collision(*state_, record);
    record_entry(*state_, detail::Entry::create_joint, def, state_->joints.id_of(joint));
    return state_->joints.id_of(joint);
}

bool World::destroy_joint(JointId joint) {
    if (!contains_joint(joint)) return false;
    remove_joint(*state_, joint.index);
    record_edit<Entry::destroy_joint>(*state_, joint);
    return true;
}

bool World::contains_joint(JointId joint) const {
    return state_->joints.contains(joint);
}

std::vector<JointId> World::joints() const {
    std::vector<JointId> ids;
    state_->joints.for_each([&](JointIndex joint) { ids.push_back(state_->joints.id_of(joint)); });
    return ids;
}

std::vector<JointId> World::joints_of(BodyId body) const {
    std::vector<JointId> ids;
    for (const JointIndex joint : state_->joints.of(state_->bodies.index_of(body)))
        ids.push_back(state_->joints.id_of(joint));
    return ids;
}

JointDef World::joint_definition(JointId joint) const {
    const JointState now = joint_state(joint);
    JointDef def = state_->joints[joint.index].def;
    def.anchor = now.anchor;
    def.base_anchor = now.base_anchor;
    def.angle = now.angle;
    if (has_axis(def.kind)) def.axis = now.axis;
    return def;
}

JointState World::joint_state(JointId joint) const {
    const JointIndex index = state_->joints.index_of(joint);
    JointState now = detail::measure_joint(state_->joints[index], state_->bodies);
    const JointLoad load = state_->simulation.joint_load(index);
    now.force = load.force;
    now.torque = load.torque;
    return now;
}

void World::set_motor(JointId joint, const Motor& motor) {
    JointDef& def = state_->joints[state_->joints.index_of(joint)].def;
    if (detail::traits_of(def.kind).motor == detail::JointAxis::none) {
        throw Error(
            "only a hinge, a slider or a wheel has a motor to set, or a rod, a rope or a target "
            "joint");
    }
    if (def.motor == motor) return;
    const JointDef driven{.kind = def.kind, .motor = motor};
    validate(driven);
    detail::check_supported(state_->backend, driven);
    def.motor = motor;
    state_->joints.note_edit(joint.index);
    state_->simulation.update_motor(joint.index);
    record_edit<Entry::set_motor>(*state_, joint, motor);
}

std::span<const JointBreak> World::broken_joints() const {
    return state_->broken_joints;
}

}  // namespace thud
