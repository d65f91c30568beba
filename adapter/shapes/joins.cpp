#include "shapes/joins.hpp"

#include <thud/geometry/collide.hpp>

#include "shapes/piece_pairs.hpp"
#include "shapes/primitive.hpp"

namespace thud::detail {
namespace {

/// In pixels: twice the depth at which an engine's narrow phase calls it an overlap.
constexpr float thin_radius = 0.02F;

// Whether a polygon that touches `point` fills the way from there along `direction`.
bool fills(const Convex& piece, Vec2 point, Vec2 direction, float rounding) {
    for (std::size_t i = 0; i < piece.count; ++i) {
        const bool on_edge = dot(piece.normals[i], point - piece.vertices[i]) >= -rounding;
        if (on_edge && dot(piece.normals[i], direction) > 0.002F) return false;
    }
    return piece.count > 2;
}

// Adds the directions in which a segment leads away from `point`, if it passes through it.
void add_rays(Vec2 start, Vec2 end, Vec2 point, float rounding, std::vector<Vec2>& rays) {
    if (max_norm(nearest_on_segment(start, end, point) - point) > rounding) return;
    if (max_norm(start - point) > rounding) rays.push_back(normalized(start - end));
    if (max_norm(end - point) > rounding) rays.push_back(normalized(end - start));
}

// Whether `ray` is strictly within the positive turn from `from` to `to`.
bool is_between(Vec2 from, Vec2 to, Vec2 ray) {
    constexpr float min_turn = 1e-4F;
    const bool after_from = cross(from, ray) > min_turn;
    const bool before_to = cross(ray, to) > min_turn;
    return cross(from, to) >= 0 ? after_from && before_to : after_from || before_to;
}

}  // namespace

bool is_thin(const Convex& piece) {
    if (piece.count <= 2) return piece.radius <= thin_radius;
    return std::min(max_norm(piece.vertices[1] - piece.vertices[0]),
                    max_norm(piece.vertices[2] - piece.vertices[1])) <= 2 * thin_radius;
}

bool has_thin_pieces(const Shape& shape) {
    if (const Geometry* geometry = ShapeAccess::geometry(shape)) return geometry->has_thin_pieces();
    return !shape.is_empty() && is_thin(convex_of(ShapeAccess::primitive(shape)));
}

// Any gap round the point would begin at one of the edges through it, so look just past each.
bool JoinTester::surrounded(Vec2 point) const {
    const auto filled = [&](Vec2 direction) {
        return std::ranges::any_of(touching_, [&](const Convex& piece) {
            return fills(piece, point, direction, rounding_);
        });
    };
    for (const Convex& piece : touching_) {
        for (const Vec2 normal : piece.view().normals) {
            const Vec2 past = normal * 0.01F;
            if (!filled(past + perpendicular(normal)) || !filled(past - perpendicular(normal))) {
                return false;
            }
        }
    }
    return filled({1, 0});
}

// Whether some stretch of the segment has a piece's edge along each side.
bool JoinTester::flanked(Vec2 start, Vec2 end) {
    const Vec2 along = normalized(end - start);
    const Pose frame{start, {along.x, along.y}};
    left_.clear();
    right_.clear();
    for (const Convex& piece : touching_) {
        for (std::size_t i = 0; piece.count > 2 && i < piece.count; ++i) {
            const Vec2 from = to_local(frame, piece.vertices[i]);
            const Vec2 to = to_local(frame, piece.vertices[(i + 1) % piece.count]);
            const Span span{std::max(std::min(from.x, to.x), 0.0F),
                            std::min(std::max(from.x, to.x), length(end - start))};
            const auto on_segment = [&](float x) {
                return magnitude(lerp(from, to, (x - from.x) / (to.x - from.x)).y) <= 2 * rounding_;
            };
            if (span.high > span.low && on_segment(span.low) && on_segment(span.high)) {
                (to.x > from.x ? left_ : right_).push_back(span);
            }
        }
    }
    return std::ranges::any_of(left_, [&](Span left) {
        return std::ranges::any_of(right_, [&](Span right) {
            return std::min(left.high, right.high) - std::max(left.low, right.low) > rounding_;
        });
    });
}

// Two lines cross at a point if, going round it, their rays take turns.
bool JoinTester::crosses_at(Vec2 point, const Pose& thin_in_other) {
    thin_rays_.clear();
    other_rays_.clear();
    for (const Convex& piece : touching_) {
        if (piece.count != 2) continue;
        add_rays(piece.vertices[0], piece.vertices[1], point, rounding_, other_rays_);
    }
    for (const Convex& piece : thin_pieces_) {
        if (piece.count != 2) continue;
        add_rays(to_world(thin_in_other, piece.vertices[0]),
                 to_world(thin_in_other, piece.vertices[1]), point, rounding_, thin_rays_);
    }
    const auto any_between = [&](Vec2 from, Vec2 to) {
        return std::ranges::any_of(other_rays_,
                                   [&](Vec2 ray) { return is_between(from, to, ray); });
    };
    for (const Vec2 first : thin_rays_) {
        for (const Vec2 second : thin_rays_) {
            if (any_between(first, second) && any_between(second, first)) return true;
        }
    }
    return false;
}

bool JoinTester::thin_piece_overlaps(const Shape& thin, const Shape& other,
                                     const Pose& thin_in_other) {
    thin_pieces_.clear();
    append_pieces(thin, grown(other.bounds(inverse(thin_in_other)), thin_radius), thin_pieces_);
    for (const Convex& piece : thin_pieces_) {
        if (!is_thin(piece)) continue;
        const Bounds bounds = bounds_of(piece.view(), thin_in_other);
        rounding_ = rounding_at(largest_coordinate(bounds));
        touching_.clear();
        append_pieces(other, grown(bounds, rounding_), touching_);
        bool inside = false;
        std::erase_if(touching_, [&](const Convex& near_piece) {
            const Manifold manifold =
                collide(near_piece.view(), piece.view(), thin_in_other, rounding_);
            inside = inside || (manifold.count > 0 && manifold.gap < -rounding_);
            return manifold.count == 0;
        });
        if (inside) return true;
        if (touching_.size() < 2) continue;

        const Vec2 start = to_world(thin_in_other, piece.vertices[0]);
        const Vec2 end = to_world(thin_in_other, piece.vertices[piece.count / 2]);
        if (piece.count == 1 ? surrounded(start) : flanked(start, end)) return true;
        for (const Convex& link : touching_) {
            if (link.count == 2 && (crosses_at(link.vertices[0], thin_in_other) ||
                                    crosses_at(link.vertices[1], thin_in_other))) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace thud::detail
