// Changing the fields of a living joint.

#include <cmath>
#include <limits>
#include <string>

#include "model/capabilities.hpp"
#include "model/joint_frames.hpp"
#include "support/checks.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

namespace {

/// Has `change` edit the joint's definition. If the result is refused, nothing has changed.
template <class Change>
void edit_joint(detail::WorldState& state, JointId joint, const Change& change) {
    detail::JointRecord& record = state.joints[state.joints.index_of(joint)];
    JointDef def = record.def;
    change(def);
    validate(def);
    detail::check_supported(state.backend, def);
    record = detail::redefined(record, def);
    state.joints.note_edit(joint.index);
}

[[noreturn]] void refuse_kind(const JointDef& def, const std::string& what) {
    throw Error("a " + std::string(detail::traits_of(def.kind).name) + " joint has no " + what +
                " to set");
}

void require_limits(const JointDef& def, detail::JointAxis axis, const std::string& field) {
    if (detail::traits_of(def.kind).limits != axis) refuse_kind(def, field);
}

// A simulator samples only the loads of joints that it knows to be breakable.
void set_strength(detail::WorldState& state, JointId joint, float JointDef::*field,
                  std::optional<float> load) {
    const auto is_breakable = [](const JointDef& def) {
        return std::isfinite(def.break_force) || std::isfinite(def.break_torque);
    };
    const JointDef& now = state.joints[state.joints.index_of(joint)].def;
    const bool was_breakable = is_breakable(now);
    edit_joint(state, joint, [&](JointDef& def) {
        def.*field = load.value_or(std::numeric_limits<float>::infinity());
    });
    if (is_breakable(now) != was_breakable) state.simulation.update_joint(joint.index);
}

/// As a file can hold it.
std::optional<float> finite_or_none(std::optional<float> load) {
    return load && std::isfinite(*load) ? load : std::nullopt;
}

}  // namespace

void World::set_length(JointId joint, float length) {
    if (state_->joints[state_->joints.index_of(joint)].def.length == length) return;
    edit_joint(*state_, joint, [&](JointDef& def) { def.length = length; });
    state_->simulation.update_length(joint.index);
    record_edit<Entry::set_length>(*state_, joint, length);
}

void World::set_angle_limits(JointId joint, Optional<AngleLimits, Angle, Angle> limits) {
    edit_joint(*state_, joint, [&](JointDef& def) {
        require_limits(def, detail::JointAxis::angle, "angle_limits");
        def.angle_limits = limits;
    });
    state_->simulation.update_joint(joint.index);
    record_edit<Entry::set_angle_limits>(*state_, joint, std::optional<AngleLimits>{limits});
}

void World::set_travel_limits(JointId joint, Optional<TravelLimits, float, float> limits) {
    edit_joint(*state_, joint, [&](JointDef& def) {
        require_limits(def, detail::JointAxis::travel, "travel_limits");
        def.travel_limits = limits;
    });
    state_->simulation.update_joint(joint.index);
    record_edit<Entry::set_travel_limits>(*state_, joint, std::optional<TravelLimits>{limits});
}

void World::set_spring(JointId joint, float frequency, float damping_ratio) {
    edit_joint(*state_, joint, [&](JointDef& def) {
        const detail::JointTraits traits = detail::traits_of(def.kind);
        if (traits.spring == detail::SprungMass::none && traits.motor != detail::JointAxis::pose)
            refuse_kind(def, "spring");
        def.sprung = traits.spring_is_optional && frequency != 0;
        if (def.sprung || !traits.spring_is_optional) def.frequency = frequency;
        def.damping_ratio = damping_ratio;
    });
    state_->simulation.update_joint(joint.index);
    record_edit<Entry::set_spring>(*state_, joint, frequency, damping_ratio);
}

void World::set_break_force(JointId joint, std::optional<float> force) {
    set_strength(*state_, joint, &JointDef::break_force, force);
    record_edit<Entry::set_break_force>(*state_, joint, finite_or_none(force));
}

void World::set_break_torque(JointId joint, std::optional<float> torque) {
    set_strength(*state_, joint, &JointDef::break_torque, torque);
    record_edit<Entry::set_break_torque>(*state_, joint, finite_or_none(torque));
}

void World::set_target(JointId joint, Vec2 point, Angle angle) {
    detail::JointRecord& record = state_->joints[state_->joints.index_of(joint)];
    if (record.def.kind != JointKind::target) refuse_kind(record.def, "target");
    detail::check_point("the target", point);
    record.spec.frame_a = detail::target_frame(record, state_->bodies,
                                               {point, detail::checked_rotation("angle", angle)});
    state_->simulation.update_joint(joint.index);
    record_edit<Entry::set_target>(*state_, joint, point, angle);
}

}  // namespace thud
