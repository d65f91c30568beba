#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

namespace thud::files {

/// Writes the file whole, or throws `Error` and leaves any older one as it was.
void write_whole_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

}  // namespace thud::files
