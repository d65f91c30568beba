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
};

/// Whether the joint spans two anchors that lie apart, as a rod, rope or spring does.
constexpr bool has_length(JointKind kind) {
    return kind == JointKind::rod || kind == JointKind::rope || kind == JointKind::spring;
}

/// Whether the body moves along a line on its base.
constexpr bool has_axis(JointKind kind) {
    return kind == JointKind::slider || kind == JointKind::wheel;
}

}  // namespace thud
