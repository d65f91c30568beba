// A `.world` file, which says where several maps stand.

#include <algorithm>
#include <set>
#include <system_error>
#include <tuple>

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
#include "../value.hpp"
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

/// Tiled's patterns are in Perl's syntax. This rewrites its named groups and its anchors.
std::string as_ecmascript(std::string_view perl) {
    static const std::regex token(R"((\(\?(?:P?<\w+>|'\w+'))|\[(?:\\.|[^\]\\])*\]|\\.)");
    std::string text;
    const char* rest = perl.data();
    const char* const end = rest + perl.size();
    for (std::cmatch match; std::regex_search(rest, end, match, token); rest = match[0].second) {
        text += match.prefix();
        if (match[1].matched) {
            text += '(';
        } else if (match[0] == "\\A") {
            text += '^';
        } else {
            text += match[0] == "\\z" || match[0] == "\\Z" ? "$" : match.str();
        }
    }
    return text.append(rest, end);
}

std::regex regex_of(const Element& pattern) {
    pattern.require({"regexp"});
    const std::string text = pattern.label("regexp");
    check_pattern_size(text, pattern.origin_of("regexp"));
    constexpr std::string_view any_case = "(?i)";
    const bool folds = text.starts_with(any_case);
    try {
        std::regex regex(
            as_ecmascript(std::string_view{text}.substr(folds ? any_case.size() : 0)),
            folds ? std::regex::ECMAScript | std::regex::icase : std::regex::ECMAScript);
        if (regex.mark_count() == 2) return regex;
    } catch (const std::regex_error&) {
        pattern.expected("regexp", "a regular expression that ECMAScript 3 could read");
    }
    pattern.expected("regexp", "a regular expression with two groups, for x and y");
}

std::set<std::filesystem::path> files_beside(const Origin& origin) {
    const std::filesystem::path folder = origin.file->parent_path();
    std::set<std::filesystem::path> names;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder / ".", error)) {
        const std::filesystem::path name = entry.path().filename();
        // Tiled passes over hidden files too.
        if (entry.is_regular_file(error) && !to_utf8(name).starts_with('.')) names.insert(name);
    }
    return names;
}

std::vector<PlacedMap> matches_of(const Element& pattern) {
    std::vector<PlacedMap> maps;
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
    return maps;
}

/// What tells a map from the backups and exports of it that a pattern matches too.
class Likeness {
public:
    explicit Likeness(const PlacedMap& map)
        : position_(map.position),
          name_(to_utf8(map.path.filename())),
          stem_(to_utf8(map.path.stem())) {
        const std::string extension = folded(name_.substr(stem_.size()));
        rank_ = {extension != ".tmx", extension != ".tmj", extension != ".json", name_.size()};
    }

    /// A copy is on the same spot, and its name holds the original's stem. Its extension is less
    /// like a map's, or else its name is longer.
    [[nodiscard]] bool is_copy_of(const Likeness& original) const {
        return position_ == original.position_ && original.rank_ < rank_ &&
               name_.find(original.stem_) != std::string::npos;
    }

private:
    Vec2 position_;
    std::string name_;
    std::string stem_;
    std::tuple<bool, bool, bool, std::size_t> rank_;
};

std::string quoted_name(const PlacedMap& map) {
    return "'" + to_utf8(map.path.filename()) + "'";
}

/// The maps of a world, in the order of its file, with no repeats.
class MapList {
public:
    MapList(const Element& world, Warnings& warnings) : warnings_(warnings) {
        for (const Element& child : world.children) {
            if (child.name == "map") placed_.insert(identity_of(listed_map(child).path));
        }
        for (const Element& child : world.children) {
            if (child.name == "map") add_listed(listed_map(child));
            if (child.name == "pattern") add_matches(child);
        }
    }

    std::vector<PlacedMap> maps;

private:
    static PlacedMap listed_map(const Element& entry) {
        entry.require({"fileName"});
        const Origin origin = entry.origin_of("fileName");
        return {path_from(origin, entry.string("fileName")), entry.vec2("x", "y"), origin};
    }

    void warn_of_repeat(const PlacedMap& map) {
        warnings_.add("repeated map", map.origin.text() + ": the world already has the map " +
                                          quoted_name(map) + ", so it is not added again");
    }

    // A map that is listed for two places stands at both.
    void add_listed(const PlacedMap& map) {
        if (!listed_.emplace(identity_of(map.path), map.position.x, map.position.y).second)
            return warn_of_repeat(map);
        maps.push_back(map);
    }

    // As in Tiled, a map's place comes from the list, or else from the first pattern that fits.
    void add_matches(const Element& pattern) {
        const std::vector<PlacedMap> matches = matches_of(pattern);
        if (matches.empty()) {
            const std::string regexp = shown(pattern.string("regexp"));
            warnings_.add("pattern " + regexp, pattern.origin_of("regexp").text() +
                                                   ": the pattern " + regexp +
                                                   " matches no file in the world's folder");
        }
        const std::vector<Likeness> all(matches.begin(), matches.end());
        for (const PlacedMap& match : matches) {
            const Likeness own(match);
            const auto original = std::ranges::find_if(
                all, [&](const Likeness& other) { return own.is_copy_of(other); });
            if (original != all.end()) {
                warnings_.add("copy of a map", match.origin.text() + ": the pattern puts " +
                                                   quoted_name(match) + " on top of " +
                                                   quoted_name(matches[original - all.begin()]) +
                                                   ", so it is left out as a copy");
            } else if (!placed_.insert(identity_of(match.path)).second) {
                warn_of_repeat(match);
            } else {
                pattern.origin.check_limit(maps.size() + 1, limits::map_files, "files in a map");
                maps.push_back(match);
            }
        }
    }

    Warnings& warnings_;
    std::set<std::filesystem::path> placed_;
    std::set<std::tuple<std::filesystem::path, float, float>> listed_;
};

}  // namespace

void Reader::read_world(const Element& root) {
    map_.traits = read_traits(root, root.label("class"));
    const std::vector<PlacedMap> maps = MapList(root, map_.warnings).maps;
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
