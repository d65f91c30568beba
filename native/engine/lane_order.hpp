#pragma once

#include "engine/state.hpp"

namespace thud::native {

/// Reorders each colour's lanes into `parts` runs by the slot of their second body, so that a
/// thread meets the same slots in every colour and they stay in its cache. It changes no result.
void group_lanes_by_slot(State& state, std::uint32_t parts);

}  // namespace thud::native
