#include "windows_paths.hpp"

#include <algorithm>

namespace thud::files {
namespace {

std::string_view without_last_blanks(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool ends_with_path_key(std::string_view before) {
    before = without_last_blanks(before);
    if (!before.ends_with('=')) return false;
    before = without_last_blanks(before.substr(0, before.size() - 1));
    return before.ends_with("image") || before.ends_with("file") || before.ends_with("project");
}

/// `rest` follows a backslash.
bool starts_escape(std::string_view rest) {
    if (rest.starts_with('u') || rest.starts_with('U')) {
        const std::size_t digits = rest[0] == 'u' ? 4 : 8;
        return std::min(rest.find_first_not_of("0123456789abcdefABCDEF", 1), rest.size()) > digits;
    }
    return rest.substr(0, 1).find_first_of("btnfr\\") == 0;
}

}  // namespace

std::string with_paths_escaped(std::string_view toml) {
    std::string result;
    bool in_path = false;
    for (std::size_t i = 0; i < toml.size(); ++i) {
        const char c = toml[i];
        result += c;
        if (c == '"' || c == '\n') {
            in_path = c == '"' && !in_path && ends_with_path_key(toml.substr(0, i));
        } else if (c == '\\' && in_path) {
            result += starts_escape(toml.substr(i + 1)) ? toml[++i] : '\\';
        }
    }
    return result;
}

std::string with_forward_slashes(std::string_view path) {
    constexpr std::string_view escaped = "\b\t\n\f\r";
    constexpr std::string_view letters = "btnfr";
    std::string result;
    for (const char c : path) {
        const std::size_t escape = escaped.find(c);
        if (escape != std::string_view::npos) {
            result += {'/', letters[escape]};
        } else {
            result += c == '\\' ? '/' : c;
        }
    }
    return result;
}

}  // namespace thud::files
