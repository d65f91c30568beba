#include "engine/solver.hpp"

#include <utility>

#include "engine/contact_update.hpp"
#include "engine/joint_solver.hpp"
#include "engine/joints.hpp"
#include "engine/turn.hpp"
#include "engine/wide_solver.hpp"

namespace thud::native {
namespace {

constexpr int late_bounce_passes = 4;
// One bounce can set off another within a substep.
constexpr int max_bounce_rounds = 4;
constexpr std::size_t min_bodies_per_worker = 128;

SolverConstants constants_for(const State& state) {
    const SimulationSettings& settings = state.settings;
    const float substep = settings.step_seconds / static_cast<float>(state.substeps);
    return {.substep_seconds = substep,

            .max_bias_speed = 3 * settings.pixels_per_meter,
            .bounce_speed = settings.bounce_speed()};
}

void begin_step(State& state, Workers& workers, float substep) {
    SolverBodies& solver_bodies = state.solver_bodies;
    for (std::vector<Spatial>* column :
         {&solver_bodies.initial, &solver_bodies.previous, &solver_bodies.travel}) {
        column->resize(solver_bodies.size());
    }
    workers.split(solver_bodies.size(), min_bodies_per_worker, [&](Range range) {
        for (std::uint32_t slot = std::max(range.begin, 1U); slot < range.end; ++slot) {
            const Body& body = state.bodies[solver_bodies.body[slot]];
            solver_bodies.initial[slot] = solver_bodies.previous[slot] =
                solver_bodies.velocity[slot];
            solver_bodies.travel[slot] = {};
            solver_bodies.velocity[slot].linear += state.acceleration_of(body) * substep;
            solver_bodies.velocity[slot].angular += body.angular_acceleration * substep;
        }
    });
}

// Flies as it would on any other backend, whatever the number of substeps here.
void fly(const State& state, const Body& body, Spatial& move, Spatial& velocity) {
    constexpr float substeps = SimulationSettings::flight_substeps;
    constexpr float mean_gain = (substeps + 1) / (2 * substeps);
    const float seconds = state.settings.step_seconds;
    const Spatial& initial = state.solver_bodies.initial[body.slot];
    const Spatial gain{state.acceleration_of(body) * seconds, body.angular_acceleration * seconds};
    velocity = {initial.linear + gain.linear, initial.angular + gain.angular};
    move = {(initial.linear + gain.linear * mean_gain) * seconds,
            (initial.angular + gain.angular * mean_gain) * seconds};
}

// Speeds that fade away would end as subnormal numbers, which some CPUs handle very slowly.
float without_residue(float speed) {
    return magnitude(speed) < 1e-12F ? 0 : speed;
}

// Returns the body's news, which has no index unless the body is dynamic.
MovedBody move_body(State& state, std::uint32_t slot, float substep) {
    const float seconds = state.settings.step_seconds;
    SolverBodies& solver_bodies = state.solver_bodies;
    Body& body = state.bodies[solver_bodies.body[slot]];
    Spatial& velocity = solver_bodies.velocity[slot];
    Spatial move{solver_bodies.travel[slot].linear * substep,
                 solver_bodies.travel[slot].angular * substep};
    body.supported = body.dynamic() && (body.lane_count > 0 || body.joint_count > 0);
    if (!body.supported) fly(state, body, move, velocity);
    velocity = {{without_residue(velocity.linear.x), without_residue(velocity.linear.y)},
                without_residue(velocity.angular)};

    body.center = body.center + move.linear;
    body.rotation = turned(body.rotation, move.angular);
    if (!body.dynamic()) return {no_index};

    // The move counts rather than the velocity, which leaves out being pushed clear.
    const float turn_reach = std::max(body.reach, 0.25F * state.settings.pixels_per_meter);
    const float longest_move =
        std::max(max_norm(move.linear), magnitude(move.angular) * turn_reach);
    const bool slow = longest_move < state.settings.sleep_speed() * seconds;
    body.slow_seconds = slow ? body.slow_seconds + seconds : 0;
    body.acceleration = {};
    body.angular_acceleration = 0;
    return {solver_bodies.body[slot], body.pose()};
}

void move_bodies(State& state, Workers& workers, float substep, StepReport& report) {
    const std::size_t first = report.moved.size();
    const std::uint32_t count = state.solver_bodies.size() - 1;
    report.moved.resize(first + count);
    workers.split(count, min_bodies_per_worker, [&](Range range) {
        for (std::uint32_t i = range.begin; i < range.end; ++i) {
            report.moved[first + i] = move_body(state, i + 1, substep);
        }
    });
    std::erase_if(report.moved, [](const MovedBody& moved) { return moved.body == no_index; });
}

// The passes of one step over its contacts.
class ContactPasses {
public:
    ContactPasses(State& state, Workers& workers, const SolverConstants& constants)
        : state_(state), scratch_(state.scratch), workers_(workers), constants_(constants) {
        scratch_.all_contacts.plan(state.lanes, Schedule::Scope::all);
        scratch_.high_load_contacts.plan(state.lanes, Schedule::Scope::high_load);
    }

    void warm_start() {
        over_all([&](const Batch& batch, SolverEvents& events) {
            warm_start_contacts(batch, state_.solver_bodies, events);
        });
        instant_restitution_ = take(&SolverEvents::instant_restitution);
        late_restitution_ = take(&SolverEvents::late_restitution);
    }

    void bounce() {
        for (int round = 0; instant_restitution_ && round < max_bounce_rounds; ++round) {
            over_all([&](const Batch& batch, SolverEvents& events) {
                bounce_contacts(batch, state_.solver_bodies, constants_, events);
            });
            if (!take(&SolverEvents::bounced)) return;
        }
    }

    void solve() {
        for (int pass = 1; pass < high_load_passes; ++pass) {
            scratch_.high_load_contacts.run(workers_, [&](const Batch& batch, std::uint32_t) {
                solve_contacts(batch, state_.solver_bodies, constants_, false);
            });
        }
        over_all([&](const Batch& batch, SolverEvents&) {
            solve_contacts(batch, state_.solver_bodies, constants_, true);
        });
    }

    void relax() {
        over_all([&](const Batch& batch, SolverEvents& events) {
            relax_contacts(batch, state_.solver_bodies, constants_, events);
        });
        for (int pass = 0; late_restitution_ && pass < late_bounce_passes; ++pass) {
            over_all([&](const Batch& batch, SolverEvents&) {
                refine_contacts(batch, state_.solver_bodies, constants_);
            });
        }
    }

private:
    template <class Pass>
    void over_all(const Pass& pass) {
        scratch_.all_contacts.run(workers_, [&](const Batch& batch, std::uint32_t range) {
            pass(batch, scratch_.per_worker[range].events);
        });
    }

    // Whether any thread raised the flag, which is lowered again.
    bool take(bool SolverEvents::*flag) {
        bool raised = false;
        for (WorkerScratch& worker : scratch_.per_worker)
            raised |= std::exchange(worker.events.*flag, false);
        return raised;
    }

    State& state_;
    State::Scratch& scratch_;
    Workers& workers_;
    SolverConstants constants_;
    bool instant_restitution_ = false;
    bool late_restitution_ = false;
};

void gather_events(State& state, StepReport& report) {
    std::vector<std::uint32_t>& touched = state.scratch.ids;
    touched.clear();
    for (WorkerScratch& worker : state.scratch.per_worker) {
        SolverEvents& events = worker.events;
        touched.insert(touched.end(), events.touched.begin(), events.touched.end());
        state.outdated.insert(state.outdated.end(), events.outdated.begin(), events.outdated.end());
        events.touched.clear();
        events.outdated.clear();
    }
    report_touches(state, touched, report);
}

}  // namespace

// Many small steps of one pass each are far stiffer than a few steps of many passes (Macklin and
// others, "Small Steps in Physics Simulation").
void solve(State& state, Workers& workers, StepReport& report) {
    const SolverConstants constants = constants_for(state);
    ContactPasses contacts(state, workers, constants);
    begin_step(state, workers, constants.substep_seconds);
    begin_joints(state);
    warm_start_joints(state);
    contacts.warm_start();
    for (int substep = 1; substep <= state.substeps; ++substep) {
        contacts.bounce();
        solve_joints(state, constants);
        contacts.solve();
        workers.split(state.solver_bodies.size(), min_bodies_per_worker, [&](Range range) {
            end_substep(state.solver_bodies, range.begin, range.end, substep < state.substeps);
        });
    }
    relax_joints(state, constants);
    contacts.relax();
    move_bodies(state, workers, constants.substep_seconds, report);
    gather_events(state, report);
}

}  // namespace thud::native
