#pragma once

#include <array>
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

/// How a target joint closes the gap between its frames. Its second anchor is the centre of mass.
struct JointPull {
    /// The speed that it aims for is this times what is left to go.
    float rate = 0;
    float max_force = 0;
    float max_torque = 0;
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
    /// Of a rod, rope, spring or pulley. Above zero but for a spring.
    float length = 0;
    /// Of a spring or a wheel: force for each pixel, above zero, and for each px/s. A hinge, slider
    /// or rail has a spring if this is above zero, and a hinge's is torque for each radian.
    float stiffness = 0;
    float damping = 0;
    /// A hinge's angle, within ±0.99π, or the travel of a slider or wheel. They may be equal.
    bool limited = false;
    float min = 0;
    float max = 0;
    JointDrive drive{};
    /// Its load decides whether it breaks, so a brief jolt must not be missed.
    bool breakable = false;
    /// The angle at which a hinge's spring is at rest.
    float rest_angle = 0;
    /// A gear keeps the spin of `b` at this times that of `a`. A pulley keeps the rope on the side
    /// of `a`, plus this times that on the side of `b`, within its length.
    float ratio = 1;
    /// In the world: what a pulley's rope runs over, on the side of `a` and of `b`.
    std::array<Vec2, 2> pulleys{};
    JointPull pull{};
};

/// A gear or a pulley, as one equation in how its bodies move.
struct JointCoupling {
    /// How much the error grows as a body's centre of mass moves, and as it turns.
    struct Side {
        Vec2 along{};
        float lever = 0;
    };

    Side a{};
    Side b{};
    /// A gear keeps it at zero, and a pulley at zero or less.
    float error = 0;
};

/// What a joint did to `b`, as the mean over a step. Limits, springs and motors count.
struct JointLoad {
    /// At the anchor.
    Vec2 force{};
    float torque = 0;
};

}  // namespace thud
