#include "engine/overlap.hpp"

#include "engine/joint_solver.hpp"
#include "engine/passes.hpp"

namespace thud::native {
namespace {

constexpr int max_push_out_passes = 8;
// As a fraction of the contact margin: what is left below this waits for the next step.
constexpr float push_out_tolerance = 0.1F;

// No body goes farther than it can see: a wall beyond its margin may have no contact yet.
void limit_moves(State& state, Workers& workers) {
    SolverBodies& bodies = state.solver_bodies;
    workers.split(bodies.size(), min_bodies_per_worker, [&](Range range) {
        for (std::uint32_t slot = range.begin; slot < range.end; ++slot) {
            Spatial& move = bodies.travel[slot];
            const Spatial& leeway = bodies.leeway[slot];
            if (move.linear == Vec2{} && move.angular == 0) continue;
            const float length =
                max_norm(move.linear) + magnitude(move.angular) / leeway.angular * leeway.linear.x;
            const float longest = state.contact_margin() + leeway.linear.x;
            if (length > longest) move = move * (longest / length);
        }
    });
}

}  // namespace

void remove_overlap(State& state, Workers& workers) {
    SolverBodies& bodies = state.solver_bodies;
    PushOut push{.max_push = constants_for(state).max_bias_speed * state.settings.step_seconds,
                 .tolerance = push_out_tolerance * state.contact_margin()};
    for (int pass = 0; pass < max_push_out_passes; ++pass) {
        // A light body that is still in overlap after a few passes is trapped, and would never lift
        // a heavy one if the two moved by their masses.
        push.evenly = pass >= 3 && pass % 2 == 1;

        run_pass(state, workers, [&](const Batch& batch, SolverEvents& events) {
            push_out_contacts(batch, bodies, push, events);
        });
        hold_joints_together(state, workers);
        if (!take(state, &SolverEvents::overlapping)) break;
    }
    limit_moves(state, workers);
    // Walls have the last word, so that a crowd pushes nothing into one and holds nothing there.
    push.evenly = true;
    run_pass(state, workers, [&](const Batch& batch, SolverEvents& events) {
        if (batch.against_walls) push_out_contacts(batch, bodies, push, events);
    });
    hold_joints_together(state, workers);
    if (take(state, &SolverEvents::overlapping)) limit_moves(state, workers);
    run_pass(state, workers,
             [&](const Batch& batch, SolverEvents& /*events*/) { commit_push_out(batch, bodies); });
}

}  // namespace thud::native
