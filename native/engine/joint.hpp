#pragma once

#include <thud/geometry/joint_spec.hpp>

#include "engine/body.hpp"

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
    /// Whether `WeldTrees` solves it in this step.
    bool in_weld_tree = false;
    /// A spring's length when the step began.
    float measured_length = 0;
    /// The impulse of the latest substep, and a wheel motor's share of it.
    Wrench applied{};
    double wheel_drive = 0;
    /// What its rope or limits have given in this step.
    double limit_total = 0;
    JointPose start{};
    JointLoad load{};
};

}  // namespace thud::native
