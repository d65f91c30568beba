#pragma once

#include <thud/snapshot.hpp>

#include "codec/shape_codec.hpp"

namespace thud::detail {

void write_snapshot(Writer& out, const Snapshot& snapshot);
/// Throws `bytes::Invalid` or `Error` for anything that no world could have written. The
/// simulator's memory is checked later, by the simulator.
[[nodiscard]] Snapshot read_snapshot(Reader& in);

/// Throws in the same way.
void check_snapshot(const SnapshotData& data);

}  // namespace thud::detail
