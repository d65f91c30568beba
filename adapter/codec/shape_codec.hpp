#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include <thud/geometry/bytes.hpp>
#include <thud/tile_grid.hpp>

#include "model/format_version.hpp"

// A shape is written out where it first appears, and by its number after that.
namespace thud::detail {

class MaskData;

struct WriteContext {
    static constexpr FormatVersion version = current_format;

    /// By the address of a geometry, or of a mask's pixels.
    std::unordered_map<const void*, std::uint32_t> shape_numbers{};
    std::unordered_map<const void*, std::uint32_t> pixel_numbers{};
    /// Holding a shape keeps its address from being used again, and a tile grid from changing.
    std::vector<Shape> kept{};
};

struct ReadContext {
    /// A shape, and how deeply others lie in it. Sharing lets a few bytes stand for many levels.
    struct Entry {
        Shape shape{};
        int depth = 0;
    };

    /// Of the file.
    FormatVersion version = current_format;
    std::vector<Entry> shapes{};
    std::vector<std::shared_ptr<const MaskData>> pixels{};
    std::size_t chunks = 0;
    std::size_t tile_pieces = 0;
};

using Writer = bytes::Writer<WriteContext>;
using Reader = bytes::Reader<ReadContext>;

[[nodiscard]] inline Reader reader_of(std::span<const std::byte> bytes, FormatVersion version) {
    Reader in{bytes};
    in.context.version = version;
    return in;
}

/// The first byte of a shape.
enum class ShapeCode : std::uint8_t {
    empty,
    circle,
    capsule,
    box,
    repeat,
    convex,
    concave,
    compound,
    framed,
    mask,
    tiles,
};

}  // namespace thud::detail

namespace thud::bytes {

/// Reading throws `Invalid` or `Error`.
void transfer(detail::Writer& out, Shape& shape);
void transfer(detail::Reader& in, Shape& shape);

template <class Archive>
void transfer(Archive& archive, detail::ShapeCode& code) {
    archive.choice(code, detail::ShapeCode::tiles);
}

template <class Archive>
void transfer(Archive& archive, Affine& map) {
    archive(map.x_axis, map.y_axis, map.origin);
}

}  // namespace thud::bytes
