#pragma once

#include <cmath>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

namespace thud::detail {

/// A finite decimal number that is the whole of `text`, whatever the locale. It uses a stream
/// because libc++ before 20 has no `from_chars` for floating point.
[[nodiscard]] inline std::optional<double> parse_real(std::string_view text) {
    // libc++ would read hexadecimal too.
    if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || !stream.eof() || !std::isfinite(value)) return std::nullopt;
    return value;
}

}  // namespace thud::detail
