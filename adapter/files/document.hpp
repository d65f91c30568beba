#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <thud/config.hpp>

namespace thud::files {

/// One value of a TOML file. This plain copy keeps the parser's header out of the readers.
struct Node {
    enum class Kind : std::uint8_t { table, array, text, integer, real, flag, date };

    Kind kind = Kind::table;
    /// An item of an array has the array's key.
    std::string key{};
    std::size_t line = 1;
    /// For a flag, 0 or 1.
    double number = 0;
    std::string text{};
    /// In the order of the file.
    std::vector<Node> children{};
};

class MaskCache;

struct Document {
    std::filesystem::path path;
    Node root;
    /// Set once `[world]` has been read, for the shapes that have a top row.
    YAxis y_axis = YAxis::down;
    /// Those that its readers have looked up so far.
    mutable std::set<std::filesystem::path> named_files{};
    /// Made on first use.
    mutable std::shared_ptr<MaskCache> masks{};
};

/// Throws `Error` if the file cannot be read, is not TOML or is beyond the limits.
[[nodiscard]] Document read_document(const std::filesystem::path& path);

/// `FILE:LINE`, which every message about a file starts with.
[[nodiscard]] std::string origin_of(const std::filesystem::path& path, std::size_t line);

}  // namespace thud::files
