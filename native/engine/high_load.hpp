#pragma once

#include "engine/state.hpp"

// Which contacts get extra passes: those under a load that would press them in, and those of a
// small pile that something lands on.
namespace thud::native {

/// The contact's `warm_start` must be current.
[[nodiscard]] LaneKind lane_kind_for(const State& state, const Contact& contact,
                                     const Measurement& measurement);

/// Call for each contact that has just been given a lane, once all lanes are written.
void brace_for_landing(State& state, std::uint32_t id, const Measurement& measurement);

}  // namespace thud::native
