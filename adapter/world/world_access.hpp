#pragma once

#include "world/world_state.hpp"

namespace thud::detail {

/// The library's way into a `World`, for the parts that have their own public class.
struct WorldAccess {
    static WorldState& state(const World& world) { return *world.state_; }
};

}  // namespace thud::detail
