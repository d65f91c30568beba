#pragma once

#include <locale>
#include <sstream>
#include <string>

namespace thud::detail {

/// To at most `digits` significant digits, whatever the locale. It uses a stream because older
/// Apple targets have no `to_chars` for floating point.
[[nodiscard]] inline std::string decimal(double value, int digits) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(digits);
    text << value;
    return text.str();
}

}  // namespace thud::detail
