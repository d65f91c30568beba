// Making and checking joint definitions.

#include <array>
#include <string>

#include <thud/error.hpp>
#include <thud/joint.hpp>

#include "model/joint_kinds.hpp"
#include "support/checks.hpp"

namespace thud {
namespace {

using detail::check_range;
using detail::JointAxis;
using detail::traits_of;

/// In degrees. A wider range would leave too narrow a gap to tell its two ends apart.
constexpr float widest_swing = 350;

[[noreturn]] void refuse_field(JointKind kind, const std::string& field, const char* owners) {
    throw Error("a " + std::string(traits_of(kind).name) + " has no " + field + "; that is for " +
                owners);
}

void check_strength(std::string_view field, float strength, bool runs) {
    if (!std::isfinite(strength) || strength < 0) {
        detail::refuse(field, "finite and not negative", strength);
    }
    if (runs && strength == 0) detail::refuse(field, "above 0 for a motor that runs", strength);
}

void check_motor(JointKind kind, const Motor& motor) {
    const JointAxis driven = traits_of(kind).motor;
    const bool pulls = driven == JointAxis::pose;
    const bool slides = driven == JointAxis::travel || driven == JointAxis::length;
    if (driven != JointAxis::angle &&
        (motor.spin != Angle{} || (motor.max_torque != 0 && !pulls))) {
        refuse_field(kind, "turning motor", "a hinge or a wheel");
    }
    if (!slides && (motor.speed != 0 || (motor.max_force != 0 && !pulls))) {
        refuse_field(kind, "sliding motor", "a slider, or the winch of a rod or a rope");
    }
    check_range("the motor's spin in radians", motor.spin.radians(), -limits::spin, limits::spin);
    check_range("the motor's speed", motor.speed, -limits::speed, limits::speed);
    check_strength("max_torque", motor.max_torque, motor.spin != Angle{});
    check_strength("max_force", motor.max_force, motor.speed != 0);
}

void check_limits(const JointDef& def) {
    if (def.angle_limits) {
        if (traits_of(def.kind).limits != JointAxis::angle)
            refuse_field(def.kind, "angle_limits", "a hinge");
        const float min = def.angle_limits->min.degrees();
        check_range("the lower of angle_limits, in degrees,", min, -360, 360);
        check_range("the upper of angle_limits, in degrees,", def.angle_limits->max.degrees(), min,
                    std::min(min + widest_swing, 360.0F));
    }
    if (def.travel_limits) {
        if (traits_of(def.kind).limits != JointAxis::travel)
            refuse_field(def.kind, "travel_limits", "a slider or a wheel, or a rail");
        const auto [min, max] = *def.travel_limits;
        check_range("the lower of travel_limits", min, -limits::coordinate, limits::coordinate);
        check_range("the upper of travel_limits", max, min, limits::coordinate);
    }
}

void check_length(const JointDef& def) {
    if (!def.length) return;
    if (!has_length(def.kind))
        refuse_field(def.kind, "length", "a rod, a rope or a spring, or a pulley");
    const float shortest = detail::min_length(def.kind);
    check_range("length", *def.length, shortest, limits::coordinate);
}

void check_ratio(const JointDef& def) {
    // Beyond this, one side has ten thousand times the other's inertia, which no solver holds.
    constexpr float max_ratio = 100;
    if (!traits_of(def.kind).has_ratio && def.ratio != 1)
        refuse_field(def.kind, "ratio", "a gear or a pulley");
    if (def.kind == JointKind::gear && def.ratio < 0) {
        check_range("ratio", def.ratio, -max_ratio, -1 / max_ratio);
    } else {
        check_range("ratio", def.ratio, 1 / max_ratio, max_ratio);
    }
    detail::check_point("over", def.over);
    detail::check_point("base_over", def.base_over);
    if (def.kind != JointKind::pulley && (def.over != Vec2{} || def.base_over != Vec2{})) {
        refuse_field(def.kind, "point to hang over", "a pulley");
    }
}

void check_breaking_point(std::string_view field, float load) {
    if (std::isnan(load) || load <= 0) detail::refuse(field, "above 0", load);
}

JointDef spanning(JointKind kind, BodyId body, Vec2 anchor, BodyId base, Vec2 base_anchor) {
    return {.kind = kind, .body = body, .base = base, .anchor = anchor, .base_anchor = base_anchor};
}

}  // namespace

JointDef JointDef::rod(BodyId body, Vec2 anchor, BodyId base, Vec2 base_anchor) {
    return spanning(JointKind::rod, body, anchor, base, base_anchor);
}

JointDef JointDef::rope(BodyId body, Vec2 anchor, BodyId base, Vec2 base_anchor) {
    return spanning(JointKind::rope, body, anchor, base, base_anchor);
}

JointDef JointDef::spring(BodyId body, Vec2 anchor, BodyId base, Vec2 base_anchor) {
    return spanning(JointKind::spring, body, anchor, base, base_anchor);
}

JointDef JointDef::hinge(BodyId body, BodyId base, Vec2 pivot) {
    return {.kind = JointKind::hinge, .body = body, .base = base, .anchor = pivot};
}

JointDef JointDef::slider(BodyId body, BodyId base, Vec2 axis) {
    return {.kind = JointKind::slider, .body = body, .base = base, .axis = axis};
}

JointDef JointDef::weld(BodyId body, BodyId base) {
    return {.kind = JointKind::weld, .body = body, .base = base};
}

JointDef JointDef::wheel(BodyId wheel, BodyId chassis, Vec2 axis) {
    return {.kind = JointKind::wheel, .body = wheel, .base = chassis, .axis = axis};
}

JointDef JointDef::rail(BodyId body, BodyId base, Vec2 axis) {
    return {.kind = JointKind::rail, .body = body, .base = base, .axis = axis};
}

JointDef JointDef::gear(BodyId body, BodyId base, float ratio) {
    return {.kind = JointKind::gear, .body = body, .base = base, .ratio = ratio};
}

JointDef JointDef::pulley(BodyId body, Vec2 over, BodyId base, Vec2 base_over) {
    return {.kind = JointKind::pulley,
            .body = body,
            .base = base,
            .over = over,
            .base_over = base_over};
}

JointDef JointDef::target(BodyId body, BodyId base, float max_force, float max_torque) {
    return {.kind = JointKind::target,
            .body = body,
            .base = base,
            .motor = {.max_torque = max_torque, .max_force = max_force}};
}

void validate(const JointDef& def) {
    check_range("kind", static_cast<int>(def.kind), 0, detail::all_joint_kinds.size() - 1);
    if (def.anchor) detail::check_point("anchor", *def.anchor);
    if (def.base_anchor) detail::check_point("base_anchor", *def.base_anchor);
    check_length(def);
    detail::check_point("axis", def.axis);
    if (max_norm(def.axis) < std::numeric_limits<float>::min()) {
        detail::refuse("axis", "a direction", def.axis);
    }
    detail::check_finite("angle", def.angle.degrees());
    check_range("frequency", def.frequency, 0.01F, 30);
    check_range("damping_ratio", def.damping_ratio, 0, 100);
    if (def.sprung && !traits_of(def.kind).spring_is_optional) {
        refuse_field(def.kind, "spring to switch on", "a hinge, a slider or a rail");
    }
    check_ratio(def);
    check_limits(def);
    check_motor(def.kind, def.motor);
    check_breaking_point("break_force", def.break_force);
    check_breaking_point("break_torque", def.break_torque);
}

}  // namespace thud
