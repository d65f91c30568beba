#include "value.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <system_error>

#include <thud/detail/names.hpp>

#include "text_file.hpp"
#include "windows_paths.hpp"

#include "support/decimal.hpp"

namespace thud::files {
namespace {

using Kind = Node::Kind;

bool is_number(const Node& node) {
    return node.kind == Kind::integer || node.kind == Kind::real;
}

bool is_pair(const Node& node) {
    return node.kind == Kind::array && node.children.size() == 2 &&
           std::all_of(node.children.begin(), node.children.end(), is_number);
}

// Fifteen digits show a double as it was typed.
std::string shortest(double number) {
    return detail::decimal(number, 15);
}

std::string outline_of(const Node& node) {
    switch (node.kind) {
        case Kind::table:
            return "a table";
        case Kind::array:
            return "[...]";
        case Kind::text:
            return '"' + node.text + '"';
        case Kind::flag:
            return node.number != 0 ? "true" : "false";
        case Kind::date:
            return "a date or time";
        case Kind::integer:
        case Kind::real:
            break;
    }
    return shortest(node.number);
}

std::string description_of(const Node& node) {
    constexpr std::size_t most_shown = 4;
    if (node.kind != Kind::array) return outline_of(node);
    if (node.children.size() > most_shown) return std::to_string(node.children.size()) + " items";
    Names items;
    for (const Node& child : node.children) items.push_back(outline_of(child));
    return "[" + detail::joined(items) + "]";
}

}  // namespace

std::string folded(std::string_view name) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = name.find_first_not_of(spaces);
    if (first == std::string_view::npos) return {};
    return detail::lower_case(name.substr(first, name.find_last_not_of(spaces) - first + 1));
}

std::string Value::origin() const {
    return origin_of(document_->path, node_->line);
}

bool Value::flag() const {
    if (!is(Kind::flag)) expected("true or false");
    return node_->number != 0;
}

double Value::number() const {
    if (!is_number(*node_)) expected("a number");
    if (!std::isfinite(node_->number)) expected("a finite number");
    if (std::abs(node_->number) > std::numeric_limits<float>::max()) expected("a smaller number");
    return node_->number;
}

std::int64_t Value::whole(std::int64_t min, std::int64_t max) const {
    const double value = node_->number;
    if (!is_number(*node_) || value != std::floor(value) || value < static_cast<double>(min) ||
        value > static_cast<double>(max)) {
        expected("a whole number from " + std::to_string(min) + " to " + std::to_string(max));
    }
    return static_cast<std::int64_t>(value);
}

Vec2 Value::vec2() const {
    if (!is_pair(*node_)) expected("two numbers, as in [10, 20]");
    const std::vector<Value> parts = children();
    return {parts[0].real(), parts[1].real()};
}

std::vector<Vec2> Value::points() const {
    const std::string form = "pairs of numbers, as in [[0, 0], [10, 20]]";
    if (!is(Kind::array)) expected(form);
    std::vector<Vec2> result;
    for (const Value& item : children()) {
        if (!is_pair(*item.node_)) item.expected(form);
        result.push_back(item.vec2());
    }
    return result;
}

const std::string& Value::text() const {
    if (!is(Kind::text)) expected("text in quotes");
    return node_->text;
}

std::string Value::spelled() const {
    return is(Kind::text) ? node_->text : description_of(*node_);
}

std::size_t Value::choice(std::span<const std::string> names) const {
    const std::string typed = folded(text());
    const auto match = std::find(names.begin(), names.end(), typed);
    if (match == names.end()) {
        fail("unknown " + (key() == "do" ? "action" : key()) + " '" + text() +
             "' (known: " + detail::joined(names) + "); " + detail::suggestion(typed, names));
    }
    return static_cast<std::size_t>(match - names.begin());
}

std::filesystem::path Value::existing_file() const {
    std::filesystem::path path =
        document_->path.parent_path() / path_from_utf8(with_forward_slashes(text()));
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) {
        fail(key() + ": there is no file '" + to_utf8(path) + "'");
    }
    document_->named_files.insert(path);
    return path;
}

std::vector<Value> Value::items() const {
    if (!is(Kind::array)) expected("an array");
    return children();
}

std::vector<Value> Value::tables() const {
    if (!is(Kind::array)) fail("start each " + key() + " with [[" + key() + "]]");
    return children();
}

std::vector<Value> Value::entries() const {
    if (!is(Kind::table)) expected("a table");
    return children();
}

std::optional<Value> Value::find(std::string_view key) const {
    if (!is(Kind::table)) expected("a table");
    for (const Node& child : node_->children) {
        if (child.key == key) return Value(*document_, child);
    }
    return std::nullopt;
}

Value Value::require(std::string_view key, std::string_view owner) const {
    const std::optional<Value> value = find(key);
    if (!value) fail(std::string(owner) + " needs the key '" + std::string(key) + "'");
    return *value;
}

void Value::allow_only(std::span<const std::string> keys, std::string_view owner) const {
    for (const Value& entry : entries()) {
        if (std::find(keys.begin(), keys.end(), entry.key()) != keys.end()) continue;
        entry.fail("unknown key '" + entry.key() + "' in " + std::string(owner) + "; " +
                   (keys.empty() ? "it has none" : detail::suggestion(folded(entry.key()), keys)));
    }
}

void Value::fail(const std::string& cause) const {
    throw Error(origin() + ": " + cause);
}

void Value::expected(const std::string& what) const {
    fail(key() + " must be " + what + ", not " + description_of(*node_));
}

std::vector<Value> Value::children() const {
    std::vector<Value> result;
    result.reserve(node_->children.size());
    for (const Node& child : node_->children) result.push_back({*document_, child});
    return result;
}

}  // namespace thud::files
