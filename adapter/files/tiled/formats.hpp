#pragma once

#include <span>
#include <string>
#include <string_view>

#include "element.hpp"

// All that needs a library. `formats_left_out.cpp` stands in when Thud is built without them.
namespace thud::files::tiled {

/// Both take UTF-8 whose lines end in '\n', and count what they allocate in `values`.
[[nodiscard]] Element parse_xml(std::string text, const std::filesystem::path& file, Tally& values);
/// As written: a member that is an object or an array is a child with the member's name, and any
/// other is an attribute. An array's objects are children with no name, and the rest of its items
/// make its text, with commas between them. Those would be ambiguous in what users type, so within
/// `value`, `values`, `__value`, `tags` and `__tags` they are children too, each with the attribute
/// `value`.
[[nodiscard]] Element parse_json(std::string_view text, const std::filesystem::path& file,
                                 Tally& values);

enum class Compression : std::uint8_t { none, zlib, gzip, zstd };

/// Fills `output` as far as the data goes, and returns how far, or more than its size if there is
/// more. Throws `Error` for damaged data. `method` is not `none`.
[[nodiscard]] std::size_t decompress(Compression method, std::span<const unsigned char> input,
                                     std::span<unsigned char> output);

}  // namespace thud::files::tiled
