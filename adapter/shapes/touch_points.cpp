#include "shapes/touch_points.hpp"

#include <algorithm>
#include <span>

#include <thud/geometry/collide.hpp>

namespace thud::detail {

void append_touch_points(const PlacedShape& a, const PlacedShape& b, float reach,
                         std::vector<Separation>& points) {
    const Pose b_in_a = to_local(a.pose, b.pose);
    const auto first = std::ssize(points);
    // Pieces that abut each give the point at their join.
    const auto add = [&](float gap, Vec2 normal, Vec2 point) {
        constexpr float same_direction = 0.9999F;
        const Separation found{gap, rotate(a.pose.rotation, normal), to_world(a.pose, point)};
        const auto repeats = [&](const Separation& known) {
            return max_norm(known.point - found.point) <= weld_distance(found.point) &&
                   dot(known.normal, found.normal) > same_direction;
        };
        if (gap <= reach && std::none_of(points.begin() + first, points.end(), repeats))
            points.push_back(found);
    };

    Seams seams;
    PiecePairs{}.any(a.shape, b.shape, b_in_a, reach, [&](const Convex& of_a, const Convex& of_b) {
        const std::optional<Separation> least =
            native_separation(of_a.view(), of_b.view(), b_in_a, reach);
        if (!least || least->gap > reach) return false;
        const Manifold manifold = collide(of_a.view(), of_b.view(), b_in_a, reach);
        const bool faces = manifold.count == 2 && least->normal == manifold.axis;
        const Vec2 start = faces ? manifold.points[0].position : least->point;
        const Vec2 end = faces ? manifold.points[1].position : least->point;
        if (seams.is_ghost(a.shape, of_a, least->normal, {start, end}, least->gap) ||
            seams.is_ghost(b.shape, of_b, unrotate(b_in_a.rotation, -least->normal),
                           {to_local(b_in_a, start), to_local(b_in_a, end)}, least->gap)) {
            return false;
        }
        add(faces ? manifold.points[0].gap : least->gap, least->normal, start);
        if (faces) add(manifold.points[1].gap, least->normal, end);
        return false;
    });
}

}  // namespace thud::detail
