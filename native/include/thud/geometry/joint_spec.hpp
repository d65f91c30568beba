#pragma once

#include <cstdint>

#include <thud/geometry/joint_kind.hpp>
#include <thud/geometry/simulation.hpp>

// A joint as it passes between a world and an engine, in pixels, radians and seconds.
namespace thud {

/// `JointId::index`: small, dense, and reused after a joint is removed.
using JointIndex = std::uint32_t;

/// Stands for a fixed body at the origin, which the engine provides.
inline constexpr BodyIndex ground_body = 0xFFFFFFFF;

/// Moves a slider along its axis, or turns a hinge or a wheel.
struct JointDrive {
    /// Of `b` relative to `a`.
    float speed = 0;
    /// The greatest force or torque. Zero is no motor.
    float strength = 0;
};

/// At least one of the two bodies is dynamic. Neither need be able to turn.
struct JointSpec {
    JointKind kind = JointKind::hinge;
    /// Only `a` may be `ground_body`.
    BodyIndex a = ground_body;
    BodyIndex b = 0;
    /// Each is an anchor and a direction in its body's frame. The joint's angle is the turn from
    /// the first to the second, taken within half a turn. The first's x axis is the joint's axis,
    /// and its travel is how far along that the second anchor lies from the first.
    Pose frame_a{};
    Pose frame_b{};
    /// Of a rod, rope or spring. Above zero for a rod or rope.
    float length = 0;
    /// Of a spring or a wheel: force for each pixel, above zero, and for each px/s.
    float stiffness = 0;
    float damping = 0;
    /// A hinge's angle, within ±0.99π, or the travel of a slider or wheel. They may be equal.
    bool limited = false;
    float min = 0;
    float max = 0;
    JointDrive drive{};
    /// Its load decides whether it breaks, so a brief jolt must not be missed.
    bool breakable = false;
};

/// What a joint did to `b`, as the mean over a step. Limits, springs and motors count.
struct JointLoad {
    /// At the anchor.
    Vec2 force{};
    float torque = 0;
};

}  // namespace thud
