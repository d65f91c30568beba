#pragma once

#include <cstdint>

namespace thud::detail {

/// Of snapshot and recording files. Each field, joint kind and edit says which version brought it.
using FormatVersion = std::uint32_t;

/// What this release writes. It is raised once for a release, not for each change.
inline constexpr FormatVersion current_format = 2;

}  // namespace thud::detail
