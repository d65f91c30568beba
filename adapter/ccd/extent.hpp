#pragma once

#include <algorithm>
#include <vector>

#include "model/body_table.hpp"

namespace thud::detail {

/// The measures of a body's shape that say how far it may move unswept. In the body's frame.
struct Extent {
    /// What the body turns about.
    Vec2 pivot{};
    /// A turn by one radian moves the outline no farther than this. Zero for a centred disc.
    float arm = 0;
    /// A large disc within one piece: about the pivot, unless that has little room.
    Vec2 core{};
    float core_radius = 0;
    /// False for a shape with no pieces, such as a blank mask.
    bool has_core = false;

    /// How deep a step may leave the body in a wall, in pixels. From there a solver pushes it back
    /// out on the side that it came from. Engines rest up to half a pixel deep.
    [[nodiscard]] float safe_depth() const { return std::max(core_radius / 2, 0.5F); }
    /// Whether the core's centre could reach a wall at this depth, and needs a sweep of its own.
    [[nodiscard]] bool exposes_core(float depth) const { return depth > 0.75F * core_radius; }
    /// How near that centre may then come. A point rests 0.05 px from a wall.
    [[nodiscard]] float core_gap() const { return std::max(core_radius / 4, 0.02F); }

    /// No point of the outline is farther than this from where it was, in pixels.
    [[nodiscard]] float distance(const Pose& from, const Pose& to) const {
        const Vec2 turn{to.rotation.cos - from.rotation.cos, to.rotation.sin - from.rotation.sin};
        return sum_norm(to_world(to, pivot) - to_world(from, pivot)) + sum_norm(turn) * arm;
    }
    /// Whether the body covers more than its own thickness by moving this far.
    [[nodiscard]] bool is_fast(float distance) const {
        return distance > std::max(2 * core_radius, 0.5F);
    }
};

/// Of a dynamic solid body. It visits every piece, with `pieces` for scratch space.
[[nodiscard]] Extent measured_extent(const BodyRecord& record, std::vector<Convex>& pieces);
/// Of any body, from its bounds alone. `core` is not set.
[[nodiscard]] Extent rough_extent(const BodyRecord& record);

/// How far the piece's vertices lie from `pivot`. Its rounding looks the same at any angle.
[[nodiscard]] float arm_of(const ConvexView& piece, Vec2 pivot);
[[nodiscard]] inline float arm_of(const Bounds& bounds, Vec2 pivot) {
    return length(max_each(abs_each(bounds.min - pivot), abs_each(bounds.max - pivot)));
}

}  // namespace thud::detail
