#pragma once

#include <string>

#include <thud/comparison.hpp>

// The text that `thud compare` prints.
namespace thud::command {

/// The verdict, a table and the findings, for people.
[[nodiscard]] std::string comparison_table(const Comparison& comparison);

/// It holds no timing, so equal comparisons print equal bytes.
[[nodiscard]] std::string comparison_json(const Comparison& comparison);

}  // namespace thud::command
