// A `.world` file, which says where several maps stand.

#include <algorithm>
#include <set>
#include <system_error>

// Under ASan, GCC 12 warns falsely inside <regex>: its bug 105562.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <regex>
#pragma GCC diagnostic pop
#else
#include <regex>
#endif

#include "../text_file.hpp"
#include "reader.hpp"
#include "unique_names.hpp"

namespace thud::files::tiled {
namespace {

struct PlacedMap {
    std::filesystem::path path;
    Vec2 position;
    Origin origin;
};

/// The library writes out each `{n}`, and recurses over the result.
void check_pattern_size(const std::string& pattern, const Origin& origin) {
    static const std::regex braces(R"(\{(?:\d*,)?(\d+),?\})");
    auto size = static_cast<double>(pattern.size());
    for (std::sregex_iterator at(pattern.begin(), pattern.end(), braces), end; at != end; ++at) {
        size *= std::max(to_number(at->str(1)).value_or(limits::map_pattern_size), 1.0);
    }
    origin.check_limit(static_cast<std::size_t>(std::min(size, 1e9)), limits::map_pattern_size,
                       "characters in a pattern, with its repeats written out");
}

std::regex regex_of(const Element& pattern) {
    pattern.require({"regexp"});
    const std::string text = pattern.label("regexp");
    check_pattern_size(text, pattern.origin_of("regexp"));
    try {
        std::regex regex(text);
        if (regex.mark_count() == 2) return regex;
    } catch (const std::regex_error&) {
        pattern.expected("regexp", "a regular expression");
    }
    pattern.expected("regexp", "a regular expression with two groups, for x and y");
}

std::set<std::filesystem::path> files_beside(const Origin& origin) {
    const std::filesystem::path folder = origin.file->parent_path();
    std::set<std::filesystem::path> names;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder / ".", error)) {
        if (entry.is_regular_file(error)) names.insert(entry.path().filename());
    }
    return names;
}

void add_matches(const Element& pattern, std::vector<PlacedMap>& maps) {
    const std::regex regex = regex_of(pattern);
    const Vec2 step = pattern.vec2("multiplierX", "multiplierY", {1, 1});
    const Vec2 offset = pattern.vec2("offsetX", "offsetY");
    for (const std::filesystem::path& file : files_beside(pattern.origin)) {
        const std::string name = to_utf8(file);
        std::smatch match;
        if (!std::regex_search(name, match, regex)) continue;
        // As in Tiled, a group that is not a number counts as zero.
        const auto group = [&](std::size_t i) {
            return static_cast<float>(
                to_whole(match.str(i), -1'000'000'000, 1'000'000'000).value_or(0));
        };
        pattern.origin.check_limit(maps.size() + 1, limits::map_files, "files in a map");
        maps.push_back({pattern.origin.file->parent_path() / file,
                        offset + multiply_each({group(1), group(2)}, step), pattern.origin});
    }
}

std::vector<PlacedMap> maps_of(const Element& world) {
    std::vector<PlacedMap> maps;
    for (const Element& child : world.children) {
        if (child.name == "pattern") add_matches(child, maps);
        if (child.name != "map") continue;
        child.require({"fileName"});
        const Origin origin = child.origin_of("fileName");
        maps.push_back({path_from(origin, child.string("fileName")), child.vec2("x", "y"), origin});
    }
    return maps;
}

}  // namespace

void Reader::read_world(const Element& root) {
    map_.traits = read_traits(root, root.label("class"));
    const std::vector<PlacedMap> maps = maps_of(root);
    if (maps.empty()) map_.warnings.add("no maps", root.origin.text() + ": this world has no maps");

    std::vector<std::vector<std::string>> names;
    // Maps in different folders may have one name.
    UniqueNames unique;
    names.reserve(maps.size());
    for (const PlacedMap& each : maps) {
        names.push_back({unique.from(to_utf8(each.path.stem())), to_utf8(each.path.filename())});
    }
    const std::vector<bool> chosen = assembly_.choose_levels(names, root.origin);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (!chosen[i]) continue;
        const PlacedMap& each = maps[i];
        const Bounds bounds =
            files_.with_file(each.path, "map", &each.origin, [&](const Element& map) {
                return read_contents(
                    map, assembly_.add_level(names[i].front(), read_traits(map, map.label("class")),
                                             {each.position, each.position}, each.origin));
            });
        map_.levels.back().bounds = bounds;
    }
}

}  // namespace thud::files::tiled
