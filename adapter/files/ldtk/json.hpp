#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "../tiled/element.hpp"

// Reading LDtk's JSON as `parse_json` gives it. Each fails at the line of what is not as asked.
namespace thud::files::ldtk {

using tiled::Element;

inline constexpr auto farthest = static_cast<std::int64_t>(limits::coordinate);

/// The objects of an array; none if it is missing or null.
[[nodiscard]] std::span<const Element> list_of(const Element& owner, std::string_view key);
/// Fails unless that array is there. `noun` says what `owner` is.
void require_list(const Element& owner, std::string_view noun, std::string_view key);
/// An array of numbers within `limits::coordinate` of zero; empty if it is missing.
[[nodiscard]] std::vector<float> numbers_of(const Element& owner, std::string_view key);
/// Such an array that must be there, with `count` items.
[[nodiscard]] std::vector<float> numbers_of(const Element& owner, std::string_view key,
                                            std::size_t count);
[[nodiscard]] Vec2 point_of(const Element& owner, std::string_view key);
/// Nothing if it is missing or null.
[[nodiscard]] std::optional<std::int64_t> uid_of(const Element& owner, std::string_view key);
/// A count of pixels or cells that must be there.
[[nodiscard]] int extent_of(const Element& owner, std::string_view key, int min);

}  // namespace thud::files::ldtk
