#include "backends/box2d2/joint.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include <box2d/b2_distance_joint.h>
#include <box2d/b2_motor_joint.h>
#include <box2d/b2_prismatic_joint.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_weld_joint.h>
#include <box2d/b2_wheel_joint.h>

#include "backends/common/joint_traits.hpp"

namespace thud::box2d2 {
namespace {

constexpr float full_turn = 2 * b2_pi;
/// A spring's greatest length, in meters. Box2D's default overflows in its solver.
constexpr float endless = 1e12F;

/// Box2D keeps a distance joint's least length above zero, so a rope or spring would stop a body
/// that passes through its other anchor. No public setter lifts that.
struct DistanceFields : b2DistanceJoint {
    static constexpr auto min_length = &DistanceFields::m_minLength;
    static constexpr auto max_length = &DistanceFields::m_maxLength;
};

b2Joint* without_min_length(b2Joint* joint) {
    static_cast<b2DistanceJoint*>(joint)->*DistanceFields::min_length = -endless;
    return joint;
}

template <class Def>
void set_line(Def& def, const JointSpec& spec, Units units) {
    def.localAxisA = {spec.frame_a.rotation.cos, spec.frame_a.rotation.sin};
    def.enableLimit = spec.limited;
    def.lowerTranslation = units.meters(spec.min);
    def.upperTranslation = units.meters(spec.max);
}

template <class Motorized>
Motorized& with_motor(b2Joint* joint, bool enabled, float speed) {
    auto& motorized = *static_cast<Motorized*>(joint);
    motorized.EnableMotor(enabled);
    motorized.SetMotorSpeed(speed);
    return motorized;
}

}  // namespace

Joint::Joint(const JointSpec& spec, Body& a, Body& b, Units units, float substep_seconds)
    : spec_(spec),
      units_(units),
      owner_a_(&a),
      owner_b_(&b),
      a_(&a.engine()),
      b_(&b.engine()),
      anchor_a_(units.meters(spec.frame_a.position - a.mass().center)),
      anchor_b_(units.meters(spec.frame_b.position - b.mass().center)),
      substep_seconds_(substep_seconds) {
    assert(a_ != b_);
    assert(!spec.limited || spec.min <= spec.max);
    const Rotation reference = spec.frame_a.rotation * inverse(spec.frame_b.rotation);
    reference_angle_ = std::atan2(reference.sin, reference.cos);
    reference_angle_ += whole_turns_off();
    // Box2D's implicit springs bring this much damping of their own.
    spec_.damping = std::max(spec.damping - spec.stiffness * substep_seconds, 0.0F);
    a.add_lever(spec.kind, from_engine(anchor_a_));
    b.add_lever(spec.kind, from_engine(anchor_b_));
    start();
    a_->SetAwake(true);
    b_->SetAwake(true);
}

void Joint::start() {
    joint_ = create();
    spring_ = create_spring();
    set_drive(spec_.drive);
}

void Joint::stop() {
    b_->GetWorld()->DestroyJoint(joint_);
    if (spring_ != nullptr) b_->GetWorld()->DestroyJoint(spring_);
}

void Joint::destroy() {
    stop();
    owner_a_->remove_lever(spec_.kind, from_engine(anchor_a_));
    owner_b_->remove_lever(spec_.kind, from_engine(anchor_b_));
}

void Joint::set_drive(const JointDrive& drive) {
    spec_.drive = drive;
    const bool enabled = drive.strength > 0;
    switch (spec_.kind) {
        case JointKind::slider:
            with_motor<b2PrismaticJoint>(joint_, enabled, units_.meters(drive.speed))
                .SetMaxMotorForce(units_.load(drive.strength, 1));
            break;
        case JointKind::hinge:
            with_motor<b2RevoluteJoint>(joint_, enabled, drive.speed)
                .SetMaxMotorTorque(units_.load(drive.strength, 2));
            break;
        case JointKind::wheel:
            with_motor<b2WheelJoint>(joint_, enabled, drive.speed)
                .SetMaxMotorTorque(units_.load(drive.strength, 2));
            break;
        case JointKind::rod:
        case JointKind::rope:
        case JointKind::spring:
        case JointKind::weld:
        case JointKind::rail:
        case JointKind::gear:
        case JointKind::pulley:
        case JointKind::target:
            assert(!enabled && "this kind has no motor");
            break;
    }
}

// Box2D compares raw angles, and a body's jumps by whole turns when it is placed or wrapped. The
// reference angle has no setter, so the joint is then made again.
void Joint::begin_step() {
    load_.begin_step();
    if (detail::constrains_angle(spec_) && whole_turns_off() != 0) renew();
}

void Joint::renew() {
    reference_angle_ += whole_turns_off();
    stop();
    start();
    coupling_ = {};
}

void Joint::set_length(float length) {
    spec_.length = length;
    if (spec_.kind == JointKind::pulley) return;
    auto& distance = *static_cast<b2DistanceJoint*>(joint_);
    const float meters = distance.SetLength(units_.meters(length));
    if (spec_.kind == JointKind::spring) return;
    // Each public setter holds its end within the other.
    distance.*DistanceFields::max_length = meters;
    if (spec_.kind == JointKind::rod) distance.*DistanceFields::min_length = meters;
    reeling_ = true;
}

float Joint::excess() const {
    const float beyond = span().Length() - units_.meters(spec_.length);
    return spec_.kind == JointKind::rope ? std::max(beyond, 0.0F) : beyond;
}

// Box2D reaches a new length by moving the bodies, with no speed. A swing would then not quicken as
// it shortens, so this gives back the angular momentum that the move took.
void Joint::keep_swing() {
    b2Vec2 axis = span();
    const float reach = axis.Normalize();
    reeling_ = magnitude(excess()) > b2_linearSlop / 10;
    if (reach < b2_linearSlop) return;

    const b2Vec2 across = axis.Skew();
    const b2Vec2 on_a = a_->GetWorldPoint(anchor_a_);
    const b2Vec2 on_b = b_->GetWorldPoint(anchor_b_);
    const auto response = [&](const b2Body& body, b2Vec2 point) {
        const float lever = b2Cross(point - body.GetPosition(), across);
        return (body.GetMass() > 0 ? 1 / body.GetMass() : 0) +
               (body.GetInertia() > 0 ? lever * lever / body.GetInertia() : 0);
    };
    const float swing =
        b2Dot(b_->GetLinearVelocityFromWorldPoint(on_b) - a_->GetLinearVelocityFromWorldPoint(on_a),
              across);
    const float gain = std::clamp((excess_before_ - excess()) / reach, -1.0F, 1.0F);
    const b2Vec2 impulse = swing * gain / (response(*a_, on_a) + response(*b_, on_b)) * across;
    if (!impulse.IsValid()) return;
    a_->ApplyLinearImpulse(-impulse, on_a, false);
    b_->ApplyLinearImpulse(impulse, on_b, false);
}

void Joint::couple(float impulse) {
    const JointCoupling& coupling = coupling_.coupling();
    owner_a_->apply_impulse(coupling.a.along * impulse, coupling.a.lever * impulse);
    owner_b_->apply_impulse(coupling.b.along * impulse, coupling.b.lever * impulse);
}

void Joint::begin_substep() {
    if (reeling_) excess_before_ = excess();
    if (detail::is_coupling(spec_.kind))
        couple(coupling_.begin_substep(spec_, owner_a_->coupled(), owner_b_->coupled()));
}

void Joint::end_substep(float seconds) {
    if (!a_->IsAwake() && !b_->IsAwake()) return;
    if (detail::is_coupling(spec_.kind)) {
        couple(coupling_.end_substep(spec_, owner_a_->coupled(), owner_b_->coupled(), seconds));
        return load_.add(coupling_.load(spec_, seconds));
    }
    if (reeling_) keep_swing();

    b2Vec2 force = joint_->GetReactionForce(1 / seconds);
    float torque = joint_->GetReactionTorque(1 / seconds);
    if (spring_ != nullptr) {
        force += spring_->GetReactionForce(1 / seconds);
        torque += spring_->GetReactionTorque(1 / seconds);
    }
    load_.add({from_engine(force) / units_.load(1, 1), torque / units_.load(1, 2)});
}

template <class Def>
Def Joint::common_def() const {
    Def def;
    def.bodyA = a_;
    def.bodyB = b_;
    def.localAnchorA = anchor_a_;
    def.localAnchorB = anchor_b_;
    def.collideConnected = true;  // The contact filter decides.
    return def;
}

b2Joint* Joint::create() const {
    const float length = units_.meters(spec_.length);
    switch (spec_.kind) {
        case JointKind::rod:
            return create_distance(length, length);
        case JointKind::rope:
            return without_min_length(create_distance(0, length));
        case JointKind::spring:
            return without_min_length(create_distance(0, endless));
        case JointKind::hinge:
            return create_hinge();
        case JointKind::slider:
            return create_slider();
        case JointKind::weld:
            return create_weld();
        case JointKind::wheel:
        case JointKind::rail:
            return create_wheel(spec_.limited);
        // This holds nothing, and has the two sleep and wake together.
        case JointKind::gear:
        case JointKind::pulley:
            return without_min_length(create_distance(0, endless));
        case JointKind::target:
            return create_target();
    }
    detail::unreachable_joint_kind();
}

b2Joint* Joint::create_spring() const {
    if (spec_.stiffness == 0) return nullptr;
    if (spec_.kind == JointKind::slider) return create_wheel(false);
    if (spec_.kind != JointKind::hinge) return nullptr;
    auto def = common_def<b2WeldJointDef>();
    def.referenceAngle = reference_angle_ + spec_.rest_angle;
    def.stiffness = units_.load(spec_.stiffness, 2);
    def.damping = units_.load(spec_.damping, 2);
    return b_->GetWorld()->CreateJoint(&def);
}

b2Joint* Joint::create_target() const {
    b2MotorJointDef def;
    def.bodyA = a_;
    def.bodyB = b_;
    def.collideConnected = true;
    def.linearOffset = anchor_a_;
    def.angularOffset = reference_angle_;
    def.maxForce = units_.load(spec_.pull.max_force, 1);
    def.maxTorque = units_.load(spec_.pull.max_torque, 2);
    def.correctionFactor = std::min(spec_.pull.rate * substep_seconds_, 1.0F);
    return b_->GetWorld()->CreateJoint(&def);
}

b2Joint* Joint::create_distance(float min_length, float max_length) const {
    auto def = common_def<b2DistanceJointDef>();
    def.length = units_.meters(spec_.length);
    def.minLength = min_length;
    def.maxLength = max_length;
    def.stiffness = units_.load(spec_.stiffness, 0);
    def.damping = units_.load(spec_.damping, 0);
    return b_->GetWorld()->CreateJoint(&def);
}

b2Joint* Joint::create_hinge() const {
    auto def = common_def<b2RevoluteJointDef>();
    def.referenceAngle = reference_angle_;
    def.enableLimit = spec_.limited;
    def.lowerAngle = spec_.min;
    def.upperAngle = spec_.max;
    return b_->GetWorld()->CreateJoint(&def);
}

b2Joint* Joint::create_slider() const {
    auto def = common_def<b2PrismaticJointDef>();
    def.referenceAngle = reference_angle_;
    set_line(def, spec_, units_);
    return b_->GetWorld()->CreateJoint(&def);
}

b2Joint* Joint::create_weld() const {
    auto def = common_def<b2WeldJointDef>();
    def.referenceAngle = reference_angle_;
    return b_->GetWorld()->CreateJoint(&def);
}

b2Joint* Joint::create_wheel(bool limited) const {
    auto def = common_def<b2WheelJointDef>();
    def.stiffness = units_.load(spec_.stiffness, 0);
    def.damping = units_.load(spec_.damping, 0);
    set_line(def, spec_, units_);
    def.enableLimit = limited;
    return b_->GetWorld()->CreateJoint(&def);
}

float Joint::whole_turns_off() const {
    return full_turn * std::round((b_->GetAngle() - a_->GetAngle() - reference_angle_) / full_turn);
}

}  // namespace thud::box2d2
