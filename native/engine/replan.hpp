#pragma once

#include <vector>

#include "engine/state.hpp"

// Continuous collision. A body's contacts are those on its *plan*: the straight path that its
// velocity would take it on for the rest of the step. When it is struck or turned aside, or has
// turned too far for its contacts to hold, it gets a new plan and new contacts from where it is.
namespace thud::native {

/// Fills in the step's columns for a body that starts, or joins in, at the present moment.
void begin_body(State& state, std::uint32_t slot);

/// Whether the body would end the step off its plan by more than this fraction of its leeway.
[[nodiscard]] bool has_strayed(const State& state, std::uint32_t slot, float fraction);

/// Plans again for the bodies in these slots, and appends those that this wakes.
void replan(State& state, std::vector<std::uint32_t>& slots, StepReport& report);

}  // namespace thud::native
