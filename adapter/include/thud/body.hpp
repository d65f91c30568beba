#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <thud/field.hpp>
#include <thud/geometry/dynamics.hpp>
#include <thud/handle.hpp>
#include <thud/math.hpp>
#include <thud/optional.hpp>
#include <thud/part.hpp>
#include <thud/shape.hpp>
#include <thud/user_data.hpp>

namespace thud {

/// Which bodies meet. Two do if their groups are equal and each one's category shares a bit with
/// the other's mask, unless they are in one team.
struct Filter {
    std::int32_t group = 0;
    std::uint32_t category = 1;
    std::uint32_t mask = 0xFFFFFFFF;
    /// The members of a team never meet each other. Zero is no team.
    std::int32_t team = 0;

    friend constexpr bool operator==(const Filter&, const Filter&) = default;
};

/// Whether bodies with these filters meet.
constexpr bool meet(const Filter& a, const Filter& b) {
    return a.group == b.group && (a.category & b.mask) != 0 && (b.category & a.mask) != 0 &&
           (a.team == 0 || a.team != b.team);
}

/// Everything about a body. Name only the fields you need, in this order:
/// `{.shape = Shape::box({32, 32}), .position = {100, 50}}`.
struct BodyDef {
    Motion motion = Motion::dynamic;
    /// In pixels from `position`. With none, the body moves but meets nothing.
    Shape shape{};
    /// Of the shape's origin, in pixels.
    Vec2 position{};
    Angle angle{};
    /// Of the centre of mass, in px/s. Must be zero for a fixed body.
    Vec2 velocity{};
    /// The turn in one second. Must be zero for a fixed body; `fixed_rotation` overrides it.
    Angle spin{};
    /// Mass per square pixel; above zero for a dynamic body.
    float density = 1;
    /// Zero is ice. A pair uses the geometric mean of its two values, so one zero is enough.
    float friction = 0.6F;
    /// From 0 (no bounce) to 1. A pair uses the larger value. An impact slower than
    /// `Config::bounce_speed`, measured along the normal, does not bounce.
    float restitution = 0;
    /// Speed falls by the factor `exp(-damping * seconds)`.
    float linear_damping = 0;
    float angular_damping = 0;
    /// The factor on the world's gravity: 0 floats, and a negative one rises.
    float gravity_scale = 1;
    /// Keeps a dynamic body at its angle.
    bool fixed_rotation = false;
    /// A sensor reports what it overlaps, and neither pushes nor is pushed.
    bool sensor = false;
    /// A one-way body stops only what comes down on its top, and lets the rest pass unreported.
    /// Its top is the side that is up on screen at angle zero.
    bool one_way = false;
    /// Fixed bodies that abut make one surface, with or without this. It only tells the world that
    /// the body has such neighbours, which saves time in the first step of a large level.
    bool seamless = false;
    /// A disabled body keeps its state, stands still and meets nothing.
    bool enabled = true;
    Filter filter{};
    /// Comes back in each event: `.user = &enemy`.
    UserData user{};

    /// Further shapes, each with its own name, material or filter.
    std::vector<BodyPart> parts{};

    /// Makes it a belt. In px/s, clockwise on screen: its top carries things toward +x.
    float surface_speed = 0;
    /// The torque against rolling is this times the radius times the normal force. A pair uses the
    /// larger value, and the larger radius.
    float rolling_resistance = 0;
    /// Makes it a bumper: what presses on it leaves at no less than this, in px/s.
    float bumper_speed = 0;
    /// Above zero, a hit with a greater impulse disables the body, and what hit it goes on.
    float break_impulse = 0;

    /// Each replaces what the shapes and densities give. The inertia is about the centre of mass,
    /// which is in pixels from `position`. Left unset, it scales with `mass`.
    std::optional<float> mass{};
    OptionalVec2 center_of_mass{};
    std::optional<float> inertia{};
    /// False keeps it awake, and all that it touches.
    bool can_sleep = true;

    /// Only for a sensor.
    std::optional<ForceField> field{};
};

/// The body's shape together with those of its parts that are enabled and not sensors.
[[nodiscard]] Shape whole_shape(const BodyDef& def);

/// Throws the `Error` that `World::create` would, if any.
void validate(const BodyDef& def);

}  // namespace thud
