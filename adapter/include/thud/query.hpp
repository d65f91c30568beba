#pragma once

#include <cstdint>
#include <optional>

#include <thud/geometry/vec2.hpp>
#include <thud/handle.hpp>

namespace thud {

/// Which bodies a query may find. It never finds a disabled one, and pays no heed to a body's own
/// mask.
struct QueryFilter {
    /// Unset, any group.
    std::optional<std::int32_t> group{};
    /// The categories to find.
    std::uint32_t mask = 0xFFFFFFFF;
    /// Whether to find sensors.
    bool sensors = true;
    /// Usually the body that is asking.
    BodyId ignore{};
};

/// One of a batch of casts. Both points are in the world.
struct Ray {
    Vec2 from{};
    Vec2 to{};
};

/// Where a ray or a moving shape first enters a body. One that only grazes a body misses it.
struct Hit {
    BodyId body{};
    /// In the world: on the body's surface, or the start if that is inside.
    Vec2 point{};
    /// Of length 1, out of the body. Zero if the start is inside.
    Vec2 normal{};
    /// Of the way from the start to the end: 0 to 1.
    float fraction = 0;

    [[nodiscard]] bool started_inside() const { return normal == Vec2{}; }
};

}  // namespace thud
