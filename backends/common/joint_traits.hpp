#pragma once

#include <algorithm>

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
        case JointKind::rail:
        case JointKind::gear:
        case JointKind::pulley:
        case JointKind::target:
            return false;
    }
    unreachable_joint_kind();
}

/// Whether the joint constrains the angle between its bodies, always, at a limit or by a spring.
[[nodiscard]] inline bool constrains_angle(const JointSpec& spec) {
    return locks_rotation(spec.kind) || spec.kind == JointKind::target ||
           (spec.kind == JointKind::hinge && (spec.limited || spec.stiffness > 0));
}

[[nodiscard]] inline bool is_coupling(JointKind kind) {
    return kind == JointKind::gear || kind == JointKind::pulley;
}

/// The speed for a motor at `position` that is not to pass a limit within `seconds`. An engine's
/// limits are soft or late, and a strong motor would go far into them.
[[nodiscard]] inline float speed_within_limits(const JointSpec& spec, float position,
                                               float seconds) {
    return std::clamp(spec.drive.speed, std::min(spec.min - position, 0.0F) / seconds,
                      std::max(spec.max - position, 0.0F) / seconds);
}

}  // namespace thud::detail
