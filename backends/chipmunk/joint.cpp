#include "backends/chipmunk/joint.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "backends/chipmunk/body.hpp"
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

detail::CoupledBody coupled(cpBody* body) {
    const cpTransform& frame = body->transform;
    const Vec2 turn = from_engine({frame.a, frame.b});
    const bool dynamic = cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC;
    return {{from_engine({frame.tx, frame.ty}), {turn.x, turn.y}},
            {from_engine(body->v), static_cast<float>(body->w)},
            {dynamic ? static_cast<float>(body->m) : 0, from_engine(body->cog),
             body->i_inv > 0 ? static_cast<float>(body->i) : 0}};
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
            if (spec.stiffness > 0) add_rotary_spring();
            break;
        case JointKind::slider:
        case JointKind::wheel:
        case JointKind::rail:
            position_ = add_pin(far_behind(cpvperp(axis_)), far);
            if (spec.stiffness > 0) spring_ = add_spring(far_behind(axis_), far);
            add_travel_limits();
            break;
        case JointKind::gear:
            if (can_turn()) angle_ = add(cpGearJointNew(a, b, 0, 1 / cpFloat{spec.ratio}));
            break;
        case JointKind::pulley:
            // This holds nothing, and has the two sleep and wake together.
            reach_ = add(cpSlideJointNew(a, b, anchor_a, anchor_b, 0, far));
            break;
        case JointKind::target:
            add_target();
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
    spec_.drive = drive;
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
        case JointKind::rail:
        case JointKind::gear:
        case JointKind::pulley:
        case JointKind::target:
            assert(false && "this kind has no motor");
            return;
    }
    cpConstraintSetMaxForce(motor_.get(), drive.strength);
}

void Joint::set_length(float length) {
    spec_.length = length;
    if (spec_.kind == JointKind::spring) cpDampedSpringSetRestLength(spring_.get(), length);
    if (spec_.kind == JointKind::rod) cpPinJointSetDist(position_.get(), length);
    if (spec_.kind == JointKind::rope) cpSlideJointSetMax(reach_.get(), length);
    reeling_ = spec_.kind == JointKind::rod || spec_.kind == JointKind::rope;
}

void Joint::stop_motor_at_limits() {
    const auto seconds = static_cast<float>(substep_seconds_);
    if (spec_.kind == JointKind::hinge) {
        const auto angle = static_cast<float>(b_->a - a_->a - reference_angle_);
        as<cpSimpleMotor>(motor_).rate = -detail::speed_within_limits(spec_, angle, seconds);
        return;
    }
    const cpVect anchor =
        cpBodyWorldToLocal(a_, cpBodyLocalToWorld(b_, to_engine(spec_.frame_b.position)));
    const auto travel =
        static_cast<float>(cpvdot(anchor - to_engine(spec_.frame_a.position), axis_));
    motor_->maxBias = std::abs(detail::speed_within_limits(spec_, travel, seconds));
}

// Chipmunk reaches a new length with real speed, which would fling a body up its rope. This takes
// that speed back once it has moved the bodies.
void Joint::stop_reeling() {
    const bool rope = spec_.kind == JointKind::rope;
    const cpFloat bias = rope ? as<cpSlideJoint>(reach_).bias : as<cpPinJoint>(position_).bias;
    cpFloat& solved = rope ? as<cpSlideJoint>(reach_).jnAcc : as<cpPinJoint>(position_).jnAcc;
    const cpVect arm_a =
        cpTransformVect(a_->transform, to_engine(spec_.frame_a.position) - a_->cog);
    const cpVect arm_b =
        cpTransformVect(b_->transform, to_engine(spec_.frame_b.position) - b_->cog);
    const cpVect axis = cpvnormalize((b_->p + arm_b) - (a_->p + arm_a));

    const cpFloat parting = cpvdot(relative_velocity(a_, b_, arm_a, arm_b), axis);
    const cpFloat given = std::clamp(parting, std::min(bias, 0.0), std::max(bias, 0.0));
    const cpFloat impulse = -given / k_scalar(a_, b_, arm_a, arm_b, axis);
    apply_impulses(a_, b_, arm_a, arm_b, axis * impulse);
    // A joint under a steady load asks for about this much, in meters a second.
    constexpr cpFloat steady_speed = 0.2;
    reeling_ = std::abs(bias) > steady_speed * max_bias_ / max_closing_speed;
    solved += impulse;
}

void Joint::begin_substep() {
    if (motor_ && spec_.limited && spec_.kind != JointKind::wheel) stop_motor_at_limits();
    if (spec_.kind != JointKind::pulley) return;
    const float impulse = coupling_.begin_substep(spec_, coupled(a_), coupled(b_));
    for (const auto& [body, side] :
         {std::pair{a_, coupling_.coupling().a}, {b_, coupling_.coupling().b}}) {
        if (!moving(body)) continue;
        Body::of(body).defer_change(to_engine(side.along * impulse) * body->m_inv,
                                    cpFloat{side.lever} * impulse * body->i_inv);
    }
}

void Joint::end_pulley_substep() {
    for (cpBody* body : {a_, b_}) {
        if (cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC) Body::of(body).drop_deferred();
    }
    if (!moving(a_) && !moving(b_)) return;
    const auto seconds = static_cast<float>(substep_seconds_);
    const float impulse = coupling_.end_substep(spec_, coupled(a_), coupled(b_), seconds);
    for (const auto& [body, side] :
         {std::pair{a_, coupling_.coupling().a}, {b_, coupling_.coupling().b}}) {
        body->v = body->v + to_engine(side.along * impulse) * body->m_inv;
        body->w += cpFloat{side.lever} * impulse * body->i_inv;
    }
    load_.add(coupling_.load(spec_, seconds));
}

// Chipmunk compares raw angles, and a body's jumps by whole turns when it is placed.
void Joint::begin_step() {
    load_.begin_step();
    if (spec_.kind == JointKind::gear && angle_)
        as<cpGearJoint>(angle_).phase = b_->a / spec_.ratio - a_->a - slip_;
    if (!can_turn() || !detail::constrains_angle(spec_)) return;
    reference_angle_ += full_turn * std::round((b_->a - a_->a - reference_angle_) / full_turn);
    if (spec_.kind == JointKind::hinge && spring_)
        as<cpDampedRotarySpring>(spring_).restAngle = -(reference_angle_ + spec_.rest_angle);
    if (!angle_) return;
    if (spec_.kind != JointKind::hinge) {
        as<cpGearJoint>(angle_).phase = reference_angle_;
    } else {
        as<cpRotaryLimitJoint>(angle_).min = reference_angle_ + spec_.min;
        as<cpRotaryLimitJoint>(angle_).max = reference_angle_ + spec_.max;
    }
}

// Chipmunk's own getter gives an impulse's size but not its direction.
void Joint::end_substep() {
    if (spec_.kind == JointKind::pulley) return end_pulley_substep();
    if (!moving(a_) && !moving(b_)) return;
    if (spec_.kind == JointKind::target) return load_.add(target_load());
    if (reeling_) stop_reeling();

    cpVect push = cpvzero;
    cpFloat twist = 0;
    if (position_ && cpConstraintIsPivotJoint(position_.get()) != cpFalse) {
        push = soften(as<cpPivotJoint>(position_).jAcc);
    } else if (position_) {
        push = as<cpPinJoint>(position_).n * soften(as<cpPinJoint>(position_).jnAcc);
    }
    if (reach_) push = push + as<cpSlideJoint>(reach_).n * soften(as<cpSlideJoint>(reach_).jnAcc);
    if (angle_ && spec_.kind == JointKind::gear) {
        // Gears make no long chains, and softening would slow a heavy wheel's light pinion.
        twist = as<cpGearJoint>(angle_).jAcc;
        slip_ = b_->a / spec_.ratio - a_->a - as<cpGearJoint>(angle_).phase;
    } else if (angle_) {
        twist = soften(spec_.kind != JointKind::hinge ? as<cpGearJoint>(angle_).jAcc
                                                      : as<cpRotaryLimitJoint>(angle_).jAcc);
    }

    if (spring_ && spec_.kind == JointKind::hinge) {
        twist += as<cpDampedRotarySpring>(spring_).jAcc;
    } else if (spring_) {
        push = push + as<cpDampedSpring>(spring_).n * as<cpDampedSpring>(spring_).jAcc;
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
    if (!can_turn()) return;
    if (detail::locks_rotation(spec_.kind)) angle_ = add(cpGearJointNew(a_, b_, 0, 1));
    if (spec_.kind == JointKind::hinge && spec_.limited)
        angle_ = add(cpRotaryLimitJointNew(a_, b_, 0, 0));
}

void Joint::add_rotary_spring() {
    if (!can_turn()) return;
    const cpFloat stiffest = 1 / ((a_->i_inv + b_->i_inv) * substep_seconds_ * substep_seconds_);
    spring_ = add(cpDampedRotarySpringNew(a_, b_, 0, std::min(cpFloat{spec_.stiffness}, stiffest),
                                          spec_.damping));
}

void Joint::add_target() {
    const auto bounded = [&](cpConstraint* constraint, float strength) {
        Owned<cpConstraint> added = add(constraint);
        cpConstraintSetErrorBias(constraint, std::exp(-cpFloat{spec_.pull.rate}));
        cpConstraintSetMaxBias(constraint, std::numeric_limits<cpFloat>::infinity());
        cpConstraintSetMaxForce(constraint, strength);
        return added;
    };
    position_ = bounded(cpPivotJointNew2(a_, b_, to_engine(spec_.frame_a.position),
                                         to_engine(spec_.frame_b.position)),
                        spec_.pull.max_force);
    if (can_turn()) angle_ = bounded(cpGearJointNew(a_, b_, 0, 1), spec_.pull.max_torque);
}

JointLoad Joint::target_load() const {
    const cpFloat twist = angle_ ? as<cpGearJoint>(angle_).jAcc : 0;
    return {from_engine(as<cpPivotJoint>(position_).jAcc * (1 / substep_seconds_)),
            static_cast<float>(twist / substep_seconds_)};
}

cpVect Joint::far_behind(cpVect direction) const {
    return to_engine(spec_.frame_a.position) - direction * far;
}

}  // namespace thud::chipmunk
