#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace thud::test {

/// One line for each reason why the input is not proven free of roots.
using Findings = std::vector<std::string>;

/// Disassembles a library. One that cannot be read is a finding.
[[nodiscard]] Findings scan_library(const std::string& path);

/// Checks the instructions and symbols that objdump printed. Having no instructions is a finding.
[[nodiscard]] Findings scan_listing(std::string_view listing);

/// Checks C++ source, apart from its comments. This covers inline functions and templates that
/// only a user's program instantiates.
[[nodiscard]] Findings scan_source(std::string_view source);

}  // namespace thud::test
