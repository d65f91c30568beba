#include "backends/chipmunk/joint.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>
#include <utility>

#include "backends/common/joint_traits.hpp"

namespace thud::chipmunk {
namespace {

/// Chipmunk has no motor, limit or spring along a line, and its groove joint drifts sideways when
/// the anchor is off the centre of mass. A pin, slide or spring from this far off does each job.
constexpr cpFloat far = 1e9;
constexpr cpFloat full_turn = 2 * std::numbers::pi;
/// The share of an error that one substep sets out to remove, at most.
constexpr cpFloat bias_rate = 0.12;
/// The share of its impulse that a constraint does not carry into the next substep. Chipmunk closes
/// errors with real speed, so unless this is the larger a long chain shakes itself ever harder.
constexpr cpFloat softness = 0.25;
/// The fastest that a constraint closes an error, in meters a second.
constexpr cpFloat max_closing_speed = 20;

/// Each of Chipmunk's constraint structs begins with a `cpConstraint`.
template <class Kind>
Kind& as(const Owned<cpConstraint>& constraint) {
    assert(constraint);
    return *reinterpret_cast<Kind*>(constraint.get());  // NOLINT(*-reinterpret-cast)
}

/// Returns the impulse as it was.
template <class Impulse>
Impulse soften(Impulse& impulse) {
    return std::exchange(impulse, impulse * (1 - softness));
}

cpVect direction_of(Rotation rotation) {
    return cpvnormalize({rotation.cos, rotation.sin});
}

/// The most speed that a unit impulse can give the body at `anchor`.
cpFloat inverse_effective_mass(const cpBody& body, Vec2 anchor) {
    return body.m_inv + body.i_inv * cpvdistsq(to_engine(anchor), body.cog);
}

bool moving(cpBody* body) {
    return cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC && cpBodyIsSleeping(body) == cpFalse;
}

}  // namespace

Joint::Joint(cpSpace* space, const JointSpec& spec, cpBody* a, cpBody* b, cpFloat substep_seconds,
             float pixels_per_meter)
    : space_(space),
      spec_(spec),
      a_(a),
      b_(b),
      substep_seconds_(substep_seconds),
      max_bias_(max_closing_speed * pixels_per_meter),
      axis_(direction_of(spec.frame_a.rotation)),
      reference_angle_(cpvtoangle(axis_) - cpvtoangle(direction_of(spec.frame_b.rotation))) {
    assert(a != b);
    assert(!spec.limited || spec.min <= spec.max);
    const cpVect anchor_a = to_engine(spec.frame_a.position);
    const cpVect anchor_b = to_engine(spec.frame_b.position);
    switch (spec.kind) {
        case JointKind::rod:
            position_ = add_pin(anchor_a, spec.length);
            break;
        case JointKind::rope:
            reach_ = add(cpSlideJointNew(a, b, anchor_a, anchor_b, 0, spec.length));
            break;
        case JointKind::spring:
            spring_ = add_spring(anchor_a, spec.length);
            break;
        case JointKind::hinge:
        case JointKind::weld:
            position_ = add(cpPivotJointNew2(a, b, anchor_a, anchor_b));
            break;
        case JointKind::slider:
            position_ = add_pin(far_behind(cpvperp(axis_)), far);
            add_travel_limits();
            break;
        case JointKind::wheel:
            position_ = add_pin(far_behind(cpvperp(axis_)), far);
            spring_ = add_spring(far_behind(axis_), far);
            add_travel_limits();
            break;
    }
    add_angle_constraint();
    set_drive(spec.drive);
}

void Joint::destroy() {
    for (const auto* part : {&position_, &spring_, &reach_, &angle_, &motor_}) {
        if (*part) cpSpaceRemoveConstraint(space_, part->get());
    }
}

void Joint::set_drive(const JointDrive& drive) {
    if (!motor_ && drive.strength == 0) return;
    switch (spec_.kind) {
        case JointKind::slider:
            // A pin of the wrong length closes its error at its greatest bias, which is the speed.
            if (!motor_) motor_ = add_pin(far_behind(axis_), far);
            cpPinJointSetDist(motor_.get(), drive.speed > 0 ? 2 * far : 0);
            cpConstraintSetMaxBias(motor_.get(), std::abs(drive.speed));
            break;
        case JointKind::hinge:
        case JointKind::wheel:
            if (!can_turn()) return;
            if (!motor_) motor_ = add(cpSimpleMotorNew(a_, b_, 0));
            cpSimpleMotorSetRate(motor_.get(), -drive.speed);
            break;
        case JointKind::rod:
        case JointKind::rope:
        case JointKind::spring:
        case JointKind::weld:
            assert(false && "this kind has no motor");
            return;
    }
    cpConstraintSetMaxForce(motor_.get(), drive.strength);
}

// Chipmunk compares raw angles, and a body's jumps by whole turns when it is placed.
void Joint::begin_step() {
    load_.begin_step();
    if (!angle_) return;
    reference_angle_ += full_turn * std::round((b_->a - a_->a - reference_angle_) / full_turn);
    if (detail::locks_rotation(spec_.kind)) {
        as<cpGearJoint>(angle_).phase = reference_angle_;
    } else {
        as<cpRotaryLimitJoint>(angle_).min = reference_angle_ + spec_.min;
        as<cpRotaryLimitJoint>(angle_).max = reference_angle_ + spec_.max;
    }
}

// Chipmunk's own getter gives an impulse's size but not its direction.
void Joint::end_substep() {
    if (!moving(a_) && !moving(b_)) return;
    cpVect push = cpvzero;
    cpFloat twist = 0;
    if (position_ && cpConstraintIsPivotJoint(position_.get()) != cpFalse) {
        push = soften(as<cpPivotJoint>(position_).jAcc);
    } else if (position_) {
        push = as<cpPinJoint>(position_).n * soften(as<cpPinJoint>(position_).jnAcc);
    }
    if (reach_) push = push + as<cpSlideJoint>(reach_).n * soften(as<cpSlideJoint>(reach_).jnAcc);
    if (spring_) push = push + as<cpDampedSpring>(spring_).n * as<cpDampedSpring>(spring_).jAcc;
    if (angle_) {
        twist = soften(detail::locks_rotation(spec_.kind) ? as<cpGearJoint>(angle_).jAcc
                                                          : as<cpRotaryLimitJoint>(angle_).jAcc);
    }
    if (motor_ && cpConstraintIsPinJoint(motor_.get()) != cpFalse) {
        push = push + as<cpPinJoint>(motor_).n * as<cpPinJoint>(motor_).jnAcc;
    } else if (motor_) {
        twist += as<cpSimpleMotor>(motor_).jAcc;
    }
    load_.add(
        {from_engine(push * (1 / substep_seconds_)), static_cast<float>(twist / substep_seconds_)});
}

Owned<cpConstraint> Joint::add(cpConstraint* constraint) const {
    // Chipmunk takes the share that is left after a second, which must not round to zero.
    const cpFloat substeps = std::min(1 / substep_seconds_, 5000.0);
    cpConstraintSetErrorBias(constraint, std::pow(1 - bias_rate, substeps));
    cpConstraintSetMaxBias(constraint, max_bias_);
    return Owned<cpConstraint>{cpSpaceAddConstraint(space_, constraint)};
}

Owned<cpConstraint> Joint::add_pin(cpVect anchor_a, cpFloat length) const {
    // Chipmunk prints a warning if a pin's anchors coincide when it is made.
    cpConstraint* pin = cpPinJointNew(a_, b_, far_behind(axis_), to_engine(spec_.frame_b.position));
    cpPinJointSetAnchorA(pin, anchor_a);
    cpPinJointSetDist(pin, length);
    return add(pin);
}

// Chipmunk's spring is explicit, so one that is too stiff for the substep would blow up.
Owned<cpConstraint> Joint::add_spring(cpVect anchor_a, cpFloat length) const {
    const cpFloat inverse_mass = inverse_effective_mass(*a_, spec_.frame_a.position) +
                                 inverse_effective_mass(*b_, spec_.frame_b.position);
    const cpFloat stiffest = 1 / (inverse_mass * substep_seconds_ * substep_seconds_);
    return add(cpDampedSpringNew(a_, b_, anchor_a, to_engine(spec_.frame_b.position), length,
                                 std::min(cpFloat{spec_.stiffness}, stiffest), spec_.damping));
}

void Joint::add_travel_limits() {
    if (!spec_.limited) return;
    reach_ = add(cpSlideJointNew(a_, b_, far_behind(axis_), to_engine(spec_.frame_b.position),
                                 far + spec_.min, far + spec_.max));
}

void Joint::add_angle_constraint() {
    if (!can_turn() || !detail::constrains_angle(spec_)) return;
    angle_ = add(detail::locks_rotation(spec_.kind) ? cpGearJointNew(a_, b_, 0, 1)
                                                    : cpRotaryLimitJointNew(a_, b_, 0, 0));
}

cpVect Joint::far_behind(cpVect direction) const {
    return to_engine(spec_.frame_a.position) - direction * far;
}

}  // namespace thud::chipmunk
