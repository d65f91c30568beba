#pragma once

#include <array>

#include <thud/geometry/dynamics.hpp>

namespace thud::detail {

/// One side of an impact. It has no inverse mass or inertia if it gives way to nothing.
struct ImpactBody {
    Velocity velocity{};
    float inverse_mass = 0;
    float inverse_inertia = 0;
    /// In the world.
    Vec2 center{};
};

struct ImpactSurface {
    /// Of length 1, from the first body to the second.
    Vec2 normal{};
    /// The ends of what touches; equal at a corner.
    std::array<Vec2, 2> points{};
    float restitution = 0;
    float friction = 0;
};

/// Of the second body relative to the first, at the middle of the surface.
[[nodiscard]] Vec2 relative_velocity(const ImpactBody& a, const ImpactBody& b,
                                     const ImpactSurface& surface);

/// Bounces the two off each other. It keeps their momentum and adds no energy. Returns the impulse
/// along the normal, which is zero unless they were closing.
double apply_impact(ImpactBody& a, ImpactBody& b, const ImpactSurface& surface);

/// Has the two part at no less than `speed`, with no bounce or friction.
void push_apart(ImpactBody& a, ImpactBody& b, const ImpactSurface& surface, float speed);

}  // namespace thud::detail
