#include "element.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <thud/detail/names.hpp>
#include <thud/detail/parse_real.hpp>
#include <thud/limits.hpp>

#include "../value.hpp"

namespace thud::files::tiled {

std::optional<double> to_number(std::string_view text) {
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) return std::nullopt;
    text = text.substr(first, text.find_last_not_of(spaces) - first + 1);
    if (text.starts_with('+')) text.remove_prefix(1);
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    if (hex) text.remove_prefix(2);

    // Most numbers in a map are whole, and this is several times quicker than a stream.
    std::uint64_t whole = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, whole, hex ? 16 : 10);
    if (error == std::errc{} && stop == end) return static_cast<double>(whole);
    return hex ? std::nullopt : detail::parse_real(text);
}

std::optional<std::int64_t> to_whole(std::string_view text, std::int64_t min, std::int64_t max) {
    const std::optional<double> value = to_number(text);
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(min) ||
        *value > static_cast<double>(max)) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*value);
}

std::optional<bool> to_flag(std::string_view text) {
    const std::string word = folded(text);
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
    return std::nullopt;
}

std::string whole_range(std::int64_t min, std::int64_t max) {
    return "a whole number from " + std::to_string(min) + " to " + std::to_string(max);
}

std::string shown(std::string_view text) {
    std::size_t length = 40;
    if (text.size() <= length) return "'" + std::string(text) + "'";
    while (length > 0 && (text[length] & 0xC0) == 0x80) --length;  // Inside a UTF-8 character.
    return "'" + std::string(text.substr(0, length)) + "...'";
}

const Attribute* Element::find(std::string_view key) const {
    const auto match = std::ranges::find(attributes, key, &Attribute::name);
    return match == attributes.end() ? nullptr : &*match;
}

const Element* Element::child(std::string_view key) const {
    const auto match = std::ranges::find(children, key, &Element::name);
    return match == children.end() ? nullptr : &*match;
}

void Element::require(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
        if (!has(key))
            origin.fail("this " + (name.empty() ? "object" : name) + " needs '" + std::string(key) +
                        "'");
    }
}

Origin Element::origin_of(std::string_view key) const {
    const Attribute* attribute = find(key);
    return attribute != nullptr ? Origin{origin.file, attribute->line} : origin;
}

std::string_view Element::string(std::string_view key) const {
    const Attribute* attribute = find(key);
    return attribute != nullptr ? attribute->value : std::string_view{};
}

std::string Element::label(std::string_view key, const std::string& fallback) const {
    const std::string_view value = string(key);
    origin_of(key).check_limit(value.size(), limits::map_name_bytes, "bytes in a name");
    return value.empty() ? fallback : std::string(value);
}

bool Element::flag(std::string_view key, bool fallback) const {
    if (!has(key)) return fallback;
    const std::optional<bool> value = to_flag(string(key));
    if (!value) expected(key, "true, false, 1 or 0");
    return *value;
}

double Element::number(std::string_view key, double fallback) const {
    if (!has(key)) return fallback;
    const std::optional<double> value = to_number(string(key));
    if (!value) expected(key, "a number such as 12.5");
    if (std::abs(*value) > limits::coordinate) {
        expected(key, "within " + std::to_string(std::lround(limits::coordinate)) + " of zero");
    }
    return *value;
}

Vec2 Element::vec2(std::string_view x, std::string_view y, Vec2 fallback) const {
    return {static_cast<float>(number(x, fallback.x)), static_cast<float>(number(y, fallback.y))};
}

Vec2 Element::size(std::string_view x, std::string_view y, Vec2 fallback) const {
    for (const std::string_view key : {x, y}) {
        if (number(key, 0) < 0) expected(key, "zero or more");
    }
    return vec2(x, y, fallback);
}

std::int64_t Element::whole(std::string_view key, std::int64_t min, std::int64_t max,
                            std::int64_t fallback) const {
    if (!has(key)) return fallback;
    const std::optional<std::int64_t> value = to_whole(string(key), min, max);
    if (!value) expected(key, whole_range(min, max));
    return *value;
}

std::size_t Element::choice(std::string_view key, const std::vector<std::string>& names) const {
    const std::string typed = folded(string(key));
    if (typed.empty()) return 0;
    const auto match = std::ranges::find(names, typed);
    if (match == names.end()) expected(key, "one of " + detail::joined(names));
    return static_cast<std::size_t>(match - names.begin());
}

void Element::expected(std::string_view key, const std::string& wanted) const {
    const std::string given = find(key)->is_null() ? "null" : shown(string(key));
    origin_of(key).fail(std::string(key) + " must be " + wanted + ", not " + given);
}

}  // namespace thud::files::tiled
