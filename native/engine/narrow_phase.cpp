#include "engine/narrow_phase.hpp"

#include <limits>
#include <tuple>

#include <thud/geometry/collide.hpp>

#include "engine/colliders.hpp"

namespace thud::native {
namespace {

// Lengths here are fractions of the contact margin.
constexpr float skim_depth = 0.05F;
constexpr float min_hidden_depth = 0.001F;

constexpr int max_advances = 10;

struct Impact {
    Manifold manifold;
    /// How far `b` was moved to find it.
    Vec2 advance;
    /// The rest of its path from there.
    Vec2 onward{};
};

/// Where `b` stands and how the step would move it, in the frame of `a`.
struct Approach {
    Pose b_in_a;
    Vec2 center_b;
    Vec2 travel;
    float turn_travel = 0;
    /// Of `a` alone, as far as it might be stopped short without that being noticed.
    Vec2 own_travel_a{};
    Rotation rotation_a{};
};

// A body that is stopped short by more than its leeway gets new contacts after that substep.
Vec2 unnoticed_part(const State& state, const Body& body, Vec2 travel) {
    const float distance = max_norm(travel);
    return distance > body.leeway
               ? travel *
                     std::min(body.leeway / distance + 1 / static_cast<float>(state.substeps), 1.0F)
               : travel;
}

Approach approach_of(const State& state, const Collider& a, const Collider& b) {
    const Body& body_a = state.bodies[a.body];
    const Body& body_b = state.bodies[b.body];
    const Placement at_a = state.placement_of(body_a);
    const Placement at_b = state.placement_of(body_b);
    const Rotation turn = inverse(at_a.rotation) * at_b.rotation;
    const Vec2 center_b = body_a.local_center + unrotate(at_a.rotation, at_b.center - at_a.center);
    const Spatial travel_a = state.free_travel(body_a);
    const Spatial travel_b = state.free_travel(body_b);
    return {.b_in_a = {center_b - rotate(turn, body_b.local_center), turn},
            .center_b = center_b,
            .travel = unrotate(at_a.rotation, travel_b.linear - travel_a.linear),
            .turn_travel = std::min(magnitude(travel_a.angular), 1.0F) * a.turn_reach +
                           std::min(magnitude(travel_b.angular), 1.0F) * b.turn_reach,
            .own_travel_a =
                body_a.dynamic()
                    ? unrotate(at_a.rotation, unnoticed_part(state, body_a, travel_a.linear))
                    : Vec2{},
            .rotation_a = at_a.rotation};
}

// Shapes farther apart than this cannot meet in the step.
float reach_of(const Approach& approach, float margin) {
    return margin + approach.turn_travel + sum_norm(approach.travel) +
           sum_norm(approach.own_travel_a);
}

// The upright bounds of a long slanted wall hold many bodies that are nowhere near it.
bool far_beside(const Collider& a, const Body& b, const Approach& approach, float margin) {
    const Vec2 beyond = max_each(a.core.min - approach.center_b, approach.center_b - a.core.max);
    return std::max(beyond.x, beyond.y) > a.radius + b.reach + reach_of(approach, margin);
}

// Slides `b` along its path to where it would hit (Mirtich's conservative advancement). A contact
// made where the shapes stand now would stop a fast body at corners that it passes cleanly.
Impact find_impact(const State& state, const Collider& collider_a, const Collider& collider_b,
                   const Approach& approach, float margin) {
    const ConvexView a = state.convexes[collider_a.convex];
    const ConvexView b = state.convexes[collider_b.convex];
    const Vec2 travel = approach.travel;
    const float reach = reach_of(approach, margin);
    const auto collide_after = [&](Vec2 advance) {
        return collide(a, b, {approach.b_in_a.position + advance, approach.b_in_a.rotation}, reach);
    };
    Impact impact{collide(a, b, approach.b_in_a, reach), {}};
    float fraction = 0;
    for (int i = 0; i < max_advances && impact.manifold.count > 0; ++i) {
        const float gap = impact.manifold.gap;
        const float closing = -dot(impact.manifold.axis, travel);
        // A ball that only skims a corner meets it where it passes closest, and so is not turned
        // aside. Otherwise it would trip on each seam in a floor of tiles.
        const float to_closest = closing * impact.manifold.round_scale;
        if (to_closest > 0 && to_closest < 2 * length_squared(travel)) {
            const float closest = fraction + to_closest / length_squared(travel);
            const Manifold there = collide_after(travel * closest);
            if (there.count > 0 && there.gap > -skim_depth * margin) {
                fraction = closest;
                impact = {there, travel * closest};
                if (there.round_scale > 0) break;
                continue;
            }
        }
        const float enough = impact.manifold.round_scale > 0 ? near_enough_if_round : near_enough;
        if (gap <= enough * margin || closing * (1 - fraction) <= gap) break;
        fraction += gap / closing;
        impact.advance = travel * fraction;
        impact.manifold = collide_after(impact.advance);
    }
    impact.onward = travel * (1 - fraction);
    return impact;
}

// Corners that barely clip each other should slip past, as a box must on a floor of boxes. If they
// go deeper, another face takes the contact.
bool only_grazes(const Manifold& manifold, const Collider& a, const Collider& b, float margin) {
    if (a.radius > 0 || b.radius > 0) return false;
    if (manifold.round_scale > 0) return true;
    if (manifold.count < 2 || std::min(a.thickness, b.thickness) < 2 * margin) return false;
    const Vec2 span = manifold.points[1].position - manifold.points[0].position;
    return magnitude(cross(manifold.axis, span)) < graze_width * margin &&
           manifold.gap > -graze_width * margin;
}

// A body that lands on one tile slides along it for the rest of the step, so it never reaches the
// buried side of the next. If scenery stops `b` before `impact`, this looks along the bent path.
void follow_deflection(const State& state, IdPair colliders, Approach& approach, Impact& impact) {
    const Collider& a = state.colliders[colliders.a];
    const Collider& b = state.colliders[colliders.b];
    const float margin = state.contact_margin();
    const Rotation into_a = inverse(state.bodies[a.body].rotation);

    // Of the surfaces that hide the impact, the first on the path: a later one may be buried too.
    float earliest = std::numeric_limits<float>::max();
    Vec2 axis{};
    Vec2 landing{};
    state.contacts.for_each_edge(b.body, [&](std::uint32_t id, BodyIndex other) {
        const IdPair pair = state.contacts[id].colliders;
        const Body& body = state.bodies[other];
        if (pair.b != colliders.b || pair.a == colliders.a || body.dynamic() || body.moving())
            return;
        const Collider& blocker = state.colliders[pair.a];
        if ((blocker.tag | b.tag) != 0) return;
        const Impact first = find_impact(state, blocker, b, approach_of(state, blocker, b), margin);
        if (first.manifold.count == 0 || first.manifold.gap > near_enough * margin ||
            only_grazes(first.manifold, blocker, b, margin)) {
            return;
        }
        const Rotation turn = into_a * body.rotation;
        const Vec2 first_axis = rotate(turn, first.manifold.axis);
        const Vec2 first_advance = rotate(turn, first.advance);
        if (dot(first_axis, approach.travel) >= 0) return;
        const float depth =
            dot(first_axis, first_advance - impact.advance) - std::max(first.manifold.gap, 0.0F);
        const float progress = dot(first_advance, approach.travel);
        if (depth <= min_hidden_depth * margin || progress > earliest) return;
        // A tie must not be decided by the order in which the contacts were found.
        if (progress == earliest &&
            std::tie(first_axis.x, first_axis.y) > std::tie(axis.x, axis.y)) {
            return;
        }
        earliest = progress;
        axis = first_axis;
        landing = first_advance;
    });
    if (axis == Vec2{}) return;

    const Vec2 rest = approach.travel - landing;
    Approach slide = approach;
    slide.b_in_a.position += landing;
    slide.travel = rest - axis * (dot(rest, axis) / length_squared(axis));
    impact = find_impact(state, a, b, slide, margin);
    impact.advance += landing;
    approach.travel = landing + slide.travel;
}

// Discs on one spot have no direction to part in. One shared by all pairs would build a tower, so
// each pair takes its own, the golden angle on from the last.
Vec2 parting_axis(BodyIndex a, BodyIndex b) {
    constexpr float golden_angle = 2.39996F;
    const Rotation turn = turned({}, golden_angle * static_cast<float>((a + b - 1) % 1024));
    return {turn.cos, turn.sin};
}

bool is_disc(const Collider& collider) {
    return collider.core.min == collider.core.max;
}

// Carries `b` on into `a`, past the corner that it meets first.
void look_beyond(const State& state, IdPair colliders, const Approach& approach, Impact& impact) {
    const Collider& a = state.colliders[colliders.a];
    const Collider& b = state.colliders[colliders.b];
    const Vec2 onward = impact.onward;
    if (max_norm(onward) < state.contact_margin() || impact.manifold.count == 0) {
        impact.manifold.count = 0;
        return;
    }
    const float to_closest = -dot(impact.manifold.axis, onward) * impact.manifold.round_scale;
    const float fraction = std::max(to_closest, 0.0F) / length_squared(onward) +
                           leeway_of(state, b) / max_norm(onward);
    impact.advance += onward * std::min(fraction, 1.0F);
    impact.manifold = collide(state.convexes[a.convex], state.convexes[b.convex],
                              {approach.b_in_a.position + impact.advance, approach.b_in_a.rotation},
                              reach_of(approach, state.contact_margin()));
}

Measurement measure_path(const State& state, IdPair colliders, bool beyond_first_touch) {
    const Collider& a = state.colliders[colliders.a];
    const Collider& b = state.colliders[colliders.b];
    const Body& body_a = state.bodies[a.body];
    const float margin = state.contact_margin();

    Approach approach = approach_of(state, a, b);
    Measurement measurement;
    if (far_beside(a, state.bodies[b.body], approach, margin)) return measurement;
    Impact impact = find_impact(state, a, b, approach, margin);
    if (!body_a.dynamic() && !body_a.moving() && impact.advance != Vec2{} &&
        impact.manifold.count > 0) {
        follow_deflection(state, colliders, approach, impact);
    }
    // A body that slides into a hollow corner grazes the next piece, and then runs into its face.
    const bool grazes = impact.manifold.count > 0 && only_grazes(impact.manifold, a, b, margin);
    if (beyond_first_touch || (grazes && max_norm(impact.onward) > leeway_of(state, b))) {
        look_beyond(state, colliders, approach, impact);
    }
    const Manifold& manifold = impact.manifold;
    const Vec2 advance = impact.advance;
    const auto& [b_in_a, center_b, travel, turn_travel, own_travel_a, rotation_a] = approach;
    if (manifold.count == 0 || only_grazes(manifold, a, b, margin)) return measurement;

    measurement.axis = rotate(rotation_a, manifold.axis);
    if (manifold.round_scale == 0 && is_disc(a) && is_disc(b)) {
        measurement.axis = parting_axis(a.body, b.body);
    }
    // Either body may be stopped by a third, as when a stack lands, and the other then runs into
    // it.
    const float closing_of_a = dot(manifold.axis, own_travel_a);
    const float closing_of_b = -dot(manifold.axis, travel) - closing_of_a;
    const float closing = std::max(closing_of_a, 0.0F) + std::max(closing_of_b, 0.0F);
    for (std::uint32_t i = 0; i < manifold.count; ++i) {
        const ManifoldPoint& point = manifold.points[i];
        const float gap_now = point.gap - dot(manifold.axis, advance);
        if (gap_now > margin + closing + turn_travel) continue;
        measurement.points[measurement.count++] = {
            rotate(rotation_a, point.position - body_a.local_center),
            rotate(rotation_a, point.position - center_b - advance), gap_now};
    }
    measurement.screened = measurement.count > 0 && (a.tag | b.tag) != 0;
    return measurement;
}

bool accepted(const State& state, IdPair colliders, const Measurement& measurement) {
    const Collider& a = state.colliders[colliders.a];
    const Collider& b = state.colliders[colliders.b];
    const Body& body_a = state.bodies[a.body];
    const Body& body_b = state.bodies[b.body];
    const Placement at_a = state.placement_of(body_a);
    const WorldPoint center = at_a.center;
    return state.rules->accepts({.a = a.body,
                                 .b = b.body,
                                 .tag_a = a.tag,
                                 .tag_b = b.tag,
                                 .axis = measurement.axis,
                                 .gap = measurement.min_gap(),
                                 .points = {rounded(center + measurement.points[0].arm_a),
                                            rounded(center + measurement.last().arm_a)},
                                 .frame_a = at_a.pose_of(body_a),
                                 .frame_b = state.placement_of(body_b).pose_of(body_b)});
}

}  // namespace

Measurement measure(const State& state, IdPair colliders) {
    return measure_path(state, colliders, false);
}

// On a curved wall, a body's straight path first meets each piece at a buried corner, which the
// world refuses. The face behind that corner is real, and the body may reach it in this step.
Measurement screened(const State& state, IdPair colliders, const Measurement& measurement) {
    if (!measurement.screened || accepted(state, colliders, measurement)) return measurement;
    const Collider& a = state.colliders[colliders.a];
    if (a.tag == 0 || state.bodies[a.body].dynamic()) return {};
    const Measurement beyond = measure_path(state, colliders, true);
    // A face that the body is well behind already is the far side of the piece.
    const float max_depth = leeway_of(state, state.colliders[colliders.b]);
    const bool holds =
        beyond.count > 0 && beyond.min_gap() > -max_depth && accepted(state, colliders, beyond);
    return holds ? beyond : Measurement{};
}

}  // namespace thud::native
