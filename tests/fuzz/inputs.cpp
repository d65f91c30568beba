// Reading seeds, and changing them.

#include <algorithm>
#include <array>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include "fuzz/targets.hpp"

namespace thud::test {
namespace {

namespace fs = std::filesystem;

struct Span {
    std::size_t start = 0;
    std::size_t size = 0;
};

/// The whole of the first run of `letters` from a random place on.
Span run_of(std::string_view letters, std::string_view text, std::mt19937& random) {
    const std::size_t inside = text.find_first_of(letters, random() % text.size());
    if (inside == std::string_view::npos) return {};
    const std::size_t start = text.find_last_not_of(letters, inside) + 1;
    return {start, std::min(text.find_first_not_of(letters, inside), text.size()) - start};
}

Span random_line(std::string_view text, std::mt19937& random) {
    const std::size_t start = text.rfind('\n', random() % text.size()) + 1;
    return {start, std::min(text.find('\n', start), text.size() - 1) + 1 - start};
}

}  // namespace

void mutate_text(std::string& input, std::mt19937& random) {
    constexpr std::array numbers{
        "0",     "1",          "-1",         "2",           "7",     "0.5",    "0.011",    "1e-6",
        "1e-30", "90",         "360",        "9999",        "65536", "999999", "-3999999", "1e8",
        "3e38",  "2147483647", "4294967295", "-2147483648", "nan",   "inf"};
    constexpr std::string_view digits = "0123456789.-";
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";
    if (input.empty()) return;
    const auto copy_of = [&](Span span) { return input.substr(span.start, span.size); };
    const auto roll = random() % 8;
    if (roll < 4) {
        const Span number = run_of(digits, input, random);
        input.replace(number.start, number.size, numbers.at(random() % numbers.size()));
    } else if (roll == 4) {
        const Span word = run_of(letters, input, random);
        input.replace(word.start, word.size, copy_of(run_of(letters, input, random)));
    } else if (roll == 5) {
        const Span line = random_line(input, random);
        input.erase(line.start, line.size);
    } else if (roll == 6) {
        const std::string line = copy_of(random_line(input, random));
        input.insert(random_line(input, random).start, line);
    } else {
        mutate_bytes(input, random);
    }
}

void mutate_bytes(std::string& input, std::mt19937& random) {
    // As counts, and as floats: tiny, huge, at a limit and not finite.
    constexpr std::array<std::uint32_t, 12> words{0,          1,          2,          0x100,
                                                  0xFFFFFFFF, 0x7F800000, 0x7F7FFFFF, 0x4A742400,
                                                  0xC9742400, 0x3C23D70B, 0x358637BE, 0xDF000000};
    if (input.empty()) return;
    const std::size_t place = random() % input.size();
    const auto roll = random() % 8;
    if (roll < 3) {
        input[place] = static_cast<char>(input[place] ^ 1 << random() % 8);
    } else if (roll < 6) {
        const std::uint32_t word = words.at(random() % words.size());
        for (std::size_t i = 0; i < 4 && place + i < input.size(); ++i) {
            input[place + i] = static_cast<char>(word >> 8 * i);
        }
    } else if (roll == 6) {
        const std::string copy = input.substr(random() % input.size(), 4);
        input.replace(place, copy.size(), copy);
    } else {
        input.erase(place, 1 + random() % 4);
    }
}

std::string project_file(const fs::path& path) {
    const std::ifstream file(THUD_SOURCE_DIR / path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

std::vector<std::string> project_files(const fs::path& folder) {
    std::set<fs::path> paths;
    if (fs::exists(THUD_SOURCE_DIR / folder)) {
        for (const auto& entry : fs::directory_iterator{THUD_SOURCE_DIR / folder}) {
            paths.insert(entry.path());
        }
    }
    std::vector<std::string> contents;
    contents.reserve(paths.size());
    for (const fs::path& path : paths) contents.push_back(project_file(path));
    return contents;
}

}  // namespace thud::test
