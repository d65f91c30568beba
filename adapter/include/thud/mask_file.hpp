#pragma once

#include <filesystem>

#include <thud/pixel_mask.hpp>

// Link thud::files to use this header.
namespace thud {

/// The mask of a PNG file of any kind; one with no transparency is wholly solid. `options.stride`
/// must be 0. Throws `Error`, naming the file, if it cannot be read, is damaged or is too large.
[[nodiscard]] PixelMask load_mask(const std::filesystem::path& png,
                                  const MaskOptions& options = {});

/// As `load_mask`, but a mask with no solid pixel is an error too. Its message gives the highest
/// threshold that would find one.
[[nodiscard]] PixelMask load_solid_mask(const std::filesystem::path& png,
                                        const MaskOptions& options = {});

}  // namespace thud
