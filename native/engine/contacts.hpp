#pragma once

#include <span>

#include "engine/state.hpp"

// The life of a contact: watched while near, in a lane while touching, and dormant while asleep.
namespace thud::native {

void add_contact(State& state, IdPair colliders);
void remove_contact(State& state, std::uint32_t id);

/// Has the next step measure the body's contacts afresh, keeping their impulses. Those in which
/// neither body moves lie dormant until one does.
void reset_contacts(State& state, BodyIndex body);

/// Measures the watched and the outdated contacts, and gives lanes to those that touch.
void update_contacts(State& state, StepReport& report);

/// Tells the world of contacts that have pushed for the first time.
void report_touches(State& state, std::span<const std::uint32_t> ids, StepReport& report);

}  // namespace thud::native
