#pragma once

#include "engine/state.hpp"

// The life of a contact: watched while near, in a lane while touching, and dormant while asleep.
namespace thud::native {

void add_contact(State& state, IdPair colliders);
/// Enters a contact as it is, with no lane and no watch. Returns its id.
std::uint32_t enter_contact(State& state, const Contact& contact);
void remove_contact(State& state, std::uint32_t id);

/// Has the next step measure the body's contacts afresh, keeping their impulses. Those in which
/// neither body moves lie dormant until one does.
void reset_contacts(State& state, BodyIndex body);

/// Each does nothing if that is already so.
void watch(State& state, std::uint32_t id);
void stop_watching(State& state, std::uint32_t id);

[[nodiscard]] LaneKind lane_kind_for(const State& state, std::uint32_t id,
                                     const Measurement& measurement);

/// Leaves the lane to be written.
void enter_solver(State& state, std::uint32_t id, LaneKind kind);
/// So does this, if the number of points changes.
void change_lane(State& state, std::uint32_t id, LaneKind kind);
/// Keeps the contact's impulses.
void leave_solver(State& state, std::uint32_t id);

}  // namespace thud::native
