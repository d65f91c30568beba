#pragma once

#include <limits>
#include <optional>

#include <thud/geometry/joint_kind.hpp>
#include <thud/handle.hpp>
#include <thud/math.hpp>
#include <thud/optional.hpp>
#include <thud/user_data.hpp>

namespace thud {

using JointId = Handle<struct JointTag>;

/// Drives a body at a steady rate relative to its base, as far as its strength allows. At a rate of
/// zero it is a brake. The default value is no motor.
struct Motor {
    /// For a hinge or a wheel: the turn in one second, and the strength in force times pixels.
    Angle spin{};
    float max_torque = 0;
    /// For a slider: px/s along its axis, and the strength in mass times px/s². On a rod or a rope
    /// it is a winch, which pays out at `speed`. A target joint takes the two strengths alone.
    float speed = 0;
    float max_force = 0;

    static constexpr Motor turning(Angle spin, float max_torque) { return {spin, max_torque}; }
    static constexpr Motor sliding(float speed, float max_force) {
        return {.speed = speed, .max_force = max_force};
    }

    friend constexpr bool operator==(const Motor&, const Motor&) = default;
};

/// How far a hinge may turn: each within a full turn of zero, and at most 350° apart.
struct AngleLimits {
    Angle min{};
    Angle max{};
};

/// How far a slider, wheel or rail may move along its axis, in pixels.
struct TravelLimits {
    float min = 0;
    float max = 0;
};

/// Everything about a joint. Points and directions are in the world, in pixels, with the bodies
/// where they stand when it is made. Start from a function below and then set any other field, or
/// name the fields you need, in this order: `{.body = door, .anchor = {320, 200}}`.
struct JointDef {
    JointKind kind = JointKind::hinge;
    BodyId body{};
    /// What the body is tied to. Null is the world itself.
    BodyId base{};
    /// The point of the body that is held. If left out, its position.
    OptionalVec2 anchor{};
    /// The point of the base that holds it. If left out, it is the base's position for a gear and
    /// for the kinds with a length (so one that hangs from the world needs it), and `anchor` for
    /// the rest.
    OptionalVec2 base_anchor{};
    /// Rod, rope and spring, in pixels. If left out, the distance between the anchors. For a pulley
    /// it is the base's side of the rope plus `ratio` times the body's.
    std::optional<float> length{};
    /// Slider, wheel and rail: the direction of positive travel. Any length but zero.
    Vec2 axis{0, 1};
    /// What the joint's angle reads now. Limits count from zero; a slider or weld turns to zero.
    Angle angle{};
    /// Spring and wheel: bounces a second, from 0.01 to 30, were there no damping. For a spring it
    /// is that of the two bodies alone, and for a wheel that of the base alone on this one wheel.
    float frequency = 2;
    /// At 0 it bounces on and on; at 1 it just fails to overshoot.
    float damping_ratio = 0.5F;
    /// For a hinge.
    Optional<AngleLimits, Angle, Angle> angle_limits{};
    /// For a slider, wheel or rail.
    Optional<TravelLimits, float, float> travel_limits{};
    Motor motor{};
    /// The joint is destroyed after a step in which its force, or its torque, is greater. In
    /// mass times px/s², and in that times pixels; above zero.
    float break_force = std::numeric_limits<float>::infinity();
    float break_torque = std::numeric_limits<float>::infinity();
    /// Unless this is set, the two bodies pass through each other unreported.
    bool collide = false;
    UserData user{};

    /// Gives a hinge, slider or rail a spring toward zero, of `frequency` and `damping_ratio`.
    bool sprung = false;
    /// Gear: the body's turns for each of the base's; negative for wheels that mesh. Pulley: how
    /// far the base sinks for each pixel that the body rises. From 0.01 to 100 in size.
    float ratio = 1;
    /// Pulley: the fixed points that the body and the base hang from.
    Vec2 over{};
    Vec2 base_over{};

    /// These only fill in fields. `World::create_joint` checks them.
    static JointDef rod(BodyId body, Vec2 anchor, BodyId base, Vec2 base_anchor);
    static JointDef rope(BodyId body, Vec2 anchor, BodyId base, Vec2 base_anchor);
    static JointDef spring(BodyId body, Vec2 anchor, BodyId base, Vec2 base_anchor);
    static JointDef hinge(BodyId body, BodyId base, Vec2 pivot);
    static JointDef slider(BodyId body, BodyId base, Vec2 axis);
    static JointDef weld(BodyId body, BodyId base);
    /// `axis` is the line of the suspension.
    static JointDef wheel(BodyId wheel, BodyId chassis, Vec2 axis = {0, 1});
    static JointDef rail(BodyId body, BodyId base, Vec2 axis);
    /// It ties only their turning, so each needs a hinge too.
    static JointDef gear(BodyId body, BodyId base, float ratio);
    static JointDef pulley(BodyId body, Vec2 over, BodyId base, Vec2 base_over);
    /// It holds the body where it is until `World::set_target`. `frequency` says how briskly.
    static JointDef target(BodyId body, BodyId base, float max_force, float max_torque);
};

/// Throws the `Error` that `World::create_joint` would, whatever the bodies are.
void validate(const JointDef& def);

/// A joint as it stands now. Points and directions are in the world, and lengths are pixels.
struct JointState {
    JointKind kind = JointKind::hinge;
    BodyId body{};
    BodyId base{};
    Vec2 anchor{};
    Vec2 base_anchor{};
    /// Of a slider, wheel or rail, at length 1. Zero for the other kinds.
    Vec2 axis{};
    /// The distance between the anchors; for a pulley, the rope that is in use.
    float length = 0;
    /// How far along `axis` the anchor lies from the base's.
    float travel = 0;
    /// The body's turn relative to its base: within 180° of zero, or of the middle of its limits.
    Angle angle{};
    /// What the joint did to the body at its anchor, in the last step in which it was awake. In
    /// the units of `JointDef::break_force` and `break_torque`.
    Vec2 force{};
    float torque = 0;
};

/// A joint that was destroyed by a load beyond its `break_force` or `break_torque`.
struct JointBreak {
    /// Stale by now, as either body may be.
    JointId joint{};
    BodyId body{};
    BodyId base{};
    /// Where the body's anchor was, in the world.
    Vec2 point{};
    /// The load that broke it.
    Vec2 force{};
    float torque = 0;
    UserData user{};
};

}  // namespace thud
