#include "engine/lane_setup.hpp"

#include <algorithm>
#include <cassert>

#include "engine/colliders.hpp"

namespace thud::native {
namespace {

// In radians: the most that a contact is kept for.
constexpr float max_turn = 0.02F;

struct Levers {
    float a = 0;
    float b = 0;
};

// The change of speed at one point for a unit impulse at another, both along the same axis.
float response(const Body& a, const Body& b, float axis_squared, Levers first, Levers second) {
    return (a.inverse_mass + b.inverse_mass) * axis_squared +
           a.inverse_inertia * first.a * second.a + b.inverse_inertia * first.b * second.b;
}

// Points keep their order along the face, so only a change in their number needs matching.
std::array<float, 2> carried_impulses(const WarmStart& before, std::uint32_t count,
                                      const std::array<Levers, 2>& levers) {
    if (before.count == count) return before.impulses;
    if (count == 1) return {before.impulses[0] + before.impulses[1], 0};
    const bool first_is_nearer =
        magnitude(levers[0].b - before.first_lever) < magnitude(levers[1].b - before.first_lever);
    return first_is_nearer ? std::array{before.impulses[0], 0.0F}
                           : std::array{0.0F, before.impulses[0]};
}

// The solver goes on with the compression that it had. Any depth beyond that is not its doing,
// unless it is less than `give`, the most that the contact is compressed. That much is the error of
// keeping a contact while its bodies sway. Removing it knows no friction, and would spread a pile.
void write_gap(Lane lane, Direction point, float measured, float compression, float give) {
    lane[field(point, gap)] = measured >= -(compression + give) ? measured : -compression;
    lane[field(point, overlap)] = lane[field(point, gap)] - measured;
}

// A contact that closes by more than its bodies' leeway in one substep would turn them onto a path
// that nothing has looked at, so it is an impact even if it does not bounce.
float impact_speed_of(const State& state, const Collider& a, const Collider& b,
                      const Measurement& measurement, Lane lane, float closing, float sliding) {
    const float bounce_speed = state.settings.bounce_speed();
    if (lane[restitution] >= 1 && lane[friction] == 0) return lossless_bounce_speed * bounce_speed;
    if (lane[restitution] > 0) {
        // In a crowd, a rebound that is itself too slow to bounce is lost on the neighbours at
        // once.
        const bool crowded = lane[inverse_mass_a] > 0 &&
                             std::min(state.bodies[a.body].lane_count,
                                      state.bodies[b.body].lane_count) > crowded_lane_count;
        return crowded ? bounce_speed / std::min(lane[restitution], 1.0F) : bounce_speed;
    }
    // The rest do not bounce, so the game's threshold has no say in them.
    const float slowest = state.settings.pixels_per_meter;
    // A box that lands flat on two others must meet both at once. Otherwise the first would tip it,
    // and friction would throw all three sideways.
    // A much heavier one takes many substeps to stop, which gives the solver time to share it out.
    const bool similar =
        std::max(lane[inverse_mass_a], lane[inverse_mass_b]) <
        max_flat_landing_ratio * std::min(lane[inverse_mass_a], lane[inverse_mass_b]);
    const float tilt = magnitude(measurement.points[0].gap - measurement.last().gap);
    // One that lands while it slides would be tipped by its friction in the next substep's warm
    // start.
    const bool skids = lane[inverse_mass_a] == 0 && lane[friction] > 0 && sliding > slowest;
    if (measurement.count == 2 && closing > slowest && (similar || skids) &&
        tilt < simultaneous_gap * state.contact_margin()) {
        return slowest;
    }
    const float leeway = lane[inverse_mass_a] > 0
                             ? std::min(leeway_of(state, a), leeway_of(state, b))
                             : leeway_of(state, b);
    const float too_fast = std::max(leeway / state.substep_seconds(), slowest);
    return closing > too_fast ? too_fast : 0;
}

void write_impact(const State& state, const Collider& collider_a, const Collider& collider_b,
                  const Measurement& measurement, Lane lane) {
    const Body& a = state.bodies[collider_a.body];
    const Body& b = state.bodies[collider_b.body];
    const Velocity velocity_a = velocity_of(state.solver_bodies.velocity[a.slot]);
    const Velocity velocity_b = velocity_of(state.solver_bodies.velocity[b.slot]);
    const auto speed_toward_b = [&](const Velocity& velocity, Vec2 arm) {
        return dot(velocity_at(velocity, arm), measurement.axis);
    };
    const auto closing_at = [&](const Measurement::Point& point) {
        return speed_toward_b(velocity_a, point.arm_a) - speed_toward_b(velocity_b, point.arm_b);
    };
    const float closing =
        std::max(closing_at(measurement.points[0]), closing_at(measurement.last()));
    const float elasticity = lane[restitution];
    const float sliding = magnitude(cross(measurement.axis, velocity_b.linear - velocity_a.linear) -
                                    lane[belt_speed]);
    lane[impact_speed] =
        impact_speed_of(state, collider_a, collider_b, measurement, lane, closing, sliding);

    // A pebble that hits a boulder is no blow: the boulder has to be the one that moves.
    const float heavier_speed = a.inverse_mass < b.inverse_mass
                                    ? dot(velocity_a.linear, measurement.axis)
                                    : -dot(velocity_b.linear, measurement.axis);
    const float stride = std::min(closing, heavier_speed) * state.substep_seconds();
    lane[refinable] = a.refinable && b.refinable ? 1 : 0;
    lane[blow] = 0;
    if (!a.dynamic() || stride <= 0 || elasticity >= 1) return;

    const auto [heavier, lighter] = std::minmax(a.inverse_mass, b.inverse_mass);
    const float excess_mass = std::max(1 / heavier - absorbed_mass_ratio / lighter, 0.0F);
    lane[blow] = (1 - elasticity * elasticity) * stride * stride * excess_mass;
}

void write_surfaces(const State& state, const Collider& collider_a, const Collider& collider_b,
                    const WarmStart& before, Lane lane) {
    const auto surface_of = [&](const Collider& collider) {
        const Body& body = state.bodies[collider.body];
        return collider.surface != no_index ? state.surfaces[collider.surface]
                                            : PieceSurface{body.root_friction, body.restitution};
    };
    const PieceSurface a = surface_of(collider_a);
    const PieceSurface b = surface_of(collider_b);
    lane[friction] = a.root_friction * b.root_friction;
    lane[restitution] = std::max(a.restitution, b.restitution);
    lane[belt_speed] = a.speed + b.speed;
    lane[rolling_lever] = std::max(a.rolling_resistance, b.rolling_resistance) *
                          std::max(collider_a.radius, collider_b.radius);
    lane[rolling_impulse] = before.count > 0 ? before.rolling_impulse : 0;
}

// A contact is kept as measured while its bodies barely move, which saves the narrow phase and
// stops tall stacks from buckling. The idea is Erin Catto's contact recycling, from Box2D.
void write_drift_limits(const State& state, const Collider& a, const Collider& b,
                        const Measurement& measurement, Lane lane) {
    const float margin = state.contact_margin();
    const float limit =
        std::min(max_drift * margin, drift_by_thickness * std::min(a.thickness, b.thickness));
    const auto weight = [&](const Collider& collider) {
        return collider.turn_reach > 0 ? std::max(collider.turn_reach, limit / max_turn) : 0.0F;
    };
    const bool keep = measurement.min_gap() <= margin &&
                      (!measurement.screened || state.rules->acceptance_lasts(a.body, b.body));
    lane[drift_x] = lane[drift_y] = lane[turn_a] = lane[turn_b] = 0;
    lane[turn_weight_a] = weight(a);
    lane[turn_weight_b] = weight(b);
    lane[drift_limit] = keep ? limit : outdated_limit;
}

}  // namespace

void write_lane(const State& state, const Contact& contact, const Measurement& measurement,
                Lane lane) {
    assert(measurement.count == contact.lane.kind.point_count);
    const Vec2 arm_a = (measurement.points[0].arm_a + measurement.last().arm_a) * 0.5F;
    const Vec2 arm_b = (measurement.points[0].arm_b + measurement.last().arm_b) * 0.5F;
    const WarmStart& before = contact.warm_start;
    const Collider& collider_a = state.colliders[contact.colliders.a];
    const Collider& collider_b = state.colliders[contact.colliders.b];
    const Body& a = state.bodies[collider_a.body];
    const Body& b = state.bodies[collider_b.body];
    const Vec2 axis = measurement.axis;
    const float axis_squared = length_squared(axis);

    lane.block.slot_a[lane.index] = a.slot;
    lane.block.slot_b[lane.index] = b.slot;
    lane[axis_x] = axis.x;
    lane[axis_y] = axis.y;
    lane[inverse_mass_a] = a.inverse_mass;
    lane[inverse_mass_b] = b.inverse_mass;
    lane[inverse_inertia_a] = a.inverse_inertia;
    lane[inverse_inertia_b] = b.inverse_inertia;
    lane[friction] = a.root_friction * b.root_friction;
    lane[restitution] = std::max(a.restitution, b.restitution);
    if (state.surface_count > 0) write_surfaces(state, collider_a, collider_b, before, lane);
    write_impact(state, collider_a, collider_b, measurement, lane);
    lane[reported] = contact.reported ? 1 : 0;
    write_drift_limits(state, collider_a, collider_b, measurement, lane);

    const float excess = measurement.count == 2 ? two_point_excess : 1;
    const auto write_direction = [&](Direction direction, Levers levers, float start_impulse) {
        const float self_response = excess * response(a, b, axis_squared, levers, levers);
        lane[field(direction, lever_a)] = levers.a;
        lane[field(direction, lever_b)] = levers.b;
        lane[field(direction, effective_mass)] = 1 / self_response;
        lane[field(direction, impulse)] = start_impulse;
        return self_response;
    };

    const bool same_face = before.count > 0 && dot(before.axis, axis) > same_face_alignment;
    write_direction(tangent, {dot(arm_a, axis), dot(arm_b, axis)},
                    same_face ? before.tangent_impulse : 0);

    std::array<Levers, 2> levers{};
    for (std::uint32_t i = 0; i < measurement.count; ++i) {
        const Measurement::Point& point = measurement.points[i];
        levers[i] = {cross(point.arm_a, axis), cross(point.arm_b, axis)};
    }
    const std::array<float, 2> impulses =
        same_face ? carried_impulses(before, measurement.count, levers) : std::array<float, 2>{};
    const float first_response = write_direction(first_point, levers[0], impulses[0]);
    std::array<float, 2> compressions = same_face ? before.compressions : std::array<float, 2>{};
    if (before.count != measurement.count)
        compressions.fill(std::max(compressions[0], compressions[1]));
    const float give = std::max(compressions[0], compressions[1]);
    write_gap(lane, first_point, measurement.points[0].gap, compressions[0], give);
    if (measurement.count == 1) return;

    const float second_response = write_direction(second_point, levers[1], impulses[1]);
    write_gap(lane, second_point, measurement.points[1].gap, compressions[1], give);
    const float shared = response(a, b, axis_squared, levers[0], levers[1]);
    lane[coupling] = shared;
    lane[coupled_mass] = 1 / (second_response - shared * (shared / first_response));
}

// The levers are the arm's parts along the axis and across it.
Vec2 read_arm(Lane lane, std::uint32_t point_count, DirectionField lever) {
    const Vec2 axis{lane[axis_x], lane[axis_y]};
    const Direction last_point = point_count == 2 ? second_point : first_point;
    const float across = 0.5F * (lane[field(first_point, lever)] + lane[field(last_point, lever)]);
    return (axis * lane[field(tangent, lever)] - perpendicular(axis) * across) /
           length_squared(axis);
}

}  // namespace thud::native
