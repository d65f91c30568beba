#include <thud/detail/names.hpp>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace thud::detail {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string joined(std::span<const std::string> names) {
    std::string text;
    for (const std::string& name : names) text.append(text.empty() ? "" : ", ").append(name);
    return text;
}

std::string suggestion(std::string_view typed, std::span<const std::string> known) {
    const std::string wanted = lower_case(typed.substr(0, 64));
    // A name that holds what was typed, such as "linear_damping" for "damping", is a near miss.
    const auto distance = [&](const std::string& name) {
        const std::size_t edits = edit_distance(wanted, lower_case(name));
        const bool holds = wanted.size() > 3 && name.find(wanted) != std::string::npos;
        return holds ? std::min<std::size_t>(edits, 2) : edits;
    };
    return "did you mean '" + *std::ranges::min_element(known, {}, distance) + "'?";
}

}  // namespace thud::detail
