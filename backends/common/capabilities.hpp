#pragma once

#include <thud/backend/backend.hpp>

namespace thud::detail {

/// What each backend that Thud ships can do.
[[nodiscard]] inline Capabilities shipped_capabilities() {
    Capabilities can{
        .contact_impulses = true, .surfaces = true, .bounce_speed = true, .sprung_joints = true};
    for (const JointKind kind :
         {JointKind::rail, JointKind::gear, JointKind::pulley, JointKind::target}) {
        can.joint_kinds.push_back(kind);
    }
    return can;
}

}  // namespace thud::detail
