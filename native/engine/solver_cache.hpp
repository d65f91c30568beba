#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/state.hpp"

// What the engine carries from one step to the next beyond what it was told. With it, a new engine
// that is given the same bodies, pieces and joints goes on to the same bits.
namespace thud::native {

[[nodiscard]] std::vector<std::byte> save_cache(const State& state);

/// For an engine that has not stepped since its moving bodies were added. Returns false, having
/// changed nothing, for another version. Throws `bytes::Invalid` for bytes that do not fit, and the
/// state is then of no use.
bool load_cache(State& state, std::span<const std::byte> cache);

}  // namespace thud::native
