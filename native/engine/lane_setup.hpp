#pragma once

#include "engine/state.hpp"

// From a measured contact to the numbers that the solver works on.
namespace thud::native {

/// Fills in the contact's lane, and starts it from `warm_start`.
void write_lane(const State& state, const Contact& contact, const Measurement& measurement,
                Lane lane);

/// From a centre of mass to the middle of the contact, as last measured. `lever` says whose.
[[nodiscard]] Vec2 read_arm(Lane lane, std::uint32_t point_count, DirectionField lever);

[[nodiscard]] inline WarmStart read_warm_start(Lane lane, std::uint32_t point_count) {
    return {
        .axis = {lane[axis_x], lane[axis_y]},
        .first_lever = lane[field(first_point, lever_b)],
        .impulses = {lane[field(first_point, impulse)],
                     point_count == 2 ? lane[field(second_point, impulse)] : 0},
        .tangent_impulse = lane[field(tangent, impulse)],
        .rolling_impulse = lane[rolling_impulse],
        .compressions = {std::max(-lane[field(first_point, gap)], 0.0F),
                         point_count == 2 ? std::max(-lane[field(second_point, gap)], 0.0F) : 0},
        .count = point_count};
}

}  // namespace thud::native
