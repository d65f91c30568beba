#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>

#include <thud/backend/backend.hpp>
#include <thud/config.hpp>
#include <thud/error.hpp>

// Link thud::files to use this header.
namespace thud {

/// The `[world]` table of a TOML file, with the backend replaced by the environment variable
/// `THUD_BACKEND` if that is set and not blank.
///
/// The file may name and tune the backends that Thud ships, built in or not, and `own_backends`.
/// Throws `Error`, naming the file, the line and the cause, if it cannot be read or holds an
/// unknown key or a bad value.
[[nodiscard]] Config load_config(const std::filesystem::path& path,
                                 std::span<const BackendSchema> own_backends = {});

/// A config that may come from several files, and remembers which said what.
struct LayeredConfig {
    Config config{};
    /// By key of `[world]`: `FILE:LINE` or `THUD_BACKEND`. A key left at its default has no entry.
    std::map<std::string, std::string, std::less<>> origins{};
};

/// As `load_config`, but each key that the file leaves out, tuning included, keeps its value from
/// `base`.
[[nodiscard]] LayeredConfig layer_config(LayeredConfig base, const std::filesystem::path& path,
                                         std::span<const BackendSchema> own_backends = {});

}  // namespace thud
