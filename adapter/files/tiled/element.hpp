#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <thud/geometry/vec2.hpp>

#include "origin.hpp"

namespace thud::files::tiled {

struct Attribute {
    std::string name;
    std::string value;
    std::uint32_t line = 1;
    /// False for a JSON number, true, false or null.
    bool quoted = true;

    /// It will do for empty text, and for nothing else: JavaScript writes NaN so.
    [[nodiscard]] bool is_null() const { return !quoted && value.empty(); }
};

/// A tag of a TMX file. JSON is put into the same form, so that one reader serves both. Asking for
/// what an attribute is not throws an `Error` that names the file and the line.
struct Element {
    std::string name{};
    Origin origin{};
    std::vector<Attribute> attributes{};
    std::vector<Element> children{};
    /// It keeps the file's line ends, from `text_line` on.
    std::string text{};
    std::size_t text_line = 1;
    /// Only from JSON.
    bool is_array = false;

    /// Each gives the first of that name, or null.
    [[nodiscard]] const Attribute* find(std::string_view key) const;
    [[nodiscard]] const Element* child(std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    void require(std::initializer_list<std::string_view> keys) const;
    /// Of the attribute if there is one.
    [[nodiscard]] Origin origin_of(std::string_view key) const;

    /// Empty if there is none.
    [[nodiscard]] std::string_view string(std::string_view key) const;
    /// A name or a class, which has a limit because every use copies it.
    [[nodiscard]] std::string label(std::string_view key, const std::string& fallback = {}) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
    /// Within `limits::coordinate` of zero.
    [[nodiscard]] double number(std::string_view key, double fallback) const;
    [[nodiscard]] Vec2 vec2(std::string_view x, std::string_view y, Vec2 fallback = {}) const;
    /// Not negative.
    [[nodiscard]] Vec2 size(std::string_view x, std::string_view y, Vec2 fallback = {}) const;
    [[nodiscard]] std::int64_t whole(std::string_view key, std::int64_t min, std::int64_t max,
                                     std::int64_t fallback = 0) const;
    /// The index of the value among `names`, in any letter case; 0 if it is missing or empty.
    [[nodiscard]] std::size_t choice(std::string_view key,
                                     const std::vector<std::string>& names) const;

    /// Fails with "KEY must be WANTED, not VALUE". The attribute must exist.
    [[noreturn]] void expected(std::string_view key, const std::string& wanted) const;
};

/// These allow spaces around the value. A number is finite, and may be hexadecimal after "0x".
[[nodiscard]] std::optional<double> to_number(std::string_view text);
[[nodiscard]] std::optional<std::int64_t> to_whole(std::string_view text, std::int64_t min,
                                                   std::int64_t max);
[[nodiscard]] std::optional<bool> to_flag(std::string_view text);
[[nodiscard]] std::string whole_range(std::int64_t min, std::int64_t max);
/// In quotes, and cut short if it is long.
[[nodiscard]] std::string shown(std::string_view text);

inline constexpr std::string_view spaces = " \t\r\n";

}  // namespace thud::files::tiled
