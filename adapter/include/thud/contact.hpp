#pragma once

#include <cstdint>

#include <thud/geometry/vec2.hpp>
#include <thud/handle.hpp>
#include <thud/user_data.hpp>

namespace thud {

/// Where and how deeply two shapes meet.
struct Contact {
    /// In the world, in pixels.
    Vec2 point{};
    /// Of length 1, from the first shape to the second.
    Vec2 normal{};
    /// In pixels, never negative. Moving the second shape this far along `normal` parts two
    /// convex shapes.
    float depth = 0;
};

/// Two bodies that are in contact now. `a` has the lower index.
struct BodyContact : Contact {
    BodyId a{};
    BodyId b{};
};

/// Two bodies came into contact, or left it. Every begin has exactly one end, also when a body is
/// destroyed, disabled, refiltered or teleported.
///
/// A solid pair with a dynamic body begins when the two overlap or press on each other, and ends
/// when they are more than `World::contact_tolerance()` apart. Any other pair is in contact while
/// it overlaps. Two solid fixed bodies are never reported.
struct ContactEvent {
    enum class Type : std::uint8_t { end, begin };

    Type type = Type::begin;
    /// The value of `World::step_count()` just after the step that found it.
    std::uint64_t step = 0;
    /// `a` has the lower index, except for `World::on_begin` and `on_end`. Either may be stale by
    /// the time the event is read.
    BodyId a{};
    BodyId b{};
    /// As they were when the event arose, so they outlast a destroyed body.
    UserData user_a{};
    UserData user_b{};
    /// As they were when the contact began.
    std::uint32_t category_a = 0;
    std::uint32_t category_b = 0;
    /// Where in the world the contact began. An end event repeats the values of its begin.
    Vec2 point{};
    /// Of length 1, from `a` to `b`.
    Vec2 normal{};
    /// How fast the two were closing along the normal, in px/s; never negative.
    float approach_speed = 0;

    [[nodiscard]] bool began() const { return type == Type::begin; }
    [[nodiscard]] bool ended() const { return type == Type::end; }
    [[nodiscard]] bool involves(BodyId body) const { return a == body || b == body; }
    /// The body of the pair that is not `body`.
    [[nodiscard]] BodyId other(BodyId body) const { return a == body ? b : a; }
};

}  // namespace thud
