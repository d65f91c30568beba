// The part of `Simulation` that keeps a simulator's joints in step with their records.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "dynamics/simulation.hpp"
#include "model/joint_kinds.hpp"

namespace thud::detail {
namespace {

/// Zero for a body that nothing can move.
float movable_mass(const BodyTable& bodies, BodyIndex body) {
    return body != ground_body && bodies[body].dynamic() ? mass_of(bodies[body]).mass : 0;
}

double sprung_mass(JointKind kind, double base, double body) {
    if (base == 0 || body == 0) return base + body;
    return traits_of(kind).spring == SprungMass::base ? base : base * body / (base + body);
}

/// About the anchor. Zero for a body that nothing can turn.
float movable_inertia(const BodyTable& bodies, BodyIndex body, Vec2 anchor) {
    if (movable_mass(bodies, body) == 0) return 0;
    const MassProperties mass = mass_of(bodies[body]);
    return mass.inertia > 0 ? mass.inertia + mass.mass * length_squared(anchor - mass.center) : 0;
}

// Users write the largest float for "as strong as need be", which would overflow in an engine.
constexpr float strongest = 1e25F;

// Engines pull at the centre of mass. Moving both frames alike leaves the pose at which they meet.
void aim_target(JointSpec& spec, const JointRecord& record, const BodyTable& bodies) {
    const Vec2 center = mass_of(bodies[spec.b]).center;
    const bool dynamic = bodies[spec.b].dynamic();
    spec.frame_a.position =
        to_world(spec.frame_a, to_local(spec.frame_b, dynamic ? center : Vec2{}));
    spec.frame_b.position = dynamic ? center : Vec2{};
    const Motor& motor = record.def.motor;
    spec.pull = {2 * std::numbers::pi_v<float> * record.def.frequency,
                 std::min(motor.max_force, strongest), std::min(motor.max_torque, strongest)};
}

JointDrive drive_of(const JointRecord& record) {
    const Motor& motor = record.def.motor;
    const JointAxis axis = traits_of(record.spec.kind).motor;
    if (axis == JointAxis::length || axis == JointAxis::pose) return {};
    if (axis == JointAxis::travel) {
        return {motor.speed, std::min(motor.max_force, strongest)};
    }
    return {motor.spin.radians(), std::min(motor.max_torque, strongest)};
}

JointSpec spec_of(const JointRecord& record, const BodyTable& bodies) {
    JointSpec spec = record.spec;
    spec.drive = drive_of(record);
    spec.breakable = std::isfinite(std::min(record.def.break_force, record.def.break_torque));
    spec.rest_angle = -record.middle.radians();
    spec.ratio = record.def.ratio;
    spec.pulleys = {record.def.base_over, record.def.over};
    const JointTraits traits = traits_of(spec.kind);
    if (traits.motor == JointAxis::pose) aim_target(spec, record, bodies);
    if (traits.spring != SprungMass::none && (record.def.sprung || !traits.spring_is_optional)) {
        const double mass =
            traits.spring == SprungMass::about_anchor
                ? sprung_mass(spec.kind, movable_inertia(bodies, spec.a, spec.frame_a.position),
                              movable_inertia(bodies, spec.b, spec.frame_b.position))
                : sprung_mass(spec.kind, movable_mass(bodies, spec.a),
                              movable_mass(bodies, spec.b));
        const double rate = 2 * std::numbers::pi * record.def.frequency;
        spec.stiffness = static_cast<float>(mass * rate * rate);
        spec.damping = static_cast<float>(2 * mass * rate * record.def.damping_ratio);
    }
    return spec;
}

}  // namespace

bool Simulation::hand_over_joint(JointIndex joint) {
    JointRecord& record = joints_[joint];
    const BodyIndex a = record.spec.a;
    const BodyIndex b = record.spec.b;
    if (record.simulated || !holds(b) || (a != ground_body && !holds(a))) return false;
    if (movable_mass(bodies_, a) == 0 && movable_mass(bodies_, b) == 0) return false;
    simulator_->add_joint(joint, spec_of(record, bodies_));
    record.simulated = true;
    return true;
}

void Simulation::add_joint(JointIndex joint) {
    if (!hand_over_joint(joint)) return;
    wake(joints_[joint].spec.a);
    wake(joints_[joint].spec.b);
}

void Simulation::remove_joint(JointIndex joint) {
    JointRecord& record = joints_[joint];
    if (!record.simulated) return;
    wake(record.spec.a);
    wake(record.spec.b);
    simulator_->remove_joint(joint);
    record.simulated = false;
}

void Simulation::update_motor(JointIndex joint) {
    const JointRecord& record = joints_[joint];
    if (!record.simulated) return;
    wake(record.spec.a);
    wake(record.spec.b);
    const JointAxis axis = traits_of(record.spec.kind).motor;
    if (axis == JointAxis::pose) return update_joint(joint);
    if (axis != JointAxis::length) simulator_->set_drive(joint, drive_of(record));
}

void Simulation::update_length(JointIndex joint) {
    const JointRecord& record = joints_[joint];
    if (!record.simulated) return;
    wake(record.spec.a);
    wake(record.spec.b);
    simulator_->set_length(joint, spec_of(record, bodies_));
}

void Simulation::update_joint(JointIndex joint) {
    remove_joint(joint);
    add_joint(joint);
}

JointLoad Simulation::joint_load(JointIndex joint) const {
    return joints_[joint].simulated ? simulator_->joint_load(joint) : JointLoad{};
}

}  // namespace thud::detail
