#pragma once

#include <vector>

#include "engine/body.hpp"

namespace thud::native {

/// A linear and an angular quantity, padded so that one 128-bit load takes it.
struct alignas(16) Row {
    Vec2 linear{};
    float angular = 0;
    float padding = 0;
};

/// What the solver needs of the moving bodies, packed densely. Row `still_row` stays zero.
struct Rows {
    std::vector<BodyIndex> body{no_index};
    std::vector<Row> velocity{Row{}};
    /// The velocity when the step began.
    std::vector<Row> initial;
    /// The velocity after the substep before this one.
    std::vector<Row> previous;
    /// The sum of the substeps' velocities: the move so far, divided by the substep's duration.
    std::vector<Row> travel;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(body.size()); }
};

constexpr Velocity velocity_of(const Row& row) {
    return {row.linear, row.angular};
}

}  // namespace thud::native
