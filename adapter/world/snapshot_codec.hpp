#pragma once

#include <thud/snapshot.hpp>

#include "codec/shape_codec.hpp"

namespace thud::detail {

/// Raise it, once for a release, when `SnapshotCache` changes. Older files then open without
/// theirs.
inline constexpr std::uint32_t cache_version = 1;

void write_snapshot(Writer& out, const Snapshot& snapshot);

/// Throws `bytes::Invalid` or `Error` for anything that no world could have written. The solver's
/// cache is checked later, by the simulator.
[[nodiscard]] Snapshot read_snapshot(Reader& in);
/// Throws in the same way.
void check_snapshot(const SnapshotData& data);

/// The first half of `read_snapshot`, for a file of that version.
[[nodiscard]] SnapshotData read_version_1(Reader& in);

}  // namespace thud::detail
