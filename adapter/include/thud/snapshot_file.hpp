#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include <thud/recording.hpp>
#include <thud/snapshot.hpp>

// Snapshots and recordings as files, which every later version of Thud reads. User data that is a
// pointer is left out. Link thud::files to use this header.
namespace thud {

/// Each writes the file whole, or throws `Error` and leaves any older one as it was.
void save_snapshot(const Snapshot& snapshot, const std::filesystem::path& path);
void save_recording(const Recording& recording, const std::filesystem::path& path);

/// Each throws `Error`, naming the file and the cause, if it cannot be read, is cut short or
/// corrupt, or is from a newer Thud.
[[nodiscard]] Snapshot load_snapshot(const std::filesystem::path& path);
[[nodiscard]] Recording load_recording(const std::filesystem::path& path);

/// Whether the file starts as a recording does.
[[nodiscard]] bool is_recording_file(const std::filesystem::path& path);

/// The same bytes as in a file, for a save game of your own or for the network. They throw
/// `Error` for what is beyond `limits`.
[[nodiscard]] std::vector<std::byte> to_bytes(const Snapshot& snapshot);
[[nodiscard]] std::vector<std::byte> to_bytes(const Recording& recording);
/// These keep no pointer to the bytes, and refuse what `load_snapshot` and `load_recording` would.
[[nodiscard]] Snapshot snapshot_from_bytes(std::span<const std::byte> bytes);
[[nodiscard]] Recording recording_from_bytes(std::span<const std::byte> bytes);

}  // namespace thud
