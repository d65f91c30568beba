#include "shapes/piece_source.hpp"

#include "shapes/piece_pairs.hpp"

namespace thud::detail {

Convex placed(Convex piece, const Pose& pose, Vec2 origin) {
    const double cos = pose.rotation.cos;
    const double sin = pose.rotation.sin;
    const double x = double{pose.position.x} - origin.x;
    const double y = double{pose.position.y} - origin.y;
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Vec2 vertex = piece.vertices[i];
        piece.vertices[i] = {static_cast<float>(x + cos * vertex.x - sin * vertex.y),
                             static_cast<float>(y + sin * vertex.x + cos * vertex.y)};
        piece.normals[i] = rotate(pose.rotation, piece.normals[i]);
    }
    return piece;
}

void append_placed_pieces(const Shape& shape, const Pose& pose, Vec2 origin, const Bounds& region,
                          std::vector<Convex>& pieces) {
    const std::size_t first = pieces.size();
    const Bounds local = to_world(to_local(pose, Pose{origin}), region);
    append_pieces(shape, grown(local, rounding_at(largest_coordinate(local))), pieces);
    for (Convex& piece : std::span{pieces}.subspan(first)) piece = placed(piece, pose, origin);
}

}  // namespace thud::detail
