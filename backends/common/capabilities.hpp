#pragma once

#include <thud/backend/backend.hpp>

namespace thud::detail {

/// What each backend that Thud ships can do.
[[nodiscard]] inline Capabilities shipped_capabilities() {
    Capabilities can{
        .contact_impulses = true, .surfaces = true, .bounce_speed = true, .sprung_joints = true};
    can.joint_kinds.insert(can.joint_kinds.end(), {JointKind::rail, JointKind::gear,
                                                   JointKind::pulley, JointKind::target});
    return can;
}

}  // namespace thud::detail
