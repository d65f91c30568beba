#include "backends/box2d3/joint.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

#include <thud/limits.hpp>

#include "backends/common/joint_traits.hpp"
#include "backends/common/separation.hpp"

namespace thud::box2d3 {
namespace {

/// The engine lowers this to a quarter of its rate of substeps, the stiffest that is stable.
constexpr float rigid_hertz = 1e9F;
/// At the engine's default of 2, a long chain under load goes on bouncing.
constexpr float rigid_damping_ratio = 8;
constexpr float widest_limit = 0.99F * B2_PI;

template <class Def>
Def along_line(Def def, const JointSpec& spec, Units units) {
    def.localAxisA = {spec.frame_a.rotation.cos, spec.frame_a.rotation.sin};
    def.enableLimit = spec.limited;
    def.lowerTranslation = units.meters(spec.min);
    def.upperTranslation = units.meters(spec.max);
    return def;
}

float reference_angle_of(const JointSpec& spec) {
    const Rotation reference = spec.frame_a.rotation * inverse(spec.frame_b.rotation);
    return std::atan2(reference.sin, reference.cos);
}

/// Box2D solves a weld's angle and its point in turn, and each disturbs the other, except at this
/// one point: the mean of the centres of mass, weighted by how readily each body turns. It is in
/// the joint's frame.
Vec2 steady_point(const JointSpec& spec, const Body& a, const Body& b) {
    const float both = a.inverse_inertia() + b.inverse_inertia();
    if (spec.kind != JointKind::weld || both == 0) return {};
    return lerp(to_local(spec.frame_a, a.mass().center), to_local(spec.frame_b, b.mass().center),
                b.inverse_inertia() / both);
}

}  // namespace

Joint::Joint(b2WorldId world, const JointSpec& spec, const Body& a, const Body& b, Units units,
             float substep_seconds)
    : spec_(spec),
      units_(units),
      world_(world),
      a_(a.id()),
      b_(b.id()),
      shift_(steady_point(spec, a, b)),
      anchor_a_(to_world(spec.frame_a, shift_) - a.mass().center),
      anchor_b_(to_world(spec.frame_b, shift_) - b.mass().center),
      substep_seconds_(substep_seconds) {
    assert(a.dynamic() || b.dynamic());
    assert(!spec.limited || spec.min <= spec.max);
    // Box2D solves an implicit spring twice in a substep, and each time brings damping of its own.
    spec_.damping = std::max(spec.damping - 2 * spec.stiffness * substep_seconds, 0.0F);
    start();
}

void Joint::set_drive(const JointDrive& drive) {
    spec_.drive = drive;
    const bool enabled = drive.strength > 0;
    switch (spec_.kind) {
        case JointKind::slider:
            b2PrismaticJoint_EnableMotor(id_, enabled);
            b2PrismaticJoint_SetMotorSpeed(id_, units_.meters(drive.speed));
            b2PrismaticJoint_SetMaxMotorForce(id_, units_.load(drive.strength, 1));
            break;
        case JointKind::hinge:
            b2RevoluteJoint_EnableMotor(id_, enabled);
            b2RevoluteJoint_SetMotorSpeed(id_, drive.speed);
            b2RevoluteJoint_SetMaxMotorTorque(id_, units_.load(drive.strength, 2));
            break;
        case JointKind::wheel:
            b2WheelJoint_EnableMotor(id_, enabled);
            b2WheelJoint_SetMotorSpeed(id_, drive.speed);
            b2WheelJoint_SetMaxMotorTorque(id_, units_.load(drive.strength, 2));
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

void Joint::set_length(float length) {
    spec_.length = length;
    if (spec_.kind == JointKind::pulley) return;
    b2DistanceJoint_SetLength(id_,
                              std::max(units_.meters(length), std::numeric_limits<float>::min()));
    if (spec_.kind == JointKind::rope)
        b2DistanceJoint_SetLengthRange(id_, 0, units_.meters(length));
}

bool Joint::begin_step(const Body& a, const Body& b, float step_seconds) {
    mean_.begin_step();
    switch (spec_.kind) {
        case JointKind::spring:
        case JointKind::wheel:
        case JointKind::hinge:
        case JointKind::slider:
        case JointKind::rail:
            if (spec_.stiffness > 0) tune_spring(a, b);
            break;
        case JointKind::target:
            // The engine takes the offset in the world's directions.
            b2MotorJoint_SetLinearOffset(id_,
                                         units_.meters(rotate(a.center().rotation, anchor_a_)));
            break;
        case JointKind::rope:
            tend_rope(a, b, step_seconds);
            break;
        case JointKind::rod:
        case JointKind::weld:
        case JointKind::gear:
        case JointKind::pulley:
            break;
    }
    return watched() && awake();
}

void Joint::couple(const Body& a, const Body& b, float impulse) const {
    const JointCoupling& coupling = coupling_.coupling();
    a.apply_impulse(coupling.a.along * impulse, coupling.a.lever * impulse);
    b.apply_impulse(coupling.b.along * impulse, coupling.b.lever * impulse);
}

void Joint::begin_pass(const Body& a, const Body& b, float seconds) {
    if (spec_.limited && spec_.drive.strength > 0 && spec_.kind == JointKind::hinge) {
        const float angle = b2RevoluteJoint_GetAngle(id_);
        b2RevoluteJoint_SetMotorSpeed(id_, detail::speed_within_limits(spec_, angle, seconds));
    } else if (spec_.limited && spec_.drive.strength > 0 && spec_.kind == JointKind::slider) {
        const float travel = units_.pixels(b2PrismaticJoint_GetTranslation(id_));
        b2PrismaticJoint_SetMotorSpeed(
            id_, units_.meters(detail::speed_within_limits(spec_, travel, seconds)));
    }
    if (detail::is_coupling(spec_.kind))
        couple(a, b, coupling_.begin_substep(spec_, a.coupled(), b.coupled()));
}

void Joint::end_pass(const Body& a, const Body& b) {
    if (!watched() || !awake()) return;
    if (!detail::is_coupling(spec_.kind)) return mean_.add(last_load());
    couple(a, b, coupling_.end_substep(spec_, a.coupled(), b.coupled(), substep_seconds_));
    mean_.add(coupling_.load(spec_, substep_seconds_));
}

// Joints that fight can make the impulses that the engine carries over grow without end. One that
// would fling its bodies beyond the limit of speed starts afresh.
void Joint::end_step(const Body& a, const Body& b, float step_seconds) {
    if (!awake()) return;
    const float force = max_norm(from_engine(b2Joint_GetConstraintForce(id_)));
    const float torque = magnitude(b2Joint_GetConstraintTorque(id_));
    const float kick =
        units_.pixels(force * (a.inverse_effective_mass(0) + b.inverse_effective_mass(0))) +
        torque * (a.inverse_inertia() + b.inverse_inertia());
    if (kick * step_seconds < limits::speed) return;
    renew();
}

void Joint::renew() {
    destroy();
    start();
    coupling_ = {};
}

void Joint::start() {
    id_ = create();
    b2Joint_SetConstraintTuning(id_, rigid_hertz, rigid_damping_ratio);
    set_drive(spec_.drive);
    b2Joint_WakeBodies(id_);
}

template <class Def>
Def Joint::common_def(Def def) const {
    def.bodyIdA = a_;
    def.bodyIdB = b_;
    def.localAnchorA = units_.meters(anchor_a_);
    def.localAnchorB = units_.meters(anchor_b_);
    def.collideConnected = true;  // The contact filter decides.
    return def;
}

b2JointId Joint::create() const {
    switch (spec_.kind) {
        case JointKind::rod:
            return create_distance({});
        // A rope is a spring of no stiffness with a greatest length.
        case JointKind::rope:
            return create_distance({.spring = true, .limit = true});
        // With no stiffness it holds nothing, and has the two sleep and wake together.
        case JointKind::spring:
        case JointKind::gear:
        case JointKind::pulley:
            return create_distance({.spring = true});
        case JointKind::hinge:
            return create_hinge();
        case JointKind::slider:
            return create_slider();
        case JointKind::weld:
            return create_weld();
        case JointKind::wheel:
        case JointKind::rail:
            return create_wheel();
        case JointKind::target:
            return create_target();
    }
    detail::unreachable_joint_kind();
}

b2JointId Joint::create_distance(DistanceParts parts) const {
    b2DistanceJointDef def = common_def(b2DefaultDistanceJointDef());
    def.length = std::max(units_.meters(spec_.length), std::numeric_limits<float>::min());
    def.maxLength = def.length;
    def.enableSpring = parts.spring;
    def.enableLimit = parts.limit;
    return b2CreateDistanceJoint(world_, &def);
}

b2JointId Joint::create_hinge() const {
    b2RevoluteJointDef def = common_def(b2DefaultRevoluteJointDef());
    def.referenceAngle = reference_angle_of(spec_);
    def.enableLimit = spec_.limited;
    def.lowerAngle = std::clamp(spec_.min, -widest_limit, widest_limit);
    def.upperAngle = std::clamp(spec_.max, -widest_limit, widest_limit);
    def.enableSpring = spec_.stiffness > 0;
    // Unlike its limits, the engine's spring takes no account of the reference angle.
    def.targetAngle = std::remainder(def.referenceAngle + spec_.rest_angle, 2 * B2_PI);
    return b2CreateRevoluteJoint(world_, &def);
}

b2JointId Joint::create_slider() const {
    auto def = along_line(common_def(b2DefaultPrismaticJointDef()), spec_, units_);
    def.referenceAngle = reference_angle_of(spec_);
    def.enableSpring = spec_.stiffness > 0;
    return b2CreatePrismaticJoint(world_, &def);
}

b2JointId Joint::create_weld() const {
    b2WeldJointDef def = common_def(b2DefaultWeldJointDef());
    def.referenceAngle = reference_angle_of(spec_);
    return b2CreateWeldJoint(world_, &def);
}

b2JointId Joint::create_wheel() const {
    auto def = along_line(common_def(b2DefaultWheelJointDef()), spec_, units_);
    def.enableSpring = spec_.stiffness > 0;
    return b2CreateWheelJoint(world_, &def);
}

b2JointId Joint::create_target() const {
    b2MotorJointDef def = b2DefaultMotorJointDef();
    def.bodyIdA = a_;
    def.bodyIdB = b_;
    def.collideConnected = true;
    def.angularOffset = reference_angle_of(spec_);
    def.maxForce = units_.load(spec_.pull.max_force, 1);
    def.maxTorque = units_.load(spec_.pull.max_torque, 2);
    def.correctionFactor = std::min(spec_.pull.rate * substep_seconds_, 1.0F);
    return b2CreateMotorJoint(world_, &def);
}

JointLoad Joint::last_load() const {
    const Vec2 force = from_engine(b2Joint_GetConstraintForce(id_)) / units_.load(1, 1);
    const Rotation frame =
        pose_of(b2Body_GetTransform(b_), units_).rotation * spec_.frame_b.rotation;
    return {force, b2Joint_GetConstraintTorque(id_) / units_.load(1, 2) +
                       cross(rotate(frame, shift_), force)};
}

// The engine takes a frequency, for a mass that changes as the anchors swing about their bodies.
void Joint::tune_spring(const Body& a, const Body& b) const {
    assert(spec_.stiffness > 0);
    const Vec2 on_a = to_world(a.center(), anchor_a_);
    const Vec2 on_b = to_world(b.center(), anchor_b_);
    const Rotation line = a.center().rotation * spec_.frame_a.rotation;
    const Vec2 axis = has_axis(spec_.kind) ? Vec2{line.cos, line.sin}
                                           : detail::direction_of(on_b - on_a).value_or(Vec2{});
    const auto inverse_mass_of = [&](const Body& body) {
        return body.inverse_effective_mass(
            units_.meters(cross(on_b - body.center().position, axis)));
    };
    const float inverse_mass = inverse_mass_of(a) + inverse_mass_of(b);
    const bool turns = spec_.kind == JointKind::hinge;
    const float rate = std::sqrt(turns ? units_.load(spec_.stiffness, 2) *
                                             (a.inverse_inertia() + b.inverse_inertia())
                                       : units_.load(spec_.stiffness, 0) * inverse_mass);
    const float hertz = rate / (2 * B2_PI);
    const float ratio = spec_.damping / spec_.stiffness * rate / 2;
    if (turns) {
        b2RevoluteJoint_SetSpringHertz(id_, hertz);
        b2RevoluteJoint_SetSpringDampingRatio(id_, ratio);
    } else if (spec_.kind == JointKind::slider) {
        b2PrismaticJoint_SetSpringHertz(id_, hertz);
        b2PrismaticJoint_SetSpringDampingRatio(id_, ratio);
    } else if (has_axis(spec_.kind)) {
        b2WheelJoint_SetSpringHertz(id_, hertz);
        b2WheelJoint_SetSpringDampingRatio(id_, ratio);
    } else {
        b2DistanceJoint_SetSpringHertz(id_, hertz);
        b2DistanceJoint_SetSpringDampingRatio(id_, ratio);
    }
}

// With the greatest length comes a least one, which would stop a body that passes through the
// other anchor. So the limits are off while the rope is well slack.
void Joint::tend_rope(const Body& a, const Body& b, float step_seconds) const {
    const Vec2 span = to_world(b.center(), anchor_b_) - to_world(a.center(), anchor_a_);
    const float travel = sum_norm(b.velocity().linear - a.velocity().linear) * step_seconds;
    const bool needed = sum_norm(span) + travel > spec_.length / 2;
    if (needed == b2DistanceJoint_IsLimitEnabled(id_)) return;
    b2DistanceJoint_EnableLimit(id_, needed);
    // This drops the limits' impulses, which the engine would go on applying.
    b2DistanceJoint_SetLengthRange(id_, 0, units_.meters(spec_.length));
}

}  // namespace thud::box2d3
