#pragma once

#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <vector>

// The entry points that libFuzzer and the quick suite share.
namespace thud::test {

struct FuzzTarget {
    std::string name;
    /// Returns whether the input was accepted. Anything that it throws is a fault.
    bool (*run)(std::string_view input);
    /// Valid inputs to start from.
    std::vector<std::string> (*seeds)();
    /// One small change of the kind that gets past the format's syntax.
    void (*mutate)(std::string& input, std::mt19937& random);
};

[[nodiscard]] FuzzTarget scene_target();
[[nodiscard]] FuzzTarget map_target();
[[nodiscard]] FuzzTarget ldtk_target();
/// Recordings too.
[[nodiscard]] FuzzTarget snapshot_target();
[[nodiscard]] FuzzTarget polygon_target();

void mutate_text(std::string& input, std::mt19937& random);
void mutate_bytes(std::string& input, std::mt19937& random);

/// The contents of a file, or of a folder's files by name. The path is from the project's top.
[[nodiscard]] std::string project_file(const std::filesystem::path& path);
[[nodiscard]] std::vector<std::string> project_files(const std::filesystem::path& folder);

}  // namespace thud::test
