#include "model/capabilities.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <thud/error.hpp>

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
}

void check_supported(const Backend& backend, const JointDef& def) {
    const Capabilities& can = backend.capabilities;
    if (std::ranges::find(can.joint_kinds, def.kind) == can.joint_kinds.end()) {
        refuse_feature(backend, std::string(traits_of(def.kind).name) + " joints");
    }
    if (def.motor != Motor{} && !can.joint_motors) refuse_feature(backend, "joint motors");
    if ((def.angle_limits || def.travel_limits) && !can.joint_limits)
        refuse_feature(backend, "joint limits");
    if (std::isfinite(std::min(def.break_force, def.break_torque)) && !can.breakable_joints) {
        refuse_feature(backend, "breakable joints");
    }
}

}  // namespace thud::detail
