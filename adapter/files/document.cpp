#include "document.hpp"

#include <algorithm>
#include <string_view>

#include <toml++/toml.h>

#include <thud/error.hpp>

#include "text_file.hpp"

namespace thud::files {
namespace {

Node copy_of(const toml::node& source, std::string_view key) {
    Node node{.key = std::string(key), .line = std::max(source.source().begin.line, 1U)};
    if (const auto* table = source.as_table()) {
        for (const auto& [name, child] : *table) node.children.push_back(copy_of(child, name));
        std::stable_sort(node.children.begin(), node.children.end(),
                         [](const Node& a, const Node& b) { return a.line < b.line; });
    } else if (const auto* array = source.as_array()) {
        node.kind = Node::Kind::array;
        for (const toml::node& child : *array) node.children.push_back(copy_of(child, key));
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

/// The cure for the syntax errors whose cause the parser's words leave unclear.
std::string advice_for(std::string_view problem) {
    const auto says = [&](std::string_view words) {
        return problem.find(words) != std::string_view::npos;
    };
    if (says("escape sequence") || says("unicode scalar")) {
        return "; write a path with forward slashes, or in 'single quotes'";
    }
    if (says("utf-8")) return "; save the file as UTF-8";
    if (says("value type") || says("parsing boolean") || says("parsing floating-point")) {
        return "; text goes in \"straight quotes\", and numbers look like 0.5";
    }
    return {};
}

}  // namespace

std::string origin_of(const std::filesystem::path& path, std::size_t line) {
    return to_utf8(path) + ":" + std::to_string(line);
}

Document read_document(const std::filesystem::path& path) {
    const std::string text = read_text(path);
    try {
        return {path, copy_of(toml::parse(text), "")};
    } catch (const toml::parse_error& error) {
        throw Error(origin_of(path, error.source().begin.line) + ": " +
                    std::string(error.description()) + advice_for(error.description()));
    }
}

}  // namespace thud::files
