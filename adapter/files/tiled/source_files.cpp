#include "source_files.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <system_error>
#include <utility>

#include <thud/detail/names.hpp>

#include "../other_formats.hpp"
#include "../text_file.hpp"
#include "../windows_paths.hpp"
#include "formats.hpp"
#include "json_as_tmx.hpp"

namespace thud::files::tiled {
namespace {

namespace fs = std::filesystem;

/// Why the file must not be opened, or nothing. A device or a pipe could block or never end, and
/// so could the system's files that claim to be empty.
std::string obstacle_to(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) return error.message();
    if (fs::is_directory(status)) return "it is a folder";
    if (!fs::is_regular_file(status)) return "it is a device or a pipe, not an ordinary file";
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return error.message();
    return size == 0 ? "it is empty" : "";
}

/// Of the UTF-8 character that `text` starts with; 0 if it starts with none.
std::size_t character_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) return 1;
    if (length == 1 || length > std::min<std::size_t>(4, text.size())) return 0;
    char32_t code = lead & 0x7FU >> length;
    for (const char c : text.substr(1, length - 1)) {
        if ((c & 0xC0) != 0x80) return 0;
        code = code << 6U | (c & 0x3FU);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least.at(length - 2) && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool declares_latin1(std::string_view text) {
    if (!text.starts_with("<?xml")) return false;
    const std::string declaration = detail::lower_case(text.substr(0, text.find('>')));
    return declaration.find("iso-8859-1\"") != std::string::npos ||
           declaration.find("iso-8859-1'") != std::string::npos;
}

std::string from_latin1(std::string_view text) {
    std::string result;
    for (const unsigned char c : text) {
        if (c >= 0x80) result += static_cast<char>(0xC0 | c >> 6U);
        result += static_cast<char>(c >= 0x80 ? c & 0xBF : c);
    }
    return result;
}

/// pugixml does not check, and names go on into reports.
void check_utf8(std::string_view text, const fs::path& file) {
    for (Origin origin{&file}; !text.empty();) {
        const std::size_t length = character_length(text);
        if (length == 0) origin.fail("this is not UTF-8 text; save the file as UTF-8");
        if (text[0] == '\n') ++origin.line;
        text.remove_prefix(length);
    }
}

/// '<' for XML, '{' for a JSON object, or '[' for the array that may stand for a project.
char opening_of(std::string_view text, const fs::path& file, std::string_view kind) {
    const std::size_t first = text.find_first_not_of(spaces);
    if (first != std::string_view::npos && text[first] == '<') return '<';
    const std::string_view start = after_comments(text);
    if (start.starts_with('{') || (start.starts_with('[') && kind == "project")) return start[0];
    refuse_known_file(file);
    if (start.empty()) Origin{&file}.fail("this file is empty, but for spaces and comments");
    if (start.starts_with('[') && start.find("\"type\"") != std::string_view::npos) {
        Origin{&file}.fail(
            "this is a JSON array, not a map; if it holds the types that Tiled exports, name it in "
            "project (--project)");
    }
    Origin{&file}.fail(
        "this is not one of Tiled's files or of LDtk's, which start with '<' or '{'");
}

constexpr const char* old_object_types =
    "this file holds the object types of Tiled 1.8 or earlier; import them into a project in "
    "Tiled, and give its .tiled-project file";

/// Tiled's Export Types writes the `propertyTypes` of a project alone.
Element project_around(Element types) {
    for (const Element& type : types.children) {
        if (type.child("properties") != nullptr) type.origin.fail(old_object_types);
        type.require({"name", "type"});
    }
    Element project{.origin = types.origin};
    types.name = "propertyTypes";
    project.children.push_back(std::move(types));
    return project;
}

bool is_ldtk_project(const Element& root) {
    if (root.has("tilewidth")) return false;
    return root.child("defs") != nullptr || root.has("jsonVersion") ||
           (root.child("levels") != nullptr && root.origin.file->extension() == ".ldtk");
}

Element parse(const fs::path& file, std::string_view kind, Tally& values) {
    std::string text = read_text(file, limits::map_file_bytes);
    if (declares_latin1(text)) text = from_latin1(text);
    const char first = opening_of(text, file, kind);
    check_utf8(text, file);
    Element root =
        first == '<' ? parse_xml(std::move(text), file, values) : parse_json(text, file, values);
    if (root.is_array) root = project_around(std::move(root));
    if (kind == ldtk_level && root.child("layerInstances") != nullptr) {
        root.name = ldtk_level;
        return root;
    }
    if (kind == any_map) refuse_known_contents(root);
    if (first == '<') return root;
    if (!is_ldtk_project(root)) return json_as_tmx(std::move(root));
    root.name = ldtk_project;
    return root;
}

void check_kind(const Element& root, std::string_view kind) {
    const std::string& found = root.name;
    if (found == kind) return;
    if (kind == any_map) {
        if (found == "map" || found == "world" || found == ldtk_project) return;
        refuse_known_file(*root.origin.file);
    }
    const std::string wanted = kind == any_map      ? "a Tiled map or world, or an LDtk project"
                               : kind == ldtk_level ? "an LDtk level with 'layerInstances'"
                                                    : "a Tiled " + std::string(kind);
    if (found == "objecttypes" && kind == "project") root.origin.fail(old_object_types);
    if (found == ldtk_project) root.origin.fail("expected " + wanted + ", not an LDtk project");
    const bool known =
        found == "map" || found == "tileset" || found == "template" || found == "world";
    root.origin.fail("expected " + wanted + ", but this file holds " +
                     (known ? "a " + found : "something else"));
}

}  // namespace

fs::path path_from(const Origin& origin, std::string_view written) {
    return origin.file->parent_path() / path_from_utf8(with_forward_slashes(written));
}

fs::path identity_of(const fs::path& path) {
    std::error_code error;
    fs::path identity = fs::canonical(path, error);
    return error ? path : identity;
}

void SourceFiles::check_not_open(const fs::path& identity, const Origin& from) const {
    std::string cycle;
    for (auto file = std::ranges::find(open_, identity); file != open_.end(); ++file) {
        cycle += to_utf8(file->filename()) + " -> ";
    }
    if (!cycle.empty()) {
        from.fail("these files refer to each other in a cycle: " + cycle +
                  to_utf8(identity.filename()));
    }
    from.check_limit(open_.size() + 1, limits::map_reference_depth,
                     "files that each name the next");
}

Element SourceFiles::open(const fs::path& path, std::string_view kind, const Origin* from) {
    const fs::path& file = paths_->emplace_back(path);
    const Origin blamed = from != nullptr ? *from : Origin{&file};
    if (const std::string obstacle = obstacle_to(file); !obstacle.empty()) {
        if (from == nullptr) throw Error(to_utf8(file) + ": cannot read the file: " + obstacle);
        from->fail("cannot read the " + std::string(kind) + " '" + to_utf8(file) +
                   "': " + obstacle);
    }
    fs::path identity = identity_of(file);
    check_not_open(identity, blamed);
    std::error_code ignored;
    files_.add(1, blamed);
    const auto size =
        std::min<std::uintmax_t>(fs::file_size(file, ignored), limits::map_file_bytes + 1);
    bytes_.add(static_cast<std::size_t>(size), blamed);

    Element root = parse(file, kind, values_);
    check_kind(root, kind);
    open_.push_back(std::move(identity));
    return root;
}

}  // namespace thud::files::tiled
