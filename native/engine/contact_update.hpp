#pragma once

#include <span>

#include "engine/state.hpp"

// A step's work on the contacts. Threads measure; what they find is then acted on in an order that
// depends on the scene alone, and not on the threads or on where anything is stored.
namespace thud::native {

/// Measures the watched and the outdated contacts, and gives lanes to those that touch.
void update_contacts(State& state, Workers& workers, StepReport& report);

/// Tells the world of a contact that has pushed for the first time, with the velocities before
/// that.
void report_touch(State& state, std::uint32_t id, const std::vector<Spatial>& velocities,
                  StepReport& report);

/// Tells the world of contacts that have pushed for the first time.
void report_touches(State& state, std::span<const std::uint32_t> ids, StepReport& report);

}  // namespace thud::native
