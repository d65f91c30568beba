#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <thud/recording.hpp>

#include "model/format_version.hpp"

namespace thud::detail {

struct RecordingData {
    /// A snapshot, and then entries.
    std::vector<std::byte> bytes{};
    Config config{};
    std::uint64_t steps = 0;
    /// That of `bytes`, which stay as their file had them.
    FormatVersion version = current_format;
};

/// Throws `bytes::Invalid` or `Error` unless `bytes` can be played to their end.
[[nodiscard]] Recording checked_recording(std::span<const std::byte> bytes, FormatVersion version);

}  // namespace thud::detail
