#pragma once

#include <span>
#include <string>
#include <string_view>

// Helpers for matching what people type, and for the messages when nothing matches.
namespace thud::detail {

/// Folds ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);

/// "a, b, c".
[[nodiscard]] std::string joined(std::span<const std::string> names);

/// "did you mean 'NAME'?" for the known name that is the fewest edits from `typed`.
/// `known` must not be empty.
[[nodiscard]] std::string suggestion(std::string_view typed, std::span<const std::string> known);

}  // namespace thud::detail
