#include "engine/narrow_phase.hpp"

#include <thud/geometry/collide.hpp>

namespace thud::native {
namespace {

// Lengths here are fractions of the contact margin.
constexpr float near_enough = 0.1F;
constexpr float graze_width = 0.25F;
constexpr float most_drift = 0.5F;

constexpr float most_turn = 0.02F;
constexpr int most_advances = 4;

struct Impact {
    Manifold manifold;
    /// How far `b` was moved to find it.
    Vec2 advance;
};

// Slides `b` along its path to where it would hit (Mirtich's conservative advancement). A contact
// made where the shapes stand now would stop a fast body at corners that it passes cleanly.
Impact find_impact(const ConvexView& a, const ConvexView& b, const Pose& b_in_a, Vec2 travel,
                   float margin, float turn_travel) {
    const float reach = margin + turn_travel + sum_norm(travel);
    Impact impact{collide(a, b, b_in_a, reach), {}};
    float fraction = 0;
    for (int i = 0; i < most_advances && impact.manifold.count > 0; ++i) {
        const float gap = impact.manifold.gap;
        const float closing = -dot(impact.manifold.axis, travel);
        if (gap <= near_enough * margin || closing * (1 - fraction) <= gap) break;
        fraction += gap / closing;
        impact.advance = travel * fraction;
        impact.manifold = collide(a, b, {b_in_a.position + impact.advance, b_in_a.rotation}, reach);
    }
    return impact;
}

// Corners that barely clip each other should slip past, as a box must on a floor of boxes. If they
// go deeper, another face takes the contact.
bool only_grazes(const Manifold& manifold, const Collider& a, const Collider& b, float margin) {
    if (a.convex.radius > 0 || b.convex.radius > 0) return false;
    if (manifold.round_scale > 0) return true;
    if (manifold.count < 2 || std::min(a.thickness, b.thickness) < 2 * margin) return false;
    const Vec2 span = manifold.points[1].position - manifold.points[0].position;
    return magnitude(cross(manifold.axis, span)) < graze_width * margin &&
           manifold.gap > -graze_width * margin;
}

bool accepted(const State& state, const Collider& a, const Collider& b,
              const Measurement& measurement) {
    const WorldPoint center = state.bodies[a.body].center;
    return state.rules->accepts({.a = a.body,
                                 .b = b.body,
                                 .tag_a = a.tag,
                                 .tag_b = b.tag,
                                 .axis = measurement.axis,
                                 .gap = measurement.least_gap(),
                                 .points = {rounded(center + measurement.points[0].arm_a),
                                            rounded(center + measurement.last().arm_a)}});
}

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

// A contact is kept as measured while its bodies barely move, which saves the narrow phase and
// stops tall stacks from buckling. The idea is Erin Catto's contact recycling, from Box2D.
void write_drift_limits(const State& state, const Collider& a, const Collider& b,
                        const Measurement& measurement, Lane lane) {
    const float margin = state.contact_margin();
    const float limit = std::min(most_drift * margin, 0.03F * std::min(a.thickness, b.thickness));
    const auto weight = [&](const Collider& collider) {
        return collider.turn_reach > 0 ? std::max(collider.turn_reach, limit / most_turn) : 0.0F;
    };
    const bool keep = (a.tag | b.tag) == 0 && measurement.least_gap() <= margin;
    lane[drift_x] = lane[drift_y] = lane[turn_a] = lane[turn_b] = 0;
    lane[turn_weight_a] = weight(a);
    lane[turn_weight_b] = weight(b);
    lane[drift_limit] = keep ? limit : -1;
}

}  // namespace

Measurement measure(const State& state, IdPair colliders) {
    const Collider& a = state.colliders[colliders.a];
    const Collider& b = state.colliders[colliders.b];
    const Body& body_a = state.bodies[a.body];
    const Body& body_b = state.bodies[b.body];

    const Rotation turn = inverse(body_a.rotation) * body_b.rotation;
    const Vec2 center_b =
        body_a.local_center + unrotate(body_a.rotation, body_b.center - body_a.center);
    const Pose b_in_a{center_b - rotate(turn, body_b.local_center), turn};

    const Row travel_a = state.free_travel(body_a);
    const Row travel_b = state.free_travel(body_b);
    const Vec2 travel = unrotate(body_a.rotation, travel_b.linear - travel_a.linear);
    const float turn_travel = std::min(magnitude(travel_a.angular), 1.0F) * a.turn_reach +
                              std::min(magnitude(travel_b.angular), 1.0F) * b.turn_reach;
    const float margin = state.contact_margin();

    const auto [manifold, advance] =
        find_impact(a.convex.view(), b.convex.view(), b_in_a, travel, margin, turn_travel);
    if (manifold.count == 0 || only_grazes(manifold, a, b, margin)) return {};

    Measurement measurement{.axis = rotate(body_a.rotation, manifold.axis)};
    const float closing = std::max(-dot(manifold.axis, travel), 0.0F);
    for (std::uint32_t i = 0; i < manifold.count; ++i) {
        const ManifoldPoint& point = manifold.points[i];
        const float gap_now = point.gap - dot(manifold.axis, advance);
        if (gap_now > margin + closing + turn_travel) continue;
        measurement.points[measurement.count++] = {
            rotate(body_a.rotation, point.position - body_a.local_center),
            rotate(body_a.rotation, point.position - center_b - advance), gap_now};
    }
    if (measurement.count == 0) return {};
    if ((a.tag | b.tag) != 0 && !accepted(state, a, b, measurement)) return {};
    return measurement;
}

void write_lane(const State& state, const Contact& contact, const Measurement& measurement,
                const WarmStart& before, Lane lane) {
    const Collider& collider_a = state.colliders[contact.colliders.a];
    const Collider& collider_b = state.colliders[contact.colliders.b];
    const Body& a = state.bodies[collider_a.body];
    const Body& b = state.bodies[collider_b.body];
    const Vec2 axis = measurement.axis;
    const float axis_squared = length_squared(axis);

    lane.block.row_a[lane.index] = a.row;
    lane.block.row_b[lane.index] = b.row;
    lane[axis_x] = axis.x;
    lane[axis_y] = axis.y;
    lane[inverse_mass_a] = a.inverse_mass;
    lane[inverse_mass_b] = b.inverse_mass;
    lane[inverse_inertia_a] = a.inverse_inertia;
    lane[inverse_inertia_b] = b.inverse_inertia;
    lane[friction] = a.root_friction * b.root_friction;
    lane[restitution] = std::max(a.restitution, b.restitution);
    lane[fall_energy] = std::max(measurement.least_gap(), 0.0F) *
                        dot(axis, state.acceleration_of(a) - state.acceleration_of(b));
    lane[reported] = contact.reported ? 1 : 0;
    write_drift_limits(state, collider_a, collider_b, measurement, lane);

    const auto write_direction = [&](Direction direction, Levers levers, float start_impulse) {
        // The small excess keeps two points solvable when they act as one, as on a body that
        // cannot turn. It slows convergence a little and does not change where it ends.
        const float self_response = 1.001F * response(a, b, axis_squared, levers, levers);
        lane[field(direction, lever_a)] = levers.a;
        lane[field(direction, lever_b)] = levers.b;
        lane[field(direction, effective_mass)] = 1 / self_response;
        lane[field(direction, impulse)] = start_impulse;
        return self_response;
    };

    const bool same_face = before.count > 0 && dot(before.axis, axis) > 0.7F;
    write_direction(tangent, {dot(contact.arm_a, axis), dot(contact.arm_b, axis)},
                    same_face ? before.tangent_impulse : 0);

    std::array<Levers, 2> levers{};
    for (std::uint32_t i = 0; i < measurement.count; ++i) {
        const Measurement::Point& point = measurement.points[i];
        levers[i] = {cross(point.arm_a, axis), cross(point.arm_b, axis)};
    }
    const std::array<float, 2> impulses =
        same_face ? carried_impulses(before, measurement.count, levers) : std::array<float, 2>{};
    const float first_response = write_direction(first_point, levers[0], impulses[0]);
    lane[field(first_point, gap)] = measurement.points[0].gap;
    if (measurement.count == 1) return;

    const float second_response = write_direction(second_point, levers[1], impulses[1]);
    lane[field(second_point, gap)] = measurement.points[1].gap;
    const float shared = response(a, b, axis_squared, levers[0], levers[1]);
    lane[coupling] = shared;
    lane[coupled_mass] = 1 / (second_response - shared * (shared / first_response));
}

WarmStart read_warm_start(Lane lane, std::uint32_t point_count) {
    WarmStart warm_start{.axis = {lane[axis_x], lane[axis_y]},
                         .first_lever = lane[field(first_point, lever_b)],
                         .impulses = {lane[field(first_point, impulse)]},
                         .tangent_impulse = lane[field(tangent, impulse)],
                         .count = point_count};
    if (point_count == 2) warm_start.impulses[1] = lane[field(second_point, impulse)];
    return warm_start;
}

}  // namespace thud::native
