#pragma once

namespace thud {

class World;

namespace detail {

/// Checks that all the parts of a world agree with each other, and throws `std::logic_error`, which
/// names the fault, if they do not. It reads everything, so it is for tests. Call it between steps.
void check_consistency(const World& world);

}  // namespace detail
}  // namespace thud
