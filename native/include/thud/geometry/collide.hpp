#pragma once

#include <array>
#include <cstdint>

#include <thud/geometry/convex.hpp>

namespace thud {

struct ManifoldPoint {
    /// Between the two surfaces.
    Vec2 position{};
    /// Negative in overlap. Moving `b` by `m` adds about `dot(axis, m)` to it.
    float gap = 0;
};

/// How two convex shapes meet, found without a square root.
///
/// Against a face, `axis` is a unit normal and gaps are true distances. Between two corners or
/// centres it is their offset divided by `round_scale`, which has length 1 exactly at touch. The
/// gap then has the right sign, and moving `b` by less than it along `axis` cannot close it.
struct Manifold {
    /// Points from `a` to `b`.
    Vec2 axis{};
    /// Zero against a face.
    float round_scale = 0;
    /// The least gap along `axis`, which may lie outside the span of the points.
    float gap = 0;
    std::uint32_t count = 0;
    /// In order along `perpendicular(axis)`, so that each keeps its place from step to step.
    std::array<ManifoldPoint, 2> points{};
};

/// The manifold of `a` and `b`, in the frame of `a`, where `b` stands at `b_in_a`.
/// It has no points if they are known to be more than `reach` pixels apart.
[[nodiscard]] Manifold collide(const ConvexView& a, const ConvexView& b, const Pose& b_in_a,
                               float reach);

/// Whether the shapes overlap. Those that only touch do not; two segments that cross do.
[[nodiscard]] bool overlaps(const ConvexView& a, const ConvexView& b, const Pose& b_in_a);

}  // namespace thud
