#include <algorithm>
#include <iterator>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats.hpp"

namespace thud::files::tiled {
namespace {

using Json = nlohmann::json;

/// The parser tells no positions, so its input counts the lines that it has read.
class LineCounter {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;    // NOLINT(*-identifier-naming): the standard's name
    using reference = const char&;  // NOLINT(*-identifier-naming)

    struct Lines {
        std::size_t current = 1;
        /// Of the last character but a line end, since the parser reads one past a number.
        std::size_t of_token = 1;
    };

    LineCounter(const char* at, Lines& lines) : at_(at), lines_(&lines) {}

    const char& operator*() const { return *at_; }
    bool operator==(const LineCounter& other) const { return at_ == other.at_; }
    LineCounter& operator++() {
        if (*at_++ == '\n') {
            ++lines_->current;
        } else {
            lines_->of_token = lines_->current;
        }
        return *this;
    }

private:
    const char* at_;
    Lines* lines_;
};

/// Takes the parser's events, so that no second tree is built and nothing recurses.
class TreeBuilder {
public:
    TreeBuilder(const std::filesystem::path& file, Tally& values)
        : file_(&file), values_(&values) {}

    Element parse(std::string_view text) {
        constexpr bool strict = true;
        constexpr bool ignore_comments = true;
        Json::sax_parse(LineCounter(text.data(), lines_),
                        LineCounter(text.data() + text.size(), lines_), this,
                        Json::input_format_t::json, strict, ignore_comments);
        return std::move(root_);
    }

    bool null() { return scalar(!open_.empty() && open_.back().packs() ? "null" : "", false); }
    bool boolean(bool value) { return scalar(value ? "true" : "false", false); }
    bool number_integer(std::int64_t value) { return scalar(std::to_string(value), false); }
    bool number_unsigned(std::uint64_t value) { return scalar(std::to_string(value), false); }
    bool number_float(double /*value*/, std::string written) {
        // The parser has put the locale's decimal point in place of the file's.
        std::ranges::replace(written, ',', '.');
        return scalar(std::move(written), false);
    }
    bool string(std::string& value) { return scalar(std::move(value), true); }
    static bool binary(Json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(false); }
    bool start_array(std::size_t /*size*/) { return open(true); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const Json::exception& error) {
        constexpr std::size_t longest = 200;
        std::string_view cause = error.what();
        // Drops the library's code, and its own count of lines.
        for (const std::string_view lead : {"] ", ": "}) {
            const std::size_t at = cause.find(lead);
            if (at != std::string_view::npos) cause.remove_prefix(at + lead.size());
        }
        const bool escape = cause.find("backslash") != std::string_view::npos ||
                            cause.find("'\\u'") != std::string_view::npos;
        here().fail("this is not valid JSON: " + std::string(cause.substr(0, longest)) +
                    (escape ? "; write a path with forward slashes" : ""));
    }

private:
    struct Open {
        Element element;
        /// Whether it holds what a user typed.
        bool typed = false;
        /// The line that the element's text has reached.
        std::size_t line = 1;

        [[nodiscard]] bool packs() const { return element.is_array && !typed; }
    };

    [[nodiscard]] Origin here() const { return {file_, lines_.of_token}; }

    bool scalar(std::string value, bool quoted) {
        if (open_.empty()) here().fail("expected '{'");
        Open& parent = open_.back();
        const std::size_t line = lines_.of_token;
        if (parent.packs()) {
            std::string& text = parent.element.text;
            if (!text.empty()) text += ',';
            text.append(line - std::exchange(parent.line, line), '\n');
            text += value;
        } else if (parent.element.is_array) {
            values_->add(2, here());
            parent.element.children.push_back(
                {.origin = here(),
                 .attributes = {
                     {"value", std::move(value), static_cast<std::uint32_t>(line), quoted}}});
        } else {
            values_->add(1, here());
            parent.element.attributes.push_back(
                {std::move(key_), std::move(value), static_cast<std::uint32_t>(line), quoted});
        }
        return true;
    }

    bool open(bool is_array) {
        const Origin origin = here();
        values_->add(1, origin);
        origin.check_limit(open_.size() + 1, limits::map_nesting, "levels of nesting");
        const bool named = !open_.empty() && !open_.back().element.is_array;
        std::string name = named ? std::move(key_) : "";
        const bool typed = (!open_.empty() && open_.back().typed) || name == "value" ||
                           name == "values" || name == "__value" || name == "tags" ||
                           name == "__tags";
        open_.push_back({{.name = std::move(name),
                          .origin = origin,
                          .text_line = origin.line,
                          .is_array = is_array},
                         typed,
                         origin.line});
        return true;
    }

    bool close() {
        Element element = std::move(open_.back().element);
        open_.pop_back();
        if (open_.empty()) {
            root_ = std::move(element);
        } else {
            open_.back().element.children.push_back(std::move(element));
        }
        return true;
    }

    const std::filesystem::path* file_;
    Tally* values_;
    LineCounter::Lines lines_;
    std::vector<Open> open_;
    std::string key_;
    Element root_;
};

}  // namespace

Element parse_json(std::string_view text, const std::filesystem::path& file, Tally& values) {
    return TreeBuilder(file, values).parse(text);
}

}  // namespace thud::files::tiled
