#pragma once

#include <filesystem>

#include "tiled/element.hpp"

// Files of other tools that people try to open. Each function throws an `Error` that names the
// format if it knows it, and otherwise returns.
namespace thud::files {

/// Goes by its first bytes, and then by its extension. It must be an ordinary file.
void refuse_known_file(const std::filesystem::path& path);
/// `root` is as it was parsed, from XML or JSON.
void refuse_known_contents(const tiled::Element& root);

}  // namespace thud::files
