#pragma once

#include <cmath>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "support/decimal.hpp"

// JSON that is safe inside a <script> element. It is written here, and not by a JSON library, so
// that a game's tests can link thud::compare with nothing more installed.
namespace thud::detail::json {

inline constexpr const char* null = "null";

/// With no `<` in it, no name can end the element or open a comment.
[[nodiscard]] inline std::string text(std::string_view value) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char c : value) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < ' ' || c == '"' || c == '\\' || c == '<') {
            quoted += {'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]};
        } else {
            quoted += c;
        }
    }
    return quoted + '"';
}

[[nodiscard]] inline std::string number(double value, int digits = 7) {
    return std::isfinite(value) ? decimal(value, digits) : null;
}

[[nodiscard]] inline std::string truth(bool value) {
    return value ? "true" : "false";
}

template <class Range, class ToJson>
[[nodiscard]] std::string array(Range&& items, ToJson to_json) {
    std::string list = "[";
    for (const auto& item : items) list.append(list.size() > 1 ? "," : "").append(to_json(item));
    return list + ']';
}

/// The values are JSON already.
[[nodiscard]] inline std::string object(
    std::initializer_list<std::pair<std::string_view, std::string>> fields) {
    std::string list = "{";
    for (const auto& [key, value] : fields) {
        list.append(list.size() > 1 ? "," : "").append(text(key)).append(":").append(value);
    }
    return list + '}';
}

}  // namespace thud::detail::json
