#include "engine/overlap.hpp"

#include "engine/joint_solver.hpp"
#include "engine/passes.hpp"

namespace thud::native {
namespace {

constexpr std::uint32_t passes_for_each_division = 8;
// Passes that do not finish leave joints stretched, which would become speed. These take that back.
// Ten times as many do no better.
constexpr int closing_joint_passes = 4;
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

// A few passes reach only a few layers, so a deep pile would swell ever more slowly. Its bodies
// therefore start from most of their last move, which carries the push outward as momentum would.
// The more there is to remove, the more they keep; what they overshoot by is then small beside
// that.
float carried_share(State& state) {
    constexpr float contacts_for_half = 16;
    constexpr float max_share = 0.97F;
    std::uint32_t deep = 0;
    for (WorkerScratch& worker : state.scratch.per_worker)
        deep += std::exchange(worker.events.deep_overlaps, 0);
    return std::min(static_cast<float>(deep) / (static_cast<float>(deep) + contacts_for_half),
                    max_share);
}

void start_from_last_push(State& state) {
    if (!std::exchange(state.carries_push, false)) return;
    SolverBodies& bodies = state.solver_bodies;
    for (std::uint32_t slot = 1; slot < bodies.size(); ++slot) {
        Body& body = state.bodies[bodies.body[slot]];
        const Vec2 push = std::exchange(body.next_push, {});
        if (body.lane_count > 0) bodies.travel[slot].linear = push;
    }
}

void keep_push(State& state, float share) {
    if (share == 0) return;
    const SolverBodies& bodies = state.solver_bodies;
    for (std::uint32_t slot = 1; slot < bodies.size(); ++slot) {
        Body& body = state.bodies[bodies.body[slot]];
        // The passes themselves reach through a small island.
        if (body.refinable) continue;
        body.next_push = bodies.travel[slot].linear * share;
        state.carries_push = true;
    }
}

// A light body that is still in overlap after a few passes is trapped, and would never lift a heavy
// one if the two moved by their masses. But each change between the two ways of sharing a move
// shifts a crowd a little, so the later passes keep to one.
bool shares_evenly(std::uint32_t pass) {
    return pass >= passes_for_each_division || (pass >= 3 && pass % 2 == 1);
}

void push_out_level(State& state, Workers& workers, std::uint8_t level, PushOut push,
                    std::uint32_t passes) {
    for (std::uint32_t pass = 0; pass < passes; ++pass) {
        push.evenly = shares_evenly(pass);
        run_pass(state, workers, level, [&](const Batch& batch, SolverEvents& events) {
            push_out_contacts(batch, state.solver_bodies, push, events);
        });
        hold_joints_together(state, workers, level);
        if (!take(state, &SolverEvents::overlapping)) return;
    }
    for (int pass = 0; pass < closing_joint_passes; ++pass)
        hold_joints_together(state, workers, level);
}

void try_jointed_overlaps(State& state, Workers& workers, const PushOut& push) {
    for (std::uint8_t level = 0; level < level_count; ++level)
        push_out_level(state, workers, level, push, passes_for_each_division);
    state.scratch.jointed_overlaps.judge(state, push.max_push);
    std::ranges::fill(state.solver_bodies.travel, Spatial{});
}

// Passes that stop short leave gaps under a load, which then closes them. A slippery heap would
// sink into itself that way. So the load that calls for finer substeps gets as many more passes.
void push_out(State& state, Workers& workers, PushOut push) {
    for (std::uint8_t level = 0; level < level_count; ++level) {
        // The fewest passes could not carry so much away, and would only stir a large pile.
        push.insists = level > 0;
        push_out_level(state, workers, level, push,
                       passes_for_each_division * level_divisions[level]);
    }
}

}  // namespace

float max_push_of(const State& state) {
    return constants_for(state).max_bias_speed * state.settings.step_seconds;
}

void remove_overlap(State& state, Workers& workers) {
    SolverBodies& bodies = state.solver_bodies;
    JointedOverlaps& jointed = state.scratch.jointed_overlaps;
    const bool needs_trial = jointed.find(state);
    PushOut push{.max_push = max_push_of(state),
                 .tolerance = push_out_tolerance * state.contact_margin(),
                 .jointed = jointed.marks()};
    if (needs_trial) try_jointed_overlaps(state, workers, push);
    start_from_last_push(state);
    push_out(state, workers, push);
    limit_moves(state, workers);
    // Walls have the last word, so that a crowd pushes nothing into one and holds nothing there.
    push.evenly = true;
    run_pass(state, workers, [&](const Batch& batch, SolverEvents& events) {
        if (batch.against_walls) push_out_contacts(batch, bodies, push, events);
    });
    for (std::uint8_t level = 0; level < level_count; ++level)
        hold_joints_together(state, workers, level);
    if (take(state, &SolverEvents::overlapping)) limit_moves(state, workers);
    keep_push(state, carried_share(state));
    run_pass(state, workers,
             [&](const Batch& batch, SolverEvents& /*events*/) { commit_push_out(batch, bodies); });
    jointed.restore();
}

}  // namespace thud::native
