#pragma once

#include <utility>

#include "engine/state.hpp"

// Running one of the solver's passes over the contacts.
namespace thud::native {

/// The fewest bodies that are worth handing to another thread.
inline constexpr std::size_t min_bodies_per_worker = 128;

inline SolverConstants constants_for(const State& state, std::uint8_t level = 0) {
    return {.substep_seconds = state.substep_seconds() / static_cast<float>(level_divisions[level]),
            .max_bias_speed = 3 * state.settings.pixels_per_meter,
            // It reaches `max_release` at about a tenth of a meter a second.
            .release_rate = 3.3F / state.settings.pixels_per_meter,
            .margin = state.contact_margin(),
            // With less, a pile under a great weight keeps itself shaking. With much more, it
            // throws back a weight that lands.
            .tremor_speed = 0.04F * state.settings.pixels_per_meter};
}

/// Calls `pass(batch, events)` for the contacts of one level.
template <class Pass>
void run_pass(State& state, Workers& workers, std::size_t level, const Pass& pass) {
    state.scratch.levels[level].contacts.run(workers, [&](Batch batch, std::uint32_t worker) {
        batch.has_surfaces = state.surface_count > 0;
        pass(batch, state.scratch.per_worker[worker].events);
    });
}

/// Of all levels. They share no dynamic body, so their order does not matter.
template <class Pass>
void run_pass(State& state, Workers& workers, const Pass& pass) {
    for (std::size_t level = 0; level < level_count; ++level) run_pass(state, workers, level, pass);
}

/// Whether any thread raised the flag, which is lowered again.
inline bool take(State& state, bool SolverEvents::*flag) {
    bool raised = false;
    for (WorkerScratch& worker : state.scratch.per_worker) {
        raised |= std::exchange(worker.events.*flag, false);
    }
    return raised;
}

/// Moves every thread's list to the end of `all`.
inline void take(State& state, std::vector<std::uint32_t> SolverEvents::*list,
                 std::vector<std::uint32_t>& all) {
    for (WorkerScratch& worker : state.scratch.per_worker) {
        std::vector<std::uint32_t>& own = worker.events.*list;
        all.insert(all.end(), own.begin(), own.end());
        own.clear();
    }
}

}  // namespace thud::native
