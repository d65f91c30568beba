#pragma once

#include <deque>
#include <filesystem>
#include <string_view>
#include <vector>

#include <thud/geometry/vec2.hpp>

#include "element.hpp"

namespace thud::files::tiled {

/// The file that `written` names in the file of `origin`.
[[nodiscard]] std::filesystem::path path_from(const Origin& origin, std::string_view written);
/// The same for every spelling of one file's path.
[[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& path);

/// Kinds of file, besides the root tags of Tiled's. LDtk's stay as `parse_json` gives them.
inline constexpr std::string_view any_map = "map, world or project";
inline constexpr std::string_view ldtk_project = "LDtk project";
inline constexpr std::string_view ldtk_level = "LDtk level";

/// Opens the files of one map, in either format, within the limits.
class SourceFiles {
public:
    /// Keeps the path of each file in `paths`, which the origins point into.
    explicit SourceFiles(std::deque<std::filesystem::path>& paths) : paths_(&paths) {}

    /// Returns `read(root)`. `kind` is the root's name, and `from` is what names the file, if
    /// anything does. Opening the same file again inside `read` is refused as a cycle.
    template <class Read>
    auto with_file(const std::filesystem::path& path, std::string_view kind, const Origin* from,
                   const Read& read) {
        const Element root = open(path, kind, from);
        auto result = read(root);
        open_.pop_back();
        return result;
    }

private:
    [[nodiscard]] Element open(const std::filesystem::path& path, std::string_view kind,
                               const Origin* from);
    void check_not_open(const std::filesystem::path& identity, const Origin& from) const;

    std::deque<std::filesystem::path>* paths_;
    std::vector<std::filesystem::path> open_;
    Tally files_{limits::map_files, "files in a map"};
    Tally bytes_{limits::map_file_bytes, "bytes in a map's files"};
    Tally values_{limits::map_values, "tags and values in a map's files"};
};

}  // namespace thud::files::tiled
