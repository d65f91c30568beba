#pragma once

#include <span>
#include <variant>

#include <thud/shape.hpp>

namespace thud::detail {

class MaskData;
class TileGeometry;
struct ImageFrame;

/// What a geometry was made from, which is enough to make it again exactly. It points into that
/// geometry.
struct Recipe {
    struct ConvexOutline {
        std::span<const Vec2> points;
    };
    struct ConcavePieces {
        std::span<const Convex> pieces;
    };
    struct Parts {
        std::span<const Shape> parts;
    };
    struct Framed {
        const Shape* shape;
        const ImageFrame* frame;
    };
    struct Mask {
        const MaskData* pixels;
        Affine placement;
    };
    struct Tiles {
        const TileGeometry* tiles;
    };

    std::variant<ConvexOutline, ConcavePieces, Parts, Framed, Mask, Tiles> from;
};

/// The pieces are convex, do not overlap, and are small enough for every engine.
[[nodiscard]] Shape concave_polygon(std::vector<Convex> pieces);

}  // namespace thud::detail
