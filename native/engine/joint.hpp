#pragma once

#include <limits>

#include <thud/geometry/joint_spec.hpp>

#include "engine/contact_lanes.hpp"

namespace thud::native {

/// A push on `b` and its opposite on `a`, with the torque that each feels about its centre of mass.
/// It serves both as an impulse and as the direction in which a constraint acts. In doubles, since
/// a small body far from its anchor makes those directions nearly parallel.
struct Wrench {
    double x = 0;
    double y = 0;
    double on_a = 0;
    double on_b = 0;
};

constexpr Wrench operator+(const Wrench& p, const Wrench& q) {
    return {p.x + q.x, p.y + q.y, p.on_a + q.on_a, p.on_b + q.on_b};
}

constexpr Wrench operator*(const Wrench& p, double factor) {
    return {p.x * factor, p.y * factor, p.on_a * factor, p.on_b * factor};
}

/// A direction in which a constraint can push, and how hard.
struct BoundedWrench {
    Wrench wrench{};
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    /// Whether it holds the present speed, as a motor does, rather than none.
    bool keeps_speed = false;
};

/// What a kind of joint holds rigidly.
struct JointLocks {
    enum class Anchors : std::uint8_t { free, together, on_axis, at_length };

    bool angle = false;
    Anchors anchors = Anchors::free;
    /// Whether it is meant not to give under a load.
    bool bears_load = true;
    /// Whether one turns at a ratio of the other.
    bool geared = false;

    /// Whether the two bodies move as one.
    [[nodiscard]] constexpr bool all() const { return angle && anchors == Anchors::together; }
};

constexpr JointLocks locks_of(JointKind kind) {
    using enum JointLocks::Anchors;
    switch (kind) {
        case JointKind::rod:
            return {.anchors = at_length};
        case JointKind::hinge:
            return {.anchors = together};
        case JointKind::slider:
            return {.angle = true, .anchors = on_axis};
        case JointKind::weld:
            return {.angle = true, .anchors = together};
        case JointKind::wheel:
        case JointKind::rail:
            return {.anchors = on_axis};
        case JointKind::spring:
        case JointKind::pulley:
        case JointKind::target:
            return {.bears_load = false};
        case JointKind::gear:
            return {.bears_load = false, .geared = true};
        case JointKind::rope:
            break;
    }
    return {};
}

/// Where a joint's parts are, in world directions.
struct JointPose {
    /// From each centre of mass to its anchor.
    Vec2 arm_a{};
    Vec2 arm_b{};
    /// From the first anchor to the second.
    Vec2 span{};
    Vec2 axis{};
    float angle = 0;
};

struct Joint {
    JointSpec spec{};
    bool in_use = false;
    /// Whether it is one of `State::active_joints`.
    bool active = false;
    /// Whether `WeldTrees` solves it in this step.
    bool in_weld_tree = false;
    /// As `joint_stiffness_at`. It follows its level's up slowly: a joint that was made stiffer at
    /// once
    /// would multiply the energy that its stretch holds.
    float stiffness = joint_stiffness_at(level_count - 1);
    /// A spring's length when the step began.
    float measured_length = 0;
    /// A pulley when the step began. A gear keeps only the error.
    JointCoupling coupling{};
    /// The impulse of the latest substep, and a wheel motor's share of it. A pulley keeps its own
    /// in the latter.
    Wrench applied{};
    double wheel_drive = 0;
    /// What its rope or limits have given in this step.
    double limit_total = 0;
    JointPose start{};
    JointLoad load{};
};

}  // namespace thud::native
