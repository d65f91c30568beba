#include "shapes/seams.hpp"

#include <algorithm>

#include <thud/geometry/collide.hpp>

#include "shapes/geometry.hpp"

namespace thud::detail {
namespace {

// In radians. A normal that leans less than this over a seam gives no hop that can be seen.
constexpr float min_lean = 0.001F;
// Two faces that lie on each other may differ by this much, and an engine picks either normal.
constexpr float max_face_tilt = 0.05F;

bool reaches(const Convex& piece, Vec2 point, float distance) {
    const Convex probe = Convex::circle(point, distance);
    return overlaps(piece.view(), probe.view(), {});
}

bool rises_from(const Convex& piece, Vec2 point, Vec2 normal, float weld) {
    return std::ranges::any_of(piece.view().vertices, [&](Vec2 vertex) {
        const Vec2 offset = vertex - point;
        return dot(offset, normal) + piece.radius > min_lean * max_norm(offset) + weld;
    });
}

// Kept clear of the face's ends, where a wall may rise without hiding any of it.
Vec2 point_on_face(const Convex& piece, std::size_t face, Vec2 point) {
    const Vec2 start = piece.vertices[face];
    const Vec2 along = perpendicular(piece.normals[face]);
    const float span = dot(piece.vertices[(face + 1) % piece.count] - start, along);
    const float inset = std::clamp(span / 2, 0.0F, 3 * weld_distance(start));
    const float distance = std::max(inset, std::min(dot(point - start, along), span - inset));
    return start + along * distance + piece.normals[face] * piece.radius;
}

std::size_t farthest_along(std::span<const Vec2> vectors, Vec2 direction) {
    const auto reach = [&](Vec2 vector) { return dot(vector - vectors.front(), direction); };
    return static_cast<std::size_t>(std::ranges::max_element(vectors, {}, reach) - vectors.begin());
}

}  // namespace

bool carries_on(const Convex& other, Vec2 point, Vec2 normal) {
    const float weld = weld_distance(point);
    return rises_from(other, point, normal, weld) && reaches(other, point, weld);
}

void Seams::gather(const Shape& shape, const Bounds& region, std::vector<Convex>& pieces) {
    pieces.clear();
    append_pieces(shape, region, pieces);
    if (adjoining_ != nullptr) adjoining_->append_pieces(region, pieces);
}

bool Seams::carries_on(const Shape& shape, Vec2 point, Vec2 normal) {
    const float weld = weld_distance(point);
    gather(shape, Bounds::around(point, {weld, weld}), neighbours_);
    return std::ranges::any_of(neighbours_, [&](const Convex& neighbour) {
        return detail::carries_on(neighbour, point, normal);
    });
}

bool Seams::is_ghost(const Shape& shape, const Convex& piece, Vec2 normal,
                     const std::array<Vec2, 2>& points, float gap) {
    if (piece.count > 1) {
        const std::size_t face = farthest_along(piece.view().normals, normal);
        const Vec2 outward = piece.normals[face];
        const bool lying = points[0] != points[1] && gap <= 0;
        if (dot(outward, normal) > 0 &&
            magnitude(cross(outward, normal)) < (lying ? max_face_tilt : min_lean)) {
            const auto hidden = [&](Vec2 point) {
                return carries_on(shape, point_on_face(piece, face, point), outward);
            };
            return hidden(points[0]) &&
                   (points[0] == points[1] ||
                    (hidden(points[1]) && hidden(lerp(points[0], points[1], 0.5F))));
        }
    }
    const Vec2 corner = piece.vertices[farthest_along(piece.view().vertices, normal)];
    return carries_on(shape, corner + normal * piece.radius, normal);
}

bool Seams::is_wedged(const Shape& shape, const Shape& other, const Pose& other_in_shape,
                      float depth) {
    gather(shape, other.bounds(other_in_shape), pieces_);
    other_pieces_.clear();
    append_pieces(other, everywhere, other_pieces_);

    float true_depth = 0;
    float ghost_depth = 0;
    for (const Convex& piece : pieces_) {
        for (const Convex& part : other_pieces_) {
            const Manifold found = collide(piece.view(), part.view(), other_in_shape, 0);
            if (found.count == 0) continue;
            const bool ghost = is_ghost(
                shape, piece, normalized(found.axis),
                {found.points[0].position, found.points[found.count - 1].position}, found.gap);
            float& deepest = ghost ? ghost_depth : true_depth;
            deepest = std::max(deepest, -found.gap);
        }
    }
    return ghost_depth > true_depth + depth;
}

}  // namespace thud::detail
