#pragma once

#include "engine/state.hpp"

// From a measured contact to the numbers that the solver works on.
namespace thud::native {

/// How far bodies may move before their contact is measured again: a fraction of the contact
/// margin, and of the thinner piece.
inline constexpr float max_drift = 0.5F;
inline constexpr float drift_by_thickness = 0.03F;
/// The slowest impact that bounces where nothing is lost, as a fraction of the usual.
inline constexpr float lossless_bounce_speed = 0.05F;
/// Beyond this ratio of masses, a contact is too soft to stop the heavier body in one substep.
inline constexpr float max_flat_landing_ratio = 1 / contact_softness;
/// A body of about its own mass stops a moving one at once.
inline constexpr float absorbed_mass_ratio = 2;
/// A body with more than this many contacts is hemmed in on all sides.
inline constexpr std::uint32_t crowded_lane_count = 3;
/// The cosine of 45°. The impulses of a contact whose axis has turned further are of no use.
inline constexpr float same_face_alignment = 0.7F;
/// Keeps two points solvable when they act as one, as on a body that cannot turn. One point goes
/// without, since it would take a little from each bounce.
inline constexpr float two_point_excess = 1.001F;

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
