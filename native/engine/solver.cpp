#include "engine/solver.hpp"

#include "engine/contacts.hpp"
#include "engine/joint_solver.hpp"
#include "engine/joints.hpp"
#include "engine/turn.hpp"
#include "engine/wide_solver.hpp"

namespace thud::native {
namespace {

constexpr int late_bounce_passes = 4;

SolverConstants constants_for(const State& state) {
    const SimulationSettings& settings = state.settings;
    const float substep = settings.step_seconds / static_cast<float>(state.substeps);
    // A contact is a heavily damped spring (Catto, "Soft Constraints"). Its stiffness is
    // push_rate / leak times mass / substep², and stacks are stable while push_rate < leak.
    return {.substep_seconds = substep,
            .push_rate = 0.04F,
            .leak = 0.06F,
            .max_push_speed = 3 * settings.pixels_per_meter,
            .bounce_speed = settings.bounce_speed()};
}

void begin_step(State& state, float substep) {
    Rows& rows = state.rows;
    rows.initial = rows.velocity;
    rows.previous = rows.velocity;
    rows.travel.assign(rows.size(), Row{});
    for (std::uint32_t row = 1; row < rows.size(); ++row) {
        const Body& body = state.bodies[rows.body[row]];
        rows.velocity[row].linear += state.acceleration_of(body) * substep;
        rows.velocity[row].angular += body.angular_acceleration * substep;
    }
}

// Flies as it would on any other backend, whatever the number of substeps here.
void fly(const State& state, const Body& body, Row& move, Row& velocity) {
    constexpr float substeps = SimulationSettings::flight_substeps;
    constexpr float mean_gain = (substeps + 1) / (2 * substeps);
    const float seconds = state.settings.step_seconds;
    const Row& initial = state.rows.initial[body.row];
    const Row gain{state.acceleration_of(body) * seconds, body.angular_acceleration * seconds};
    velocity = {initial.linear + gain.linear, initial.angular + gain.angular};
    move = {(initial.linear + gain.linear * mean_gain) * seconds,
            (initial.angular + gain.angular * mean_gain) * seconds};
}

// Speeds that fade away would end as subnormal numbers, which some CPUs handle very slowly.
float without_residue(float speed) {
    return magnitude(speed) < 1e-12F ? 0 : speed;
}

void move_bodies(State& state, float substep, StepReport& report) {
    const float seconds = state.settings.step_seconds;
    const float slow_speed = state.settings.sleep_speed();
    Rows& rows = state.rows;
    for (std::uint32_t row = 1; row < rows.size(); ++row) {
        Body& body = state.bodies[rows.body[row]];
        Row& velocity = rows.velocity[row];
        Row move{rows.travel[row].linear * substep, rows.travel[row].angular * substep};
        body.supported = body.dynamic() && (body.lane_count > 0 || body.joint_count > 0);
        if (!body.supported) fly(state, body, move, velocity);
        velocity = {{without_residue(velocity.linear.x), without_residue(velocity.linear.y)},
                    without_residue(velocity.angular)};

        body.center = body.center + move.linear;
        body.rotation = turned(body.rotation, move.angular);
        if (!body.dynamic()) continue;

        // The move counts rather than the velocity, which leaves out being pushed clear.
        const float turn_reach = std::max(body.reach, 0.25F * state.settings.pixels_per_meter);
        const float farthest =
            std::max(max_norm(move.linear), magnitude(move.angular) * turn_reach);
        body.slow_seconds = farthest < slow_speed * seconds ? body.slow_seconds + seconds : 0;
        body.acceleration = {};
        body.angular_acceleration = 0;
        report.moved.push_back({rows.body[row], body.pose()});
    }
}

}  // namespace

// Many small steps of one pass each are far stiffer than a few steps of many passes (Macklin and
// others, "Small Steps in Physics Simulation").
void solve(State& state, StepReport& report) {
    const SolverConstants constants = constants_for(state);
    begin_step(state, constants.substep_seconds);
    std::vector<std::uint32_t>& touched = state.scratch.ids;
    touched.clear();
    begin_joints(state);
    warm_start_joints(state);
    const Bounciness bounciness = warm_start_contacts(state.lanes, state.rows);
    for (int substep = 1; substep <= state.substeps; ++substep) {
        if (bounciness.instant) bounce_contacts(state.lanes, state.rows, constants, touched);
        push_joints(state, constants);
        push_contacts(state.lanes, state.rows, constants);
        end_substep(state.rows, substep < state.substeps);
    }
    settle_joints(state, constants);
    settle_contacts(state.lanes, state.rows, constants, {touched, state.outdated});
    for (int pass = 0; bounciness.late && pass < late_bounce_passes; ++pass) {
        refine_contacts(state.lanes, state.rows, constants);
    }
    move_bodies(state, constants.substep_seconds, report);
    report_touches(state, touched, report);
}

}  // namespace thud::native
