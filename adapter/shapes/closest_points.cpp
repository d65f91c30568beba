// The nearest points of two shapes, however far apart they are.

#include <algorithm>
#include <limits>
#include <vector>

#include <thud/pair_tests.hpp>

#include "shapes/pair_tester.hpp"

namespace thud {
namespace {

// Two convex cores that are apart are nearest at a corner of one of them.
void keep_closest(const Convex& a, const Convex& b, const Pose& b_in_a, ClosestPoints& best) {
    const auto consider = [&](Vec2 on_a, Vec2 on_b) {
        const float distance = length(on_b - on_a) - a.radius - b.radius;
        if (distance >= best.distance) return;
        const Vec2 toward = normalized(on_b - on_a);
        best = {on_a + toward * a.radius, on_b - toward * b.radius, distance};
    };
    for (std::size_t i = 0; i < a.count; ++i) {
        for (std::size_t j = 0; j < b.count; ++j) {
            const Vec2 corner_b = to_world(b_in_a, b.vertices[j]);
            const Vec2 next_b = to_world(b_in_a, b.vertices[(j + 1) % b.count]);
            consider(a.vertices[i], nearest_on_segment(corner_b, next_b, a.vertices[i]));
            consider(nearest_on_segment(a.vertices[i], a.vertices[(i + 1) % a.count], corner_b),
                     corner_b);
        }
    }
}

}  // namespace

std::optional<ClosestPoints> closest_points(const PosedShape& a, const PosedShape& b) {
    if (a.shape().is_empty() || b.shape().is_empty()) return std::nullopt;
    if (const std::optional<Contact> inside = contact(a, b))
        return ClosestPoints{inside->point, inside->point, 0};

    const Pose b_in_a = to_local(a.pose(), b.pose());
    const Bounds bounds_b = b.shape().bounds(b_in_a);
    if (a.shape().bounds().is_empty() || bounds_b.is_empty()) return std::nullopt;
    const float farthest = sum_norm(merged(a.shape().bounds(), bounds_b).size());
    ClosestPoints best{.distance = std::numeric_limits<float>::max()};
    // The search widens, so that a large level gives only the pieces that are near.
    detail::PiecePairs pairs;
    for (float reach = 1;; reach *= 4) {
        pairs.any(a.shape(), b.shape(), b_in_a, reach, [&](const Convex& of_a, const Convex& of_b) {
            keep_closest(of_a, of_b, b_in_a, best);
            return false;
        });
        if (best.distance <= reach) break;
        // Only a grid with no tiles has no pieces.
        if (reach > farthest) return std::nullopt;
    }
    return ClosestPoints{to_world(a.pose(), best.on_a), to_world(a.pose(), best.on_b),
                         std::max(best.distance, 0.0F)};
}

}  // namespace thud
