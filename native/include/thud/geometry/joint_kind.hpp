#pragma once

#include <cstdint>

namespace thud {

/// How a joint ties a body to its base.
enum class JointKind : std::uint8_t {
    /// Keeps two anchors at a fixed distance.
    rod,
    /// Keeps them no farther apart than its length.
    rope,
    /// Pulls or pushes them toward its length.
    spring,
    /// Pins them together, and lets the body turn.
    hinge,
    /// Lets the body move along a line on the base, without turning.
    slider,
    /// Lets it do nothing.
    weld,
    /// Lets it turn, and move along a line against a spring.
    wheel,
    /// Lets it turn, and move freely along a line.
    rail,
    /// Has it turn a fixed number of times for each turn of the base.
    gear,
    /// Hangs both from one rope, which runs over two points in the world.
    pulley,
    /// Draws it to a pose on the base, with limited strength.
    target,
};

/// Whether the joint spans two anchors that lie apart, as a rod, rope, spring or pulley does.
constexpr bool has_length(JointKind kind) {
    switch (kind) {
        case JointKind::rod:
        case JointKind::rope:
        case JointKind::spring:
        case JointKind::pulley:
            return true;
        case JointKind::hinge:
        case JointKind::slider:
        case JointKind::weld:
        case JointKind::wheel:
        case JointKind::rail:
        case JointKind::gear:
        case JointKind::target:
            break;
    }
    return false;
}

/// Whether the body moves along a line on its base.
constexpr bool has_axis(JointKind kind) {
    switch (kind) {
        case JointKind::slider:
        case JointKind::wheel:
        case JointKind::rail:
            return true;
        case JointKind::rod:
        case JointKind::rope:
        case JointKind::spring:
        case JointKind::hinge:
        case JointKind::weld:
        case JointKind::gear:
        case JointKind::pulley:
        case JointKind::target:
            break;
    }
    return false;
}

}  // namespace thud
