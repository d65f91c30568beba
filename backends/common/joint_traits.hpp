#pragma once

#include <cassert>
#include <cstdlib>

#include <thud/geometry/joint_spec.hpp>

// Each switch on `JointKind` in a backend lists every kind and has no default, so that a new kind
// fails the build until it is handled.
namespace thud::detail {

/// Ends a function whose switch returns for every kind. The world lets no other value through.
[[noreturn]] inline void unreachable_joint_kind() {
    assert(false && "not a JointKind");
    std::abort();
}

/// Whether the joint leaves its bodies no turn relative to each other.
[[nodiscard]] inline bool locks_rotation(JointKind kind) {
    switch (kind) {
        case JointKind::slider:
        case JointKind::weld:
            return true;
        case JointKind::rod:
        case JointKind::rope:
        case JointKind::spring:
        case JointKind::hinge:
        case JointKind::wheel:
            return false;
    }
    unreachable_joint_kind();
}

/// Whether the joint constrains the angle between its bodies, always or at a limit.
[[nodiscard]] inline bool constrains_angle(const JointSpec& spec) {
    return locks_rotation(spec.kind) || (spec.kind == JointKind::hinge && spec.limited);
}

}  // namespace thud::detail
