#pragma once

#include <array>
#include <charconv>
#include <string>

namespace thud::detail {

/// To at most `digits` significant digits, whatever the locale.
[[nodiscard]] inline std::string decimal(double value, int digits) {
    std::array<char, 32> text{};
    char* const first = text.data();
    return {
        first,
        std::to_chars(first, first + text.size(), value, std::chars_format::general, digits).ptr};
}

}  // namespace thud::detail
