#include "engine/replan.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

#include "engine/colliders.hpp"
#include "engine/contact_update.hpp"
#include "engine/contacts.hpp"
#include "engine/impulse_report.hpp"
#include "engine/islands.hpp"
#include "engine/joint_solver.hpp"
#include "engine/joints.hpp"
#include "engine/lane_math.hpp"
#include "engine/lane_setup.hpp"
#include "engine/narrow_phase.hpp"

namespace thud::native {
namespace {

constexpr float for_ever = std::numeric_limits<float>::max();

// A contact takes each point for moving straight. On an arm r that turns by θ it is off by rθ²/2,
// which may come to this fraction of the contact margin.
constexpr float max_arc_error = 0.25F;

// When the body will have turned too far, in seconds from the start of the step.
float expiry_of(const State& state, const Body& body, float spin) {
    const auto too_far = [&](float seconds) {
        const float turn = spin * seconds;
        return body.turn_reach * turn * turn > 2 * max_arc_error * state.contact_margin();
    };
    float seconds = state.seconds_left();
    if (!too_far(seconds)) return for_ever;
    while (seconds > state.substep_seconds() && too_far(seconds)) seconds /= 2;
    return state.clock.now() + seconds - state.substep_seconds() / 2;
}

void plan_path(State& state, std::uint32_t slot) {
    SolverBodies& bodies = state.solver_bodies;
    const Body& body = state.bodies[bodies.body[slot]];
    const Spatial& velocity = bodies.velocity[slot];
    bodies.planned_travel[slot] = state.travel_so_far(body) + velocity * state.seconds_left();
    bodies.leeway[slot] = {{body.leeway, body.leeway},
                           body.turn_reach > 0 ? body.leeway / body.turn_reach : for_ever,
                           expiry_of(state, body, velocity.angular)};
}

// A lane holds the gaps that its contact would have had when the step began. With a `sign` of 1
// this makes them those of the present moment, and with -1 it takes them back.
void shift_gaps(const State& state, Lane lane, LaneKind kind, float sign) {
    const SolverBodies& bodies = state.solver_bodies;
    for (const Direction point : points_of(kind)) {
        lane[field(point, gap)] +=
            sign * (opening_of(lane, point, bodies.travel) +
                    opening_of(lane, point, bodies.velocity) * state.clock.into_substep);
    }
}

// The prediction holds the impulses of exactly those contacts that have lanes.
void add_to_prediction(State& state, Lane lane, LaneKind kind, float sign) {
    std::vector<Spatial>& predicted = state.solver_bodies.predicted;
    apply_impulse(lane, tangent, sign * lane[field(tangent, impulse)], predicted);
    for (const Direction point : points_of(kind)) {
        apply_impulse(lane, point, sign * lane[field(point, impulse)], predicted);
    }
    if (const float rolled = sign * lane[rolling_impulse]; rolled != 0) {
        predicted[lane.slot_a()].angular -= rolled * lane[inverse_inertia_a];
        predicted[lane.slot_b()].angular += rolled * lane[inverse_inertia_b];
    }
    if (lane[inverse_mass_a] > 0) state.solver_bodies.deflected[lane.slot_a()] = 1;
    state.solver_bodies.deflected[lane.slot_b()] = 1;
}

void withdraw(State& state, std::uint32_t id, StepReport& report) {
    Contact& contact = state.contacts[id];
    const Lane lane = state.lanes[contact.lane];
    const LaneKind kind = contact.lane.kind;
    const bool pushed = std::ranges::any_of(
        points_of(kind), [&](Direction point) { return lane[field(point, total_impulse)] > 0; });
    if (pushed && !contact.reported) {
        report_touch(state, id, state.solver_bodies.planned_velocity, report);
    }
    if (report.wants_impulses) report_total(state, id, report);
    add_to_prediction(state, lane, kind, -1);
    shift_gaps(state, lane, kind, 1);
    contact.warm_start = read_warm_start(lane, kind.point_count);
}

void submit(State& state, std::uint32_t id, const Measurement& measurement) {
    const Contact& contact = state.contacts[id];
    if (contact.lane.valid()) {
        change_lane(state, id, lane_kind_for(state, id, measurement));
    } else {
        stop_watching(state, id);
        enter_solver(state, id, lane_kind_for(state, id, measurement));
    }
    const Lane lane = state.lanes[contact.lane];
    write_lane(state, contact, measurement, lane);
    // The next step measures it again, and tells the world if the pair has parted.
    lane[drift_limit] = outdated_limit;
    for (const Direction direction : {tangent, first_point, second_point}) {
        lane[field(direction, total_impulse)] = 0;
    }
    shift_gaps(state, lane, contact.lane.kind, -1);
    add_to_prediction(state, lane, contact.lane.kind, 1);
    state.levels.note_blow(state, lane[blow] * lane[refinable]);
    state.scratch.per_worker.front().events.may_have_impacts |= lane[impact_speed] > 0;
}

void wake_in_step(State& state, BodyIndex index, std::vector<std::uint32_t>& slots) {
    SolverBodies& bodies = state.solver_bodies;
    const std::uint32_t first = bodies.size();
    wake_island(state, index);
    if (bodies.size() == first) return;
    bodies.size_step_columns();
    bool has_joints = false;
    for (std::uint32_t slot = first; slot < bodies.size(); ++slot) {
        const Body& body = state.bodies[bodies.body[slot]];
        bodies.travel[slot] = {};
        begin_body(state, slot);
        bodies.deflected[slot] = 1;
        state.levels.note_inverse_mass(body.inverse_mass);
        has_joints = has_joints || body.joint_count > 0;
        slots.push_back(slot);
    }
    if (has_joints) warm_start_joints(state, begin_woken_joints(state));
    state.levels.request();
}

void measure_again(State& state, std::uint32_t id, std::vector<std::uint32_t>& slots,
                   StepReport& report) {
    Contact& contact = state.contacts[id];
    const IdPair colliders = contact.colliders;
    if (contact.lane.valid()) {
        withdraw(state, id, report);
    } else if (!meet(state.bounds[colliders.a].swept, state.bounds[colliders.b].swept)) {
        return;
    }
    const Measurement measurement = screened(state, colliders, measure(state, colliders));
    if (measurement.count == 0) {
        leave_solver(state, id);
        contact.warm_start.count = 0;
        watch(state, id);
        return;
    }
    wake_in_step(state, state.contacts.nodes(id).a, slots);
    wake_in_step(state, state.contacts.nodes(id).b, slots);
    submit(state, id, measurement);
}

}  // namespace

void begin_body(State& state, std::uint32_t slot) {
    SolverBodies& bodies = state.solver_bodies;
    const Body& body = state.bodies[bodies.body[slot]];
    const Spatial& velocity = bodies.velocity[slot];
    const Spatial acceleration{state.acceleration_of(body), body.angular_acceleration};
    bodies.predicted[slot] = velocity + acceleration * state.substep_seconds();
    bodies.planned_velocity[slot] = velocity;
    bodies.deflected[slot] = 0;
    plan_path(state, slot);
}

bool has_strayed(const State& state, std::uint32_t slot, float fraction) {
    const SolverBodies& bodies = state.solver_bodies;
    const Spatial deviation = state.travel_so_far(state.bodies[bodies.body[slot]]) +
                              bodies.velocity[slot] * state.seconds_left() -
                              bodies.planned_travel[slot];
    return max_norm(deviation.linear) > fraction * bodies.leeway[slot].linear.x ||
           magnitude(deviation.angular) > fraction * bodies.leeway[slot].angular;
}

void replan(State& state, std::vector<std::uint32_t>& slots, StepReport& report) {
    assert(state.clock.running);
    SolverBodies& bodies = state.solver_bodies;
    for (const std::uint32_t slot : slots) fit_bounds(state, state.bodies[bodies.body[slot]]);
    if (!state.displaced.empty()) find_new_contacts(state);

    std::vector<std::uint8_t>& done = state.scratch.replanned;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const std::uint32_t slot = slots[i];
        done.resize(bodies.size());
        state.contacts.for_each_edge(bodies.body[slot], [&](std::uint32_t id, BodyIndex other) {
            const std::uint32_t other_slot = state.bodies[other].slot;
            if (other_slot >= done.size() || done[other_slot] == 0) {
                measure_again(state, id, slots, report);
            }
        });
        done[slot] = 1;
        plan_path(state, slot);
    }
    for (const std::uint32_t slot : slots) {
        done[slot] = 0;
        // A body in free flight still needs the velocity that it began the step with.
        if (bodies.deflected[slot] != 0) bodies.planned_velocity[slot] = bodies.velocity[slot];
    }
}

}  // namespace thud::native
