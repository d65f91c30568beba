#include "sqrt_free/scan.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <initializer_list>
#include <sstream>

namespace thud::test {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return text.find(part) != none; });
}

/// In lower case. Underscores part words too, so that `__powf_finite` holds `powf`.
std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words(1);
    for (const unsigned char letter : text) {
        if (std::isalnum(letter) != 0) {
            words.back() += static_cast<char>(std::tolower(letter));
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    return words;
}

/// Exponentials and logarithms count, because `exp(log(x) / 2)` is a root.
bool is_root_function(std::string_view word) {
    if (holds_any(word, {"sqrt", "cbrt", "hypot"})) return true;
    for (const std::string_view stem : {"pow", "powi", "cpow", "cabs", "exp", "exp2", "exp10",
                                        "expm1", "log", "log2", "log10", "log1p"}) {
        if (!word.starts_with(stem)) continue;
        for (const std::string_view type : {"", "f", "l", "f32", "f64", "f128", "sf2", "df2"}) {
            if (word.substr(stem.size()) == type) return true;
        }
    }
    return false;
}

/// The start of the magic numbers that estimate a reciprocal root from a float's or double's bits.
bool is_root_constant(std::string_view word) {
    return word.starts_with("0x5f37") || word.starts_with("0x5fe6");
}

/// Every x86 and ARM root, reciprocal root and refinement step has `sqrt` in its mnemonic. The
/// other two are how x87 code raises to a power.
bool is_root_instruction(std::string_view instruction) {
    const std::string_view without_label = instruction.substr(0, instruction.find('<'));
    return holds_any(without_label, {"sqrt", "fyl2x", "f2xm1"});
}

/// `  1c:\tsqrtss %xmm0,%xmm0`
bool is_instruction_line(std::string_view line) {
    const std::size_t end = line.find_first_not_of(" 0123456789abcdef");
    return end != none && line[end] == ':' && line.find('\t', end) != none;
}

/// `0000000000000000  *UND*\t0000000000000000 powf`. The names of source files are left out.
bool is_symbol_line(std::string_view line) {
    const std::size_t end = line.find_first_not_of("0123456789abcdef");
    return end != none && end >= 8 && line[end] == ' ' && !holds_any(line, {"*ABS*"});
}

std::string without_comments(std::string_view source) {
    std::string code;
    while (!source.empty()) {
        if (source.starts_with("//")) {
            source.remove_prefix(std::min(source.find('\n'), source.size()));
        } else if (source.starts_with("/*") && source.find("*/", 2) != none) {
            source.remove_prefix(source.find("*/", 2) + 2);
            code += ' ';
        } else {
            code += source.front();
            source.remove_prefix(1);
        }
    }
    return code;
}

std::string shell_quoted(std::string_view text) {
    std::string quoted = "'";
    for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

}  // namespace

Findings scan_library(const std::string& path) {
    const std::string command = shell_quoted(THUD_OBJDUMP) +
                                " --disassemble --syms --demangle --no-show-raw-insn " +
                                shell_quoted(path) + " 2>&1";
    std::FILE* output = popen(command.c_str(), "r");
    if (output == nullptr) return {"could not run " + command};
    std::string listing;
    std::array<char, 4096> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), output)) {
        listing.append(block.data(), size);
    }
    if (pclose(output) != 0)
        return {"could not disassemble " + path + ": " + listing.substr(0, 200)};
    return scan_listing(listing);
}

Findings scan_listing(std::string_view listing) {
    Findings findings;
    bool has_instructions = false;
    std::string function;
    std::istringstream lines{std::string(listing)};
    for (std::string line; std::getline(lines, line);) {
        if (line.ends_with(">:")) {
            function = line.substr(line.find(' ') + 1);
        } else if (is_instruction_line(line)) {
            has_instructions = true;
            if (is_root_instruction(line)) findings.push_back("instruction in " + function + line);
        } else if (is_symbol_line(line) && std::ranges::any_of(words_of(line), is_root_function)) {
            findings.push_back("symbol " + line);
        }
    }
    if (!has_instructions) findings.emplace_back("no instructions to check");
    return findings;
}

Findings scan_source(std::string_view source) {
    Findings findings = words_of(without_comments(source));
    std::erase_if(findings, [](const std::string& word) {
        return !is_root_function(word) && !is_root_constant(word);
    });
    return findings;
}

}  // namespace thud::test
