#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

namespace thud::files {

/// A part of a TOML file that means by itself what it means in the file.
struct TomlSection {
    std::string_view text;
    std::size_t lines_before = 0;
};

/// Looks over the text before the parser does, which would overflow its stack on a long dotted
/// key, and takes time in the square of the number of such keys. Cuts a large file before lines
/// such as `[[body]]`. Throws `Error`, with the line, for a file that is beyond the limits.
[[nodiscard]] std::vector<TomlSection> checked_sections(const TomlSection& whole,
                                                        const std::filesystem::path& path);

}  // namespace thud::files
