#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <thud/cell.hpp>
#include <thud/handle.hpp>
#include <thud/math.hpp>
#include <thud/user_data.hpp>

namespace thud {

/// Two solid bodies struck each other at `Config::hit_speed` or more, whether or not they were
/// already in contact.
struct ContactHit {
    /// The value of `World::step_count()` just after the step that reported it.
    std::uint64_t step = 0;
    /// `a` has the lower index. Either may be stale by the time the hit is read.
    BodyId a{};
    BodyId b{};
    UserData user_a{};
    UserData user_b{};

    /// In the world.
    Vec2 point{};
    /// Of length 1, from `a` to `b`.
    Vec2 normal{};
    /// How fast the two were closing there, in px/s.
    float speed = 0;
    /// What `b` was given along the normal, and `a` against it, in mass times px/s.
    float impulse = 0;

    /// Of the centres of mass, just before the hit.
    Vec2 velocity_a{};
    Vec2 velocity_b{};
    Angle spin_a{};
    Angle spin_b{};

    /// Empty for a body's own shape, and for a part with no name.
    std::string part_a{};
    std::string part_b{};
    /// Set for a body whose shape is a tile grid.
    std::optional<Cell> cell_a{};
    std::optional<Cell> cell_b{};

    [[nodiscard]] bool involves(BodyId body) const { return a == body || b == body; }
    /// The body of the pair that is not `body`.
    [[nodiscard]] BodyId other(BodyId body) const { return a == body ? b : a; }
};

/// A body that was disabled by a hit beyond its `break_impulse`.
struct BodyBreak {
    BodyId body{};
    /// What hit it.
    BodyId other{};
    Vec2 point{};
    /// The whole of the blow, of which `other` lost only the `break_impulse`.
    float impulse = 0;
    UserData user{};
};

/// One place where another body touches a given one.
struct ContactPoint {
    BodyId other{};
    /// In the world.
    Vec2 point{};
    /// Of length 1, out of `other`: up from a floor.
    Vec2 normal{};
    /// In pixels, never negative.
    float depth = 0;
    /// As in `ContactHit`.
    std::string part{};
    std::string other_part{};
    std::optional<Cell> other_cell{};
};

}  // namespace thud
