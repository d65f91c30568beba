#include "shapes/shared_area.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "shapes/mass.hpp"

namespace thud::detail {
namespace {

// With this many, a round outline is off by less than 0.4% of its radius.
constexpr std::size_t round_corners = 32;

/// Of a polygon with the area of the unit circle. None lies on an axis, so each half is a cap.
const std::array<Vec2, round_corners>& unit_round() {
    static const auto corners = [] {
        constexpr double step = 2 * std::numbers::pi / round_corners;
        const float size = std::sqrt(static_cast<float>(step) / radians(step).rotation().sin);
        std::array<Vec2, round_corners> all{};
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = rotate(radians(step * (static_cast<double>(i) + 0.5)).rotation(), {0, -size});
        }
        return all;
    }();
    return corners;
}

void trace_piece(const Convex& piece, const Pose& pose, std::vector<Vec2>& outline) {
    outline.clear();
    if (piece.count > 2) {
        for (const Vec2 vertex : piece.view().vertices) outline.push_back(to_world(pose, vertex));
    } else if (piece.radius > 0) {
        const Vec2 first = to_world(pose, piece.vertices[0]);
        const Vec2 last = to_world(pose, piece.vertices[piece.count - 1]);
        const Vec2 along = normalized(last - first);
        for (const Vec2 corner : unit_round()) {
            outline.push_back((corner.x > 0 ? last : first) +
                              rotate({along.x, along.y}, corner) * piece.radius);
        }
    }
}

// Rounding can leave a sliver with no area, which `mass_of` would take for a thin rod.
bool encloses_area(const std::vector<Vec2>& outline) {
    constexpr float min_area = 1e-4F;
    float twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        twice += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    return twice > 2 * min_area;
}

}  // namespace

void AreaClipper::clip_to_edge(Vec2 start, Vec2 end) {
    kept_.clear();
    for (std::size_t i = 0; i < clipped_.size(); ++i) {
        const Vec2 from = clipped_[i];
        const Vec2 to = clipped_[(i + 1) % clipped_.size()];
        const float from_inside = cross(end - start, from - start);
        const float to_inside = cross(end - start, to - start);
        if (from_inside >= 0) kept_.push_back(from);
        if ((from_inside >= 0) != (to_inside >= 0))
            kept_.push_back(lerp(from, to, from_inside / (from_inside - to_inside)));
    }
    clipped_.swap(kept_);
}

SharedArea AreaClipper::shared(const PlacedShape& shape, const PlacedShape& region) {
    // Round outlines keep to the region's axes, so that a floating ball is not turned by its
    // corners.
    const Pose in_region = to_local(region.pose, shape.pose);
    patches_.clear();
    pairs_.any(region.shape, shape.shape, in_region, 0,
               [&](const Convex& window, const Convex& piece) {
                   trace_piece(window, {-in_region.position}, window_);
                   if (window_.empty()) return false;
                   trace_piece(piece, {{}, in_region.rotation}, clipped_);
                   for (std::size_t i = 0; i < window_.size(); ++i)
                       clip_to_edge(window_[i], window_[(i + 1) % window_.size()]);
                   if (encloses_area(clipped_))
                       patches_.push_back(mass_of(ConvexView{.vertices = clipped_}));
                   return false;
               });
    if (patches_.empty()) return {};
    const MassProperties whole = combined(patches_);
    return {whole.mass, unrotate(in_region.rotation, whole.center), whole.inertia};
}

}  // namespace thud::detail
