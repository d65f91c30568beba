#include "document.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>
#include <unordered_map>

#include <toml++/toml.h>

#include <thud/error.hpp>
#include <thud/limits.hpp>

#include "text_file.hpp"
#include "toml_sections.hpp"
#include "windows_paths.hpp"

namespace thud::files {
namespace {

Node copy_of(const toml::node& source, std::string_view key, std::size_t lines_before) {
    Node node{.key = std::string(key),
              .line = lines_before + std::max(source.source().begin.line, 1U)};
    if (const auto* table = source.as_table()) {
        node.children.reserve(table->size());
        for (const auto& [name, child] : *table) {
            node.children.push_back(copy_of(child, name, lines_before));
        }
        std::stable_sort(node.children.begin(), node.children.end(),
                         [](const Node& a, const Node& b) { return a.line < b.line; });
    } else if (const auto* array = source.as_array()) {
        node.kind = Node::Kind::array;
        node.children.reserve(array->size());
        // No key that we know is longer, and each item gets a copy.
        const std::string_view shown = key.substr(0, 20);
        for (const toml::node& child : *array) {
            node.children.push_back(copy_of(child, shown, lines_before));
        }
    } else if (const auto* text = source.as_string()) {
        node.kind = Node::Kind::text;
        node.text = text->get();
    } else if (const auto* integer = source.as_integer()) {
        node.kind = Node::Kind::integer;
        node.number = static_cast<double>(integer->get());
    } else if (const auto* real = source.as_floating_point()) {
        node.kind = Node::Kind::real;
        node.number = real->get();
    } else if (const auto* flag = source.as_boolean()) {
        node.kind = Node::Kind::flag;
        node.number = flag->get() ? 1 : 0;
    } else {
        node.kind = Node::Kind::date;
    }
    return node;
}

bool says(std::string_view problem, std::string_view words) {
    return problem.find(words) != std::string_view::npos;
}

bool is_bad_escape(std::string_view problem) {
    return says(problem, "escape sequence") || says(problem, "unicode scalar");
}

struct Advice {
    /// Words of the parser's message.
    std::string_view sign;
    std::string_view cure;
};

constexpr std::string_view how_values_look =
    "text goes in \"straight quotes\", and numbers look like 0.5";
constexpr std::string_view how_flags_look =
    "write true and false in lower case, and text in quotes";

// For the syntax errors whose cause the parser's words leave unclear. The first that fits is used.
constexpr auto advice = std::to_array<Advice>({
    {"utf-8", "save the file as UTF-8"},
    {"\\u00A0", "that is a no-break space, so type a plain one over it"},
    {"expected space or tab", "that character is invisible, so delete it"},
    {"'`'", "remove the ``` lines that were copied with the text"},
    {"'}', saw '\\n'", "keep { ... } on one line, or use a table such as [body.shape]"},
    {"'true', saw 'T", how_flags_look},
    {"'false', saw 'F", how_flags_look},
    {"value type", how_values_look},
    {"whitespace, saw ','", how_values_look},
    {"parsing boolean", how_values_look},
    {"parsing decimal integer", how_values_look},
    {"parsing floating-point", how_values_look},
});

std::string advice_for(std::string_view problem) {
    if (is_bad_escape(problem)) return "; put text that has a backslash in 'single quotes'";
    for (const Advice& each : advice) {
        if (says(problem, each.sign)) return "; " + std::string(each.cure);
    }
    return {};
}

toml::table parse(const TomlSection& section, const std::filesystem::path& path) {
    try {
        return toml::parse(section.text);
    } catch (const toml::parse_error& error) {
        // "art\ship.png" is not TOML, but can mean only one thing.
        if (!is_bad_escape(error.description())) throw;
        const std::string escaped = with_paths_escaped(section.text);
        // Its strings may now end elsewhere.
        static_cast<void>(checked_sections({escaped, section.lines_before}, path));
        return toml::parse(escaped);
    }
}

Node read_section(const TomlSection& section, const std::filesystem::path& path) {
    try {
        return copy_of(parse(section, path), "", section.lines_before);
    } catch (const toml::parse_error& error) {
        throw Error(origin_of(path, section.lines_before + error.source().begin.line) + ": " +
                    std::string(error.description()) + advice_for(error.description()));
    }
}

}  // namespace

std::string origin_of(const std::filesystem::path& path, std::size_t line) {
    return to_utf8(path) + ":" + std::to_string(line);
}

Document read_document(const std::filesystem::path& path) {
    const std::string text = read_text(path, limits::scene_bytes);
    Document document{path, {}};
    std::vector<Node>& entries = document.root.children;
    std::unordered_map<std::string, std::size_t> index_by_key;
    for (const TomlSection& section : checked_sections({text}, path)) {
        Node table = read_section(section, path);
        for (Node& entry : table.children) {
            const auto [index, fresh] = index_by_key.emplace(entry.key, entries.size());
            if (fresh) {
                entries.push_back(std::move(entry));
                continue;
            }
            Node& first = entries[index->second];
            if (first.kind != Node::Kind::array || entry.kind != Node::Kind::array) {
                throw Error(origin_of(path, entry.line) + ": cannot redefine '" + entry.key + "'");
            }
            std::ranges::move(entry.children, std::back_inserter(first.children));
        }
    }
    return document;
}

}  // namespace thud::files
