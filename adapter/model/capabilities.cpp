#include "model/capabilities.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <thud/error.hpp>

#include "model/body_extras.hpp"
#include "model/joint_kinds.hpp"

namespace thud::detail {
namespace {

[[noreturn]] void refuse_feature(const Backend& backend, const std::string& feature) {
    throw Error("the backend '" + backend.schema.name + "' does not support " + feature);
}

}  // namespace

void check_supported(const Backend& backend, const BodyDef& def) {
    if (def.one_way && !backend.capabilities.one_way_bodies)
        refuse_feature(backend, "one-way bodies");
    const Capabilities& can = backend.capabilities;
    if (!can.one_way_bodies && has_part_filters(def))
        refuse_feature(backend, "parts with their own filters");
    if (!can.contact_impulses && def.bumper_speed > 0) refuse_feature(backend, "bumpers");
    if (!can.contact_impulses && def.break_impulse > 0) refuse_feature(backend, "breakable bodies");
    if (can.surfaces || !has_surfaces(def)) return;
    if (def.surface_speed != 0) refuse_feature(backend, "belts (surface_speed)");
    refuse_feature(backend, def.rolling_resistance > 0 ? "rolling_resistance"
                                                       : "parts with their own materials");
}

void check_supported(const Backend& backend, const Config& config) {
    if (config.measure_contacts && !backend.capabilities.contact_impulses) {
        refuse_feature(backend, "hits and contact forces (measure_contacts)");
    }
    if (config.bounce_speed && !backend.capabilities.bounce_speed)
        refuse_feature(backend, "bounce_speed");
}

void check_supported(const Backend& backend, const JointDef& def) {
    const Capabilities& can = backend.capabilities;
    if (std::ranges::find(can.joint_kinds, def.kind) == can.joint_kinds.end()) {
        refuse_feature(backend, std::string(traits_of(def.kind).name) + " joints");
    }
    if (def.sprung && !can.sprung_joints)
        refuse_feature(backend, "springs on hinges, sliders and rails");
    if (def.motor != Motor{} && !can.joint_motors) refuse_feature(backend, "joint motors");
    if ((def.angle_limits || def.travel_limits) && !can.joint_limits)
        refuse_feature(backend, "joint limits");
    if (std::isfinite(std::min(def.break_force, def.break_torque)) && !can.breakable_joints) {
        refuse_feature(backend, "breakable joints");
    }
}

}  // namespace thud::detail
