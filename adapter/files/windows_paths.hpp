#pragma once

#include <string>
#include <string_view>

// People paste Windows paths between double quotes, where TOML takes a backslash for an escape.
namespace thud::files {

/// `toml` with each backslash doubled that is in the value of an `image`, `file` or `project` key
/// and starts no valid escape. Lines keep their numbers.
[[nodiscard]] std::string with_paths_escaped(std::string_view toml);

/// Turns Windows separators round, also those that TOML took for an escape, as in "art\tile.png".
[[nodiscard]] std::string with_forward_slashes(std::string_view path);

}  // namespace thud::files
