// Joints: their definitions, their state and their live edits.

#include <limits>

#include "c/owned_world.hpp"

namespace thud::c {
namespace {

constexpr float unbreakable = std::numeric_limits<float>::infinity();
constexpr ThudLimits no_limits{THUD_UNSET, THUD_UNSET};

std::optional<TravelLimits> travel_limits(ThudLimits limits) {
    const std::optional<Vec2> ends = if_set(ThudVec2{limits.min, limits.max});
    return ends ? std::optional{TravelLimits{ends->x, ends->y}} : std::nullopt;
}

std::optional<AngleLimits> angle_limits(ThudLimits limits) {
    const std::optional<TravelLimits> ends = travel_limits(limits);
    return ends ? std::optional{AngleLimits{degrees(ends->min), degrees(ends->max)}} : std::nullopt;
}

Motor motor_from_c(ThudMotor motor) {
    return {degrees(motor.spin), motor.max_torque, motor.speed, motor.max_force};
}

JointDef joint_from_c(const World& world, const ThudJointDef* given) {
    const ThudJointDef& c = definition(given, "the definition", "thud_default_joint");
    return {.kind = choice(c.kind, JointKind::target, "kind"),
            .body = live(world, c.body),
            .base = from_c(c.base) ? live(world, c.base, "the base") : BodyId{},
            .anchor = if_set(c.anchor),
            .base_anchor = if_set(c.base_anchor),
            .length = if_set(c.length),
            .axis = from_c(c.axis),
            .angle = degrees(c.angle),
            .frequency = c.frequency,
            .damping_ratio = c.damping_ratio,
            .angle_limits = angle_limits(c.angle_limits),
            .travel_limits = travel_limits(c.travel_limits),
            .motor = motor_from_c(c.motor),
            .break_force = if_set(c.break_force).value_or(unbreakable),
            .break_torque = if_set(c.break_torque).value_or(unbreakable),
            .collide = c.collide,
            .user = user_from_c(c.user),
            .sprung = c.sprung,
            .ratio = c.ratio,
            .over = from_c(c.over),
            .base_over = from_c(c.base_over)};
}

ThudJointDef joint_to_c(const JointDef& def) {
    ThudJointDef c{};
    c.version = struct_version;
    c.kind = static_cast<std::int32_t>(def.kind);
    c.body = to_c(def.body);
    c.base = to_c(def.base);
    c.axis = to_c(def.axis);
    c.angle = to_c(def.angle);
    c.user = to_c(def.user);
    c.over = to_c(def.over);
    c.base_over = to_c(def.base_over);
    c.anchor = or_unset(def.anchor);
    c.base_anchor = or_unset(def.base_anchor);
    c.length = or_unset(def.length);
    c.frequency = def.frequency;
    c.damping_ratio = def.damping_ratio;
    c.collide = def.collide;
    c.sprung = def.sprung;
    c.ratio = def.ratio;
    c.angle_limits = c.travel_limits = no_limits;
    if (def.angle_limits)
        c.angle_limits = {to_c(def.angle_limits->min), to_c(def.angle_limits->max)};
    if (def.travel_limits) c.travel_limits = {def.travel_limits->min, def.travel_limits->max};
    c.motor = {to_c(def.motor.spin), def.motor.max_torque, def.motor.speed, def.motor.max_force};
    c.break_force = def.break_force == unbreakable ? THUD_UNSET : def.break_force;
    c.break_torque = def.break_torque == unbreakable ? THUD_UNSET : def.break_torque;
    return c;
}

ThudJointBreak joint_break_to_c(const JointBreak& b) {
    return {to_c(b.joint), to_c(b.body), to_c(b.base), to_c(b.point),
            to_c(b.force), b.torque,     to_c(b.user), {}};
}

}  // namespace

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudJointDef thud_default_joint(int32_t kind) {
    ThudJointDef def = joint_to_c({});
    def.kind = kind;
    return def;
}

ThudStatus thud_create_joint(ThudWorld world, const ThudJointDef* def, ThudJoint* joint) {
    return with_world(world,
                      [&](World& w) { give(joint, to_c(w.create_joint(joint_from_c(w, def)))); });
}

ThudStatus thud_destroy_joint(ThudWorld world, ThudJoint joint) {
    return with_world(world, [&](World& w) { w.destroy_joint(live(w, joint)); });
}

ThudStatus thud_contains_joint(ThudWorld world, ThudJoint joint, bool* contains) {
    return with_world(world, [&](World& w) { out(contains) = w.contains_joint(from_c(joint)); });
}

ThudStatus thud_joints(ThudWorld world, const ThudJoint** joints, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.joints(), joints, count);
    });
}

ThudStatus thud_joints_of(ThudWorld world, ThudBody body, const ThudJoint** joints, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.joints_of(live(owned.world, body)), joints, count);
    });
}

ThudStatus thud_joint_definition(ThudWorld world, ThudJoint joint, ThudJointDef* def) {
    return with(world, joint,
                [&](World& w, JointId id) { out(def) = joint_to_c(w.joint_definition(id)); });
}

ThudStatus thud_joint_state(ThudWorld world, ThudJoint joint, ThudJointState* state) {
    return with(world, joint, [&](World& w, JointId id) {
        const JointState s = w.joint_state(id);
        out(state) = {static_cast<std::int32_t>(s.kind),
                      to_c(s.body),
                      to_c(s.base),
                      to_c(s.anchor),
                      to_c(s.base_anchor),
                      to_c(s.axis),
                      s.length,
                      s.travel,
                      to_c(s.angle),
                      to_c(s.force),
                      s.torque,
                      {}};
    });
}

ThudStatus thud_broken_joints(ThudWorld world, const ThudJointBreak** breaks, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.broken_joints(), joint_break_to_c, breaks, count);
    });
}

ThudStatus thud_set_spring(ThudWorld world, ThudJoint joint, float frequency, float damping_ratio) {
    return with(world, joint,
                [&](World& w, JointId id) { w.set_spring(id, frequency, damping_ratio); });
}

ThudStatus thud_set_target(ThudWorld world, ThudJoint joint, ThudVec2 point, float angle) {
    return with(world, joint,
                [&](World& w, JointId id) { w.set_target(id, from_c(point), degrees(angle)); });
}

ThudStatus thud_set_motor(ThudWorld world, ThudJoint joint, ThudMotor motor) {
    return with(world, joint, [&](World& w, JointId id) { w.set_motor(id, motor_from_c(motor)); });
}

ThudStatus thud_set_length(ThudWorld world, ThudJoint joint, float length) {
    return with(world, joint, [&](World& w, JointId id) { w.set_length(id, length); });
}

ThudStatus thud_set_angle_limits(ThudWorld world, ThudJoint joint, ThudLimits limits) {
    return with(world, joint,
                [&](World& w, JointId id) { w.set_angle_limits(id, angle_limits(limits)); });
}

ThudStatus thud_set_travel_limits(ThudWorld world, ThudJoint joint, ThudLimits limits) {
    return with(world, joint,
                [&](World& w, JointId id) { w.set_travel_limits(id, travel_limits(limits)); });
}

ThudStatus thud_set_break_force(ThudWorld world, ThudJoint joint, float force) {
    return with(world, joint, [&](World& w, JointId id) { w.set_break_force(id, if_set(force)); });
}

ThudStatus thud_set_break_torque(ThudWorld world, ThudJoint joint, float torque) {
    return with(world, joint,
                [&](World& w, JointId id) { w.set_break_torque(id, if_set(torque)); });
}
