// The native narrow phase's answer as a true distance.

#include <algorithm>
#include <cmath>
#include <limits>

#include <thud/backend/detector.hpp>
#include <thud/geometry/collide.hpp>
#include <thud/math.hpp>

namespace thud {
namespace {

// Clipping leaves the face's gap, which is too small where two corners are the nearest points.
Separation corner_separation(const ConvexView& a, const ConvexView& b, const Pose& b_in_a) {
    Separation nearest{.gap = std::numeric_limits<float>::max()};
    const auto consider = [&](Vec2 on_a, Vec2 on_b) {
        const float distance = length(on_b - on_a);
        if (distance < nearest.gap)
            nearest = {distance, normalized(on_b - on_a), lerp(on_a, on_b, 0.5F)};
    };
    for (std::size_t i = 0; i < a.vertices.size(); ++i) {
        const Vec2 start_a = a.vertices[i];
        const Vec2 end_a = a.vertices[(i + 1) % a.vertices.size()];
        for (std::size_t j = 0; j < b.vertices.size(); ++j) {
            const Vec2 start_b = to_world(b_in_a, b.vertices[j]);
            const Vec2 end_b = to_world(b_in_a, b.vertices[(j + 1) % b.vertices.size()]);
            consider(start_a, nearest_on_segment(start_b, end_b, start_a));
            consider(nearest_on_segment(start_a, end_a, start_b), start_b);
        }
    }
    return nearest;
}

}  // namespace

std::optional<Separation> native_separation(const ConvexView& a, const ConvexView& b,
                                            const Pose& b_in_a, float reach) {
    const Manifold manifold = collide(a, b, b_in_a, reach);
    if (manifold.count == 0) return std::nullopt;
    const ManifoldPoint& first = manifold.points[0];
    if (manifold.round_scale > 0) {
        const float axis_length = length(manifold.axis);
        return Separation{axis_length * manifold.round_scale - (a.radius + b.radius),
                          manifold.axis / axis_length, first.position};
    }

    const ManifoldPoint& last = manifold.points[manifold.count - 1];
    const float least = std::min(first.gap, last.gap);
    const bool sharp = a.radius + b.radius == 0;
    if (sharp && manifold.gap > 1e-3F && least > manifold.gap + 1e-3F) {
        return corner_separation(a, b, b_in_a);
    }
    // A corner that is clearly the deeper one is the contact; a face lying flat meets in the
    // middle.
    const float tilt = std::abs(first.gap - last.gap);
    const bool flat =
        std::max(first.gap, last.gap) < 0 || tilt < 0.01F * length(last.position - first.position);
    const Vec2 deeper = first.gap < last.gap ? first.position : last.position;
    return Separation{manifold.gap, manifold.axis,
                      flat ? lerp(first.position, last.position, 0.5F) : deeper};
}

}  // namespace thud
