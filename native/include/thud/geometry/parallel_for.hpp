#pragma once

#include <functional>

namespace thud {

/// A game's own job system. It calls `job` once with each number from 0 to `count - 1`, on any
/// threads, and returns when every call has. The calls need not overlap, and `job` never throws.
using ParallelFor = std::function<void(int count, const std::function<void(int)>& job)>;

}  // namespace thud
