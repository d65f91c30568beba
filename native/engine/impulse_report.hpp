#pragma once

#include "engine/state.hpp"

// Telling the world what the solver did at each contact, in a step that wants impulses.

namespace thud::native {

/// Before a substep's contacts are solved: the velocities of those that it is about to stop.
void report_approaches(State& state, StepReport& report);
/// What the contact's lane has given since the step began, or since it was last written.
void report_total(State& state, std::uint32_t id, StepReport& report);
void report_totals(State& state, StepReport& report);
/// One point of a group that has been solved.
void report_impact(State& state, const ImpactGroup& group, const ImpactGroup::Row& row,
                   StepReport& report);

}  // namespace thud::native
