#pragma once

#include "engine/state.hpp"

// Which bodies move: solver bodies, sleep and waking.
namespace thud::native {

/// Gives a body that is not moving a slot, with zero velocity.
void start_moving(State& state, BodyIndex index);
void stop_moving(State& state, BodyIndex index);

/// Wakes a sleeping body and all that sleep with it. Does nothing for any other body.
void wake_island(State& state, BodyIndex index);

/// Puts to sleep each group of touching or joined bodies once all have been slow long enough.
void put_islands_to_sleep(State& state);

}  // namespace thud::native
