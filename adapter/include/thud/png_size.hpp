#pragma once

#include <filesystem>

#include <thud/geometry/vec2.hpp>

// Link thud::files to use this header.
namespace thud {

/// The width and height that a PNG's header claims, to check before decoding it. Zero if the path
/// is not an ordinary file that starts as a PNG does.
[[nodiscard]] Vec2 png_size(const std::filesystem::path& path);

}  // namespace thud
