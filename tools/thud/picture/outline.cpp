#include "outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace thud::command {
namespace {

/// In picture pixels.
constexpr float point_radius = 3;
constexpr float segment_radius = 1.5F;
constexpr float overscan = 16;

/// Adds the half circle that bulges from `center` toward the unit vector `outward`.
void add_cap(Outline& outline, Vec2 center, Vec2 outward, float radius) {
    // This many chords stay within a tenth of a pixel of the arc.
    const int chords = 4 + static_cast<int>(4 * std::sqrt(radius));
    for (int i = 0; i <= chords; ++i) {
        const Angle turn = radians(std::numbers::pi * (static_cast<double>(i) / chords - 0.5));
        outline.push_back(center + rotate(turn.rotation(), outward) * radius);
    }
}

/// The part where `dot(point, axis) <= limit`: one pass of Sutherland and Hodgman's clipping.
Outline clipped(const Outline& outline, Vec2 axis, float limit) {
    Outline kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i];
        const Vec2 to = outline[(i + 1) % outline.size()];
        const float from_room = limit - dot(from, axis);
        const float to_room = limit - dot(to, axis);
        if (from_room >= 0) kept.push_back(from);
        if ((from_room >= 0) != (to_room >= 0)) {
            kept.push_back(lerp(from, to, from_room / (from_room - to_room)));
        }
    }
    return kept;
}

}  // namespace

Outline outline_of(const Convex& piece, const Pose& pose, const Camera& camera) {
    Outline outline;
    for (const Vec2 vertex : piece.view().vertices) {
        outline.push_back(camera.to_picture(to_world(pose, vertex)));
    }
    // Outlines that ran opposite ways would cancel where they overlap.
    if (camera.y_axis == YAxis::up) std::ranges::reverse(outline);
    if (piece.count <= 2) {
        const Vec2 first = outline.front();
        const Vec2 last = outline.back();
        const Vec2 along = normalized(last - first);
        const float bare_radius = piece.count == 1 ? point_radius : segment_radius;
        const float radius = piece.radius > 0 ? piece.radius * camera.zoom : bare_radius;
        outline.clear();
        add_cap(outline, last, along, radius);
        add_cap(outline, first, -along, radius);
    }
    outline = clipped(outline, {-1, 0}, overscan);
    outline = clipped(outline, {0, -1}, overscan);
    outline = clipped(outline, {1, 0}, camera.size.x + overscan);
    return clipped(outline, {0, 1}, camera.size.y + overscan);
}

}  // namespace thud::command
