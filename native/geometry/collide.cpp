#include <thud/geometry/collide.hpp>

#include <cassert>
#include <limits>

#include "geometry/collide_limits.hpp"

namespace thud {
namespace {

std::size_t next_index(const ConvexView& shape, std::size_t index) {
    return index + 1 == shape.vertices.size() ? 0 : index + 1;
}

Manifold one_point(Vec2 axis, float round_scale, Vec2 position, float gap) {
    return {axis, round_scale, gap, 1, {ManifoldPoint{position, gap}}};
}

// A contact needs no unit normal: the solver's effective mass absorbs the length of the axis.
Manifold collide_centers(Vec2 a, float radius_a, Vec2 b, float radius_b, float reach) {
    const Vec2 offset = b - a;
    const float radius = radius_a + radius_b;
    const float distance_squared = length_squared(offset);
    if (distance_squared > (radius + reach) * (radius + reach)) return {};

    const Vec2 position = a + offset * (radius > 0 ? radius_a / radius : 0.5F);
    const float shortest = max_norm(offset);
    if (shortest < least_offset) return one_point({0, -1}, 0, position, -radius);
    if (2 * distance_squared < radius * radius) {
        // Dividing by the radius would shrink the axis toward nothing.
        return one_point(offset / shortest, shortest, position, shortest - radius);
    }
    // Two lower bounds on the gap: the first is exact at touch, the second is better far away.
    const float excess = std::max(0.5F * (distance_squared - radius * radius),
                                  distance_squared - radius * sum_norm(offset));
    const float scale = std::max(radius, shortest);
    return one_point(offset / scale, scale, position, excess / scale);
}

struct Face {
    std::size_t index = 0;
    float separation = std::numeric_limits<float>::lowest();
};

Manifold collide_with_center(const ConvexView& shape, Vec2 center, float center_radius,
                             float reach) {
    Face face;
    for (std::size_t i = 0; i < shape.vertices.size(); ++i) {
        const float separation = dot(shape.normals[i], center - shape.vertices[i]);
        if (separation > face.separation) face = {i, separation};
    }
    const bool outside = face.separation >= 0 || shape.vertices.size() == 2;
    if (outside) face.separation = std::max(face.separation, 0.0F);
    const float gap = face.separation - (shape.radius + center_radius);
    if (gap > reach) return {};

    if (outside) {
        const Vec2 start = shape.vertices[face.index];
        const Vec2 end = shape.vertices[next_index(shape, face.index)];
        if (dot(center - start, end - start) < 0) {
            return collide_centers(start, shape.radius, center, center_radius, reach);
        }
        if (dot(center - end, start - end) < 0) {
            return collide_centers(end, shape.radius, center, center_radius, reach);
        }
    }
    const Vec2 normal = shape.normals[face.index];
    return one_point(normal, 0, center - normal * (center_radius + 0.5F * gap), gap);
}

float lowest_along(Vec2 direction, std::span<const Vec2> points) {
    const auto at = [&](std::size_t index) { return dot(direction, points[index]); };
    // Most polygons are boxes, and a loop this short costs more than its body.
    if (points.size() == 4) return std::min(std::min(at(0), at(1)), std::min(at(2), at(3)));
    float lowest = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < points.size(); ++i) lowest = std::min(lowest, at(i));
    return lowest;
}

// The face of `shape` that `other` lies farthest beyond. Stops at the first one past `enough`.
Face separating_face(const ConvexView& shape, const ConvexView& other, const Pose& other_in_shape,
                     float enough) {
    Face best;
    for (std::size_t i = 0; i < shape.vertices.size() && best.separation <= enough; ++i) {
        const Vec2 normal = unrotate(other_in_shape.rotation, shape.normals[i]);
        const float separation = lowest_along(normal, other.vertices) +
                                 dot(shape.normals[i], other_in_shape.position - shape.vertices[i]);
        if (separation > best.separation) best = {i, separation};
    }
    return best;
}

struct Edge {
    Vec2 start;
    Vec2 end;
};

Edge edge_facing(const ConvexView& shape, const Pose& pose, Vec2 normal) {
    const Vec2 local_normal = unrotate(pose.rotation, normal);
    std::size_t best = 0;
    float lowest = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < shape.normals.size(); ++i) {
        const float alignment = dot(shape.normals[i], local_normal);
        best = alignment < lowest ? i : best;
        lowest = std::min(lowest, alignment);
    }
    return {to_world(pose, shape.vertices[best]),
            to_world(pose, shape.vertices[next_index(shape, best)])};
}

// The nearest points of two edges that do not cross: first's as the start, second's as the end.
Edge shortest_link(const Edge& first, const Edge& second) {
    const std::array<Edge, 4> links{{
        {first.start, nearest_on_segment(second.start, second.end, first.start)},
        {first.end, nearest_on_segment(second.start, second.end, first.end)},
        {nearest_on_segment(first.start, first.end, second.start), second.start},
        {nearest_on_segment(first.start, first.end, second.end), second.end},
    }};
    return *std::ranges::min_element(
        links, {}, [](const Edge& link) { return length_squared(link.end - link.start); });
}

// Clips the facing edge of `other` to the span of the face, in the manner of Sutherland and
// Hodgman.
Manifold clip_to_face(const ConvexView& shape, const Face& face, const ConvexView& other,
                      const Pose& other_in_shape, float reach) {
    const Vec2 normal = shape.normals[face.index];
    const Vec2 tangent = perpendicular(normal);
    const Edge reference{shape.vertices[face.index], shape.vertices[next_index(shape, face.index)]};
    const Edge incident = edge_facing(other, other_in_shape, normal);
    const float radius = shape.radius + other.radius;

    // The incident edge runs against the reference edge, so its end is the lower along it.
    const float span = dot(reference.end - reference.start, tangent);
    const float low = dot(incident.end - reference.start, tangent);
    const float high = dot(incident.start - reference.start, tangent);
    const bool beside = high < 0 || low > span;

    Manifold manifold{.axis = normal, .gap = face.separation - radius};
    if (!beside) {
        std::array<Vec2, 2> ends{incident.end, incident.start};
        if (low < 0) ends[0] = lerp(incident.end, incident.start, -low / (high - low));
        if (high > span) ends[1] = lerp(incident.start, incident.end, (high - span) / (high - low));
        for (const Vec2 end : ends) {
            const float gap = dot(end - reference.start, normal) - radius;
            if (gap > reach) continue;
            manifold.points[manifold.count++] = {end - normal * (other.radius + 0.5F * gap), gap};
        }
    }
    if (manifold.count > 0 && (radius == 0 || face.separation < -collide_rounding)) return manifold;

    if (face.separation < -collide_rounding) {
        const bool start_is_deeper = dot(incident.start - incident.end, normal) < 0;
        return one_point(normal, 0, start_is_deeper ? incident.start : incident.end, manifold.gap);
    }
    // The cores are apart, and their nearest points may be two corners.
    const Edge link = shortest_link(reference, incident);
    const Vec2 offset = link.end - link.start;
    // Corners that touch leave an offset whose direction is only rounding.
    if (manifold.count == 0 && max_norm(offset) < collide_rounding) {
        return one_point(normal, 0, link.start, manifold.gap);
    }
    const bool slanted =
        magnitude(dot(offset, tangent)) > least_slant * dot(offset, normal) + collide_rounding;
    if (manifold.count > 0 && !slanted) return manifold;
    return collide_centers(link.start, shape.radius, link.end, other.radius, reach);
}

// Turns the manifold of (b, a), in b's frame, into that of (a, b) in a's.
Manifold flipped(const Manifold& manifold, const Pose& b_in_a) {
    const auto placed = [&](std::size_t index) {
        const ManifoldPoint& point = manifold.points[index];
        return ManifoldPoint{to_world(b_in_a, point.position), point.gap};
    };
    const std::size_t first = manifold.count == 2 ? 1 : 0;
    return {-rotate(b_in_a.rotation, manifold.axis),
            manifold.round_scale,
            manifold.gap,
            manifold.count,
            {placed(first), placed(1 - first)}};
}

Manifold collide_edges(const ConvexView& a, const ConvexView& b, const Pose& b_in_a, float reach) {
    const float enough = a.radius + b.radius + reach;
    const Face face_a = separating_face(a, b, b_in_a, enough);
    if (face_a.separation > enough) return {};
    const Pose a_in_b = inverse(b_in_a);
    const Face face_b = separating_face(b, a, a_in_b, enough);
    if (face_b.separation > enough) return {};

    // A near tie goes to `a`, so that rounding cannot flip the reference face back and forth.
    if (face_b.separation > face_a.separation + collide_rounding) {
        return flipped(clip_to_face(b, face_b, a, a_in_b, reach), b_in_a);
    }
    Manifold manifold = clip_to_face(a, face_a, b, b_in_a, reach);
    if (manifold.round_scale == 0) {
        manifold.gap = std::max(manifold.gap, face_b.separation - (a.radius + b.radius));
    }
    return manifold;
}

}  // namespace

Manifold collide(const ConvexView& a, const ConvexView& b, const Pose& b_in_a, float reach) {
    assert(!a.vertices.empty() && !b.vertices.empty());
    if (b.vertices.size() == 1) {
        const Vec2 center = to_world(b_in_a, b.vertices[0]);
        return a.vertices.size() == 1
                   ? collide_centers(a.vertices[0], a.radius, center, b.radius, reach)
                   : collide_with_center(a, center, b.radius, reach);
    }
    if (a.vertices.size() == 1) {
        const Vec2 center = to_local(b_in_a, a.vertices[0]);
        return flipped(collide_with_center(b, center, a.radius, reach), b_in_a);
    }
    return collide_edges(a, b, b_in_a, reach);
}

bool overlaps(const ConvexView& a, const ConvexView& b, const Pose& b_in_a) {
    const bool polygons = a.vertices.size() > 2 && b.vertices.size() > 2;
    if (polygons) {
        constexpr float just_apart = -std::numeric_limits<float>::min();
        return separating_face(a, b, b_in_a, just_apart).separation < 0 &&
               separating_face(b, a, inverse(b_in_a), just_apart).separation < 0;
    }
    const Manifold manifold = collide(a, b, b_in_a, 0);
    return manifold.count > 0 && manifold.gap < 0;
}

}  // namespace thud
