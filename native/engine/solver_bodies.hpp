#pragma once

#include <vector>

#include "engine/body.hpp"

namespace thud::native {

/// A linear and an angular quantity, padded so that one 128-bit load takes it.
struct alignas(16) Spatial {
    Vec2 linear{};
    float angular = 0;
    float padding = 0;
};

/// What the solver needs of the moving bodies, packed densely. Slot `still_slot` stays zero.
struct SolverBodies {
    std::vector<BodyIndex> body{no_index};
    std::vector<Spatial> velocity{Spatial{}};
    /// The velocity when the step began.
    std::vector<Spatial> initial;
    /// The velocity after the substep before this one.
    std::vector<Spatial> previous;
    /// The sum of the substeps' velocities: the move so far, divided by the substep's duration.
    std::vector<Spatial> travel;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(body.size()); }
};

constexpr Velocity velocity_of(const Spatial& slot) {
    return {slot.linear, slot.angular};
}

}  // namespace thud::native
