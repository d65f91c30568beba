#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace thud::files {

/// Paths in messages and in files are UTF-8, whatever the system's own encoding.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);

/// Throws `Error` if the file cannot be read, or has more than `most_bytes`.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& path, std::size_t most_bytes);

/// The file's text in UTF-8, from that or UTF-16, with no byte-order mark and with Unix line ends.
/// Throws as `read_bytes` does.
[[nodiscard]] std::string read_text(const std::filesystem::path& path, std::size_t most_bytes);

/// What follows the spaces at the start of `text`, and any comments in the style of C or of TOML.
[[nodiscard]] std::string_view after_comments(std::string_view text);

}  // namespace thud::files
