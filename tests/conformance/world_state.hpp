#pragma once

#include <string>

#include <thud/world.hpp>

namespace thud::test {

/// All that can be read from a world, as text that keeps every bit of every number.
[[nodiscard]] std::string state_of(const World& world);

}  // namespace thud::test
