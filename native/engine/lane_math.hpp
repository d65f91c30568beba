#pragma once

#include <array>
#include <span>

#include "engine/state.hpp"

// What the solver's passes do for a vector of contacts, for one.
namespace thud::native {

inline std::span<const Direction> points_of(LaneKind kind) {
    static constexpr std::array both{first_point, second_point};
    return std::span{both}.first(kind.point_count);
}

inline Vec2 axis_of(Lane lane, Direction direction) {
    const Vec2 axis{lane[axis_x], lane[axis_y]};
    return direction == tangent ? perpendicular(axis) : axis;
}

/// How fast the bodies part in the direction, given velocities; or how far, given moves.
inline float opening_of(Lane lane, Direction direction, const std::vector<Spatial>& column) {
    const Spatial& a = column[lane.slot_a()];
    const Spatial& b = column[lane.slot_b()];
    return dot(b.linear - a.linear, axis_of(lane, direction)) +
           b.angular * lane[field(direction, lever_b)] -
           a.angular * lane[field(direction, lever_a)];
}

/// At the start of the present substep.
inline float gap_so_far(const State& state, Lane lane, Direction point) {
    return lane[field(point, gap)] + opening_of(lane, point, state.solver_bodies.travel);
}

/// Turns this much of the point's depth into overlap, which the solver does not see.
inline void hide_depth(Lane lane, Direction point, float depth) {
    lane[field(point, gap)] += depth;
    lane[field(point, overlap)] += depth;
}

inline void apply_impulse(Lane lane, Direction direction, float amount,
                          std::vector<Spatial>& velocities) {
    const Vec2 push = axis_of(lane, direction) * amount;
    Spatial& a = velocities[lane.slot_a()];
    Spatial& b = velocities[lane.slot_b()];
    a = a - Spatial{push * lane[inverse_mass_a],
                    amount * lane[field(direction, lever_a)] * lane[inverse_inertia_a]};
    b = b + Spatial{push * lane[inverse_mass_b],
                    amount * lane[field(direction, lever_b)] * lane[inverse_inertia_b]};
}

}  // namespace thud::native
