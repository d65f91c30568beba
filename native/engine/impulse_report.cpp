#include "engine/impulse_report.hpp"

#include "engine/lane_math.hpp"

namespace thud::native {
namespace {

/// At the point that has these levers, with no velocities.
ContactImpulse impulse_at(const State& state, Lane lane, float lever_of_a, float lever_of_b,
                          float amount) {
    const Vec2 axis{lane[axis_x], lane[axis_y]};
    const IdPair bodies = state.contacts.nodes(lane.contact());
    // An arm's part along the axis is its lever for friction.
    const auto arm_of = [&](DirectionField lever, float across) {
        return (axis * lane[field(tangent, lever)] - perpendicular(axis) * across) /
               length_squared(axis);
    };
    const Vec2 arm_a = arm_of(lever_a, lever_of_a);
    const Vec2 arm_b = arm_of(lever_b, lever_of_b);
    const Placement a = state.placement_of(state.bodies[bodies.a]);
    const Placement b = state.placement_of(state.bodies[bodies.b]);
    // Both arms reached half way across the gap that there was when the contact was measured.
    const Vec2 overshoot =
        axis * (dot((a.center + arm_a) - (b.center + arm_b), axis) / (2 * length_squared(axis)));
    return {{bodies.a, a.rotation, arm_a - overshoot},
            {bodies.b, b.rotation, arm_b + overshoot},
            rounded(a.center + (arm_a - overshoot)),
            axis,
            amount};
}

ContactImpulse impulse_at(const State& state, Lane lane, Direction point, float amount) {
    return impulse_at(state, lane, lane[field(point, lever_a)], lane[field(point, lever_b)],
                      amount);
}

void report_lane(const State& state, Lane lane, LaneKind kind, StepReport& report) {
    // Less is only the mark of a contact that was moved out of overlap.
    constexpr float least_push = 1e-19F;
    for (const Direction point : points_of(kind)) {
        const float total = lane[field(point, total_impulse)];
        if (total > least_push) report.impulses.push_back(impulse_at(state, lane, point, total));
    }
}

}  // namespace

void report_approaches(State& state, StepReport& report) {
    const std::vector<Spatial>& velocities = state.solver_bodies.velocity;
    // The axis of a round pair is only near to unit length, so the world has the last word.
    const float slowest = 0.5F * state.settings.hit_speed();
    state.lanes.for_each([&](Lane lane, LaneKind kind) {
        for (const Direction point : points_of(kind)) {
            const float closing = -opening_of(lane, point, velocities);
            if (closing <= slowest ||
                gap_so_far(state, lane, point) > closing * state.substep_seconds())
                continue;
            ContactImpulse& approach =
                report.impulses.emplace_back(impulse_at(state, lane, point, 0));
            approach.a.velocity = velocity_of(velocities[lane.slot_a()]);
            approach.b.velocity = velocity_of(velocities[lane.slot_b()]);
        }
    });
}

void report_total(State& state, std::uint32_t id, StepReport& report) {
    const LaneAddress address = state.contacts[id].lane;
    report_lane(state, state.lanes[address], address.kind, report);
}

void report_totals(State& state, StepReport& report) {
    state.lanes.for_each([&](Lane lane, LaneKind kind) { report_lane(state, lane, kind, report); });
}

void report_impact(State& state, const ImpactGroup& group, const ImpactGroup::Row& row,
                   StepReport& report) {
    const Wrench& wrench = row.direction.wrench;
    ContactImpulse& impact = report.impulses.emplace_back(impulse_at(
        state, state.lanes[state.contacts[row.source].lane], static_cast<float>(wrench.on_a),
        static_cast<float>(wrench.on_b), static_cast<float>(row.impulse)));
    impact.a.velocity = velocity_of(group.members()[row.a].velocity);
    impact.b.velocity = velocity_of(group.members()[row.b].velocity);
}

}  // namespace thud::native
