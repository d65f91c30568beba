#include "engine/solver.hpp"

#include <algorithm>
#include <utility>

#include "engine/contact_update.hpp"
#include "engine/fine_substeps.hpp"
#include "engine/flight.hpp"
#include "engine/impulse_report.hpp"
#include "engine/joint_plan.hpp"
#include "engine/joint_solver.hpp"
#include "engine/joints.hpp"
#include "engine/overlap.hpp"
#include "engine/passes.hpp"
#include "engine/replan.hpp"
#include "engine/turn.hpp"

namespace thud::native {
namespace {

// Speeds that fade away would end as subnormal numbers, which some CPUs handle very slowly.
float without_residue(float speed) {
    return magnitude(speed) < 1e-12F ? 0 : speed;
}

// Returns the body's move, which has no index unless the body is dynamic.
MovedBody move_body(State& state, std::uint32_t slot, MoveNote& note) {
    const float seconds = state.settings.step_seconds;
    SolverBodies& bodies = state.solver_bodies;
    Body& body = state.bodies[bodies.body[slot]];
    Spatial& velocity = bodies.velocity[slot];
    Spatial move = bodies.travel[slot];
    body.supported = body.dynamic() && (body.lane_count > 0 || body.joint_count > 0);
    if (!body.supported && bodies.deflected[slot] == 0) {
        fly(state, body, move, velocity);
    } else if (body.joint_count == 0 && is_airborne(state, body)) {
        move.linear += flight_shortfall(state, body);
    }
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
    // Its bounds cover these paths, so it had a contact with any wall that lay on one.
    const auto kept_to = [&](const Spatial& path) {
        const Spatial stray = move - path;
        return max_norm(stray.linear) + magnitude(stray.angular) * body.turn_reach <=
               0.5F * state.contact_margin();
    };
    note = {velocity_of(velocity), body.wall_count == 0 && (kept_to(bodies.planned_travel[slot]) ||
                                                            kept_to(bodies.free_travel[slot]))};
    body.acceleration = {};
    body.angular_acceleration = 0;
    return {bodies.body[slot], body.pose()};
}

// A blow can give a body twice the speed of what struck it, and several blows a little more. So if
// nothing covers a quarter of the contact margin in the step, nothing gets past its margin.
bool is_lively(const State& state, const Body& body) {
    const float seconds = state.settings.step_seconds;
    const Spatial& velocity = state.solver_bodies.velocity[body.slot];
    const float speed =
        max_norm(velocity.linear + body.acceleration * seconds) +
        magnitude(velocity.angular + body.angular_acceleration * seconds) * body.turn_reach;
    return speed * seconds > 0.25F * state.contact_margin();
}

/// The solver's work in one step.
class Step {
public:
    Step(State& state, Workers& workers, StepReport& report)
        : state_(state),
          bodies_(state.solver_bodies),
          workers_(workers),
          report_(report),
          constants_(constants_for(state)) {}

    void begin() {
        begin_joints(state_);
        state_.levels.begin_step(state_);
        begin_bodies();
        update_plans(true);
        warm_start_planned_joints(state_, workers_);
        run_pass(state_, workers_, [&](const Batch& batch, SolverEvents& events) {
            warm_start_contacts(batch, bodies_, constants_.margin, max_push_of(state_), events);
        });
        for (WorkerScratch& worker : state_.scratch.per_worker) {
            state_.levels.note_blow(state_, std::exchange(worker.events.max_blow, 0));
        }
        // A motor can set a body going at any moment.
        lively_ = take(state_, &SolverEvents::lively) || !state_.active_joints.empty();
        if (take(state_, &SolverEvents::overlapping) || state_.carries_push)
            remove_overlap(state_, workers_);
        state_.scratch.jointed_overlaps.note_depths(state_);
        state_.clock.running = true;
    }

    void run_substep(int number) {
        update_plans(false);
        resolve_impacts();
        if (report_.wants_impulses) report_approaches(state_, report_);
        solve_joints(state_, workers_, 0, constants_);
        run_pass(state_, workers_, 0, [&](const Batch& batch, SolverEvents& events) {
            solve_contacts(batch, bodies_, constants_, events);
        });
        for (std::uint8_t level = 1; level < level_count; ++level) {
            solve_finely(state_, workers_, level);
        }
        advance(number);
        if (take(state_, &SolverEvents::in_wall)) back_out_of_walls();
        const bool sagging = take(state_, &SolverEvents::sagging);
        if (number == state_.substeps) return;
        if (sagging) state_.levels.note_sag();
        replan_strays();
    }

    void end() {
        relax_joints(state_, workers_, constants_);
        end_joint_plan(state_);
        run_pass(state_, workers_, [&](const Batch& batch, SolverEvents& events) {
            relax_contacts(batch, bodies_, events);
        });
        state_.scratch.jointed_overlaps.renew_depths(state_);
        if (report_.wants_impulses) report_totals(state_, report_);
        state_.clock = {};
        move_bodies();
        take(state_, &SolverEvents::may_have_impacts);
        take(state_, &SolverEvents::overloaded);

        std::vector<std::uint32_t>& touched = state_.scratch.ids;
        touched.clear();
        take(state_, &SolverEvents::touched, touched);
        report_touches(state_, touched, report_);
    }

private:
    void begin_bodies() {
        bodies_.size_step_columns();
        bodies_.leeway[still_slot] = {.seconds = 2 * state_.settings.step_seconds};
        workers_.split(bodies_.size(), min_bodies_per_worker, [&](Range range) {
            float lightest = 0;
            bool lively = false;
            for (std::uint32_t slot = std::max(range.begin, 1U); slot < range.end; ++slot) {
                const Body& body = state_.bodies[bodies_.body[slot]];
                bodies_.travel[slot] = {};
                begin_body(state_, slot);
                lightest = std::max(lightest, body.inverse_mass);
                lively = lively || is_lively(state_, body);
            }
            state_.scratch.per_worker[range.index].max_inverse_mass = lightest;
            state_.scratch.per_worker[range.index].events.lively = lively;
        });
        for (WorkerScratch& worker : state_.scratch.per_worker) {
            state_.levels.note_inverse_mass(std::exchange(worker.max_inverse_mass, 0));
        }
    }

    void update_plans(bool in_any_case) {
        const bool levels_changed = state_.levels.update(state_);
        const bool joints_changed = take(state_, &SolverEvents::overloaded) || levels_changed ||
                                    state_.planned_joints != state_.active_joints.size();
        if (joints_changed) plan_joints(state_);
        const bool lanes_changed = state_.lanes.take_change();
        if (in_any_case || joints_changed || lanes_changed) plan_levels(state_);
    }

    void resolve_impacts() {
        may_have_impacts_ = take(state_, &SolverEvents::may_have_impacts) || may_have_impacts_;
        if (!may_have_impacts_) return;
        run_pass(state_, workers_, [&](const Batch& batch, SolverEvents& events) {
            find_closing_contacts(batch, bodies_, constants_, events);
        });
        std::vector<std::uint32_t>& closing = state_.scratch.found;
        closing.clear();
        take(state_, &SolverEvents::closing, closing);
        if (closing.empty()) return;
        state_.impacts.resolve(state_, closing, report_);
        update_plans(false);
    }

    void advance(int number) {
        state_.clock.substep_start = constants_.substep_seconds * static_cast<float>(number);
        const SubstepEnd end{constants_.substep_seconds, state_.clock.substep_start,
                             state_.seconds_left(), lively_ && number < state_.substeps};
        workers_.split(bodies_.size(), min_bodies_per_worker, [&](Range range) {
            end_substep(bodies_, range.begin, range.end, end,
                        state_.scratch.per_worker[range.index].events);
        });
    }

    // A body that a kinematic one crushes against scenery must give way somewhere. Scenery has the
    // last word, so the body stays in the level.
    void back_out_of_walls() {
        for (const bool still_walls_only : {false, true}) {
            run_pass(state_, workers_, [&](const Batch& batch, SolverEvents& /*events*/) {
                if (!batch.against_walls) return;
                keep_out_of_walls(batch, bodies_, constants_, still_walls_only);
            });
        }
    }

    void replan_strays() {
        std::vector<std::uint32_t>& strays = state_.scratch.found;
        strays.clear();
        take(state_, &SolverEvents::strays, strays);
        if (strays.empty()) return;
        // The threads' ranges are in order, and a body is listed once for each way that it strays.
        strays.erase(std::unique(strays.begin(), strays.end()), strays.end());
        replan(state_, strays, report_);
    }

    void move_bodies() {
        const std::uint32_t count = bodies_.size() - 1;
        report_.moved.resize(count);
        report_.notes.resize(count);
        workers_.split(count, min_bodies_per_worker, [&](Range range) {
            for (std::uint32_t i = range.begin; i < range.end; ++i)
                report_.moved[i] = move_body(state_, i + 1, report_.notes[i]);
        });
        const auto is_kinematic = [](const MovedBody& moved) { return moved.body == no_index; };
        auto kept = static_cast<std::size_t>(std::ranges::find_if(report_.moved, is_kinematic) -
                                             report_.moved.begin());
        for (std::size_t i = kept; i < count; ++i) {
            if (is_kinematic(report_.moved[i])) continue;
            report_.moved[kept] = report_.moved[i];
            report_.notes[kept++] = report_.notes[i];
        }
        report_.moved.resize(kept);
        report_.notes.resize(kept);
    }

    State& state_;
    SolverBodies& bodies_;
    Workers& workers_;
    StepReport& report_;
    SolverConstants constants_;
    bool may_have_impacts_ = false;
    /// Whether anything is fast enough to throw a body off its plan.
    bool lively_ = false;
};

}  // namespace

// Many small steps of one pass each are far stiffer than a few steps of many passes (Macklin and
// others, "Small Steps in Physics Simulation").
void solve(State& state, Workers& workers, StepReport& report) {
    Step step(state, workers, report);
    step.begin();
    for (int number = 1; number <= state.substeps; ++number) step.run_substep(number);
    step.end();
}

}  // namespace thud::native
