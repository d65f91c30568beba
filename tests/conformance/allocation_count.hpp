#pragma once

#include <cstddef>

namespace thud::test {

/// How often this thread has called `operator new`. That covers Thud's own code; Box2D and
/// Chipmunk call `malloc` themselves.
[[nodiscard]] std::size_t allocation_count();

}  // namespace thud::test
