#include "toml_sections.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "document.hpp"
#include "support/counts.hpp"

namespace thud::files {
namespace {

using detail::check_count;

/// A section ends at the first chance after it has this many.
constexpr std::size_t values_per_section = 2000;

/// Knows only strings, comments, brackets and keys. Mistakes are left for the parser to find.
class Scanner {
public:
    explicit Scanner(const TomlSection& whole)
        : text_(whole.text), marks_{{.lines_before = whole.lines_before}} {
        here_ = marks_.front();
    }

    [[nodiscard]] std::size_t line() const { return here_.lines_before + 1; }

    std::vector<TomlSection> scan() {
        while (here_.offset < text_.size()) {
            read(text_[here_.offset]);
            check_count(here_.values, limits::scene_values, "values in a file");
        }
        marks_.push_back(here_);
        std::vector<TomlSection> sections;
        for (std::size_t i = 1; i < marks_.size(); ++i) {
            const Mark& start = marks_[i - 1];
            here_ = start;
            check_count(marks_[i].dots - start.dots, limits::scene_dotted_keys,
                        "dotted keys from here on that must be read together; give each body a "
                        "[[body]] line, and keep the parts of each table next to each other");
            sections.push_back(
                {text_.substr(start.offset, marks_[i].offset - start.offset), start.lines_before});
        }
        return sections;
    }

private:
    /// A place in the text, and how much comes before it.
    struct Mark {
        std::size_t offset = 0;
        std::size_t lines_before = 0;
        std::size_t values = 0;
        std::size_t dots = 0;
    };

    [[nodiscard]] bool at(std::string_view start) const {
        return text_.substr(here_.offset).starts_with(start);
    }

    void skip(std::size_t count) {
        const std::string_view skipped = text_.substr(here_.offset, count);
        here_.lines_before += std::ranges::count(skipped, '\n');
        here_.offset += skipped.size();
    }

    void read(char c) {
        if (c == '"' || c == '\'') return skip_string(c);
        if (c == '#') return skip(text_.find('\n', here_.offset) - here_.offset);
        if (c == '[' && open_.empty() && !in_value_) start_header();
        if (c == '[' || c == '{') {
            open_.push_back(c);
            check_count(open_.size(), limits::scene_nesting, "levels of nesting");
        } else if ((c == ']' || c == '}') && !open_.empty()) {
            open_.pop_back();
        } else if (c == '.') {
            check_count(++dots_in_key_ + 1, limits::scene_nesting, "parts in a dotted key");
        }
        if (c == '=' || (c == ']' && !in_value_)) {
            here_.dots += dots_in_key_;
            here_.values += dots_in_key_;
        }
        if (c == '=' || c == '[' || (c == ',' && open_.ends_with('['))) ++here_.values;
        if (c == '=' || c == ',' || c == ']' || c == '\n') dots_in_key_ = 0;
        if (c == '=') in_value_ = true;
        if (c == '\n' && open_.empty()) in_value_ = false;
        if (c == '\n') ++here_.lines_before;
        ++here_.offset;
    }

    void skip_string(char quote) {
        const bool long_form = at(std::string(3, quote));
        const std::string end(long_form ? 3 : 1, quote);
        skip(end.size());
        while (here_.offset < text_.size() && !at(end)) {
            if (!long_form && at("\n")) return;
            skip(quote == '"' && at("\\") ? 2 : 1);
        }
        skip(end.size());
        // Up to two quotes before the closing three are part of the text.
        while (long_form && at({&quote, 1})) skip(1);
    }

    void start_header() {
        constexpr std::string_view blanks_and_quotes = "[ \t\"'";
        std::string_view rest = text_.substr(here_.offset);
        rest.remove_prefix(std::min(rest.find_first_not_of(blanks_and_quotes), rest.size()));
        const std::string_view key = rest.substr(0, rest.find_first_of(".] \t\"'\n"));
        const std::size_t after = rest.find_first_not_of(blanks_and_quotes, key.size());
        const bool adds_table = at("[[") && after != std::string_view::npos && rest[after] == ']';

        if (adds_table) {
            if (here_.values - marks_.back().values >= values_per_section) marks_.push_back(here_);
            table_starts_[key] = here_.offset;
        } else {
            // A header such as [body.shape] must be in one section with the table that it adds to.
            const std::size_t start = table_starts_.try_emplace(key, here_.offset).first->second;
            while (marks_.back().offset > start) marks_.pop_back();
        }
    }

    std::string_view text_;
    /// Where each section starts.
    std::vector<Mark> marks_;
    Mark here_;
    std::string open_;
    /// After a line's first `=`.
    bool in_value_ = false;
    std::size_t dots_in_key_ = 0;
    /// By top-level key, the offset of its latest table.
    std::unordered_map<std::string_view, std::size_t> table_starts_;
};

}  // namespace

std::vector<TomlSection> checked_sections(const TomlSection& whole,
                                          const std::filesystem::path& path) {
    Scanner scanner{whole};
    try {
        return scanner.scan();
    } catch (const Error& error) {
        throw Error(origin_of(path, scanner.line()) + ": " + error.what());
    }
}

}  // namespace thud::files
