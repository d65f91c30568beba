#include "ccd/impulse.hpp"

#include <algorithm>

namespace thud::detail {
namespace {

/// Two bodies, and a direction in which a point of them can be pushed apart.
struct Row {
    ImpactBody& a;
    ImpactBody& b;
    Vec2 point;
    Vec2 direction;

    [[nodiscard]] float lever(const ImpactBody& body) const {
        return cross(point - body.center, direction);
    }
    [[nodiscard]] float speed() const {
        return dot(b.velocity.linear - a.velocity.linear, direction) +
               b.velocity.angular * lever(b) - a.velocity.angular * lever(a);
    }
    /// The speed that a unit impulse along `other` adds along this row.
    [[nodiscard]] double response_to(const Row& other) const {
        return double{a.inverse_mass} + b.inverse_mass +
               double{a.inverse_inertia} * lever(a) * other.lever(a) +
               double{b.inverse_inertia} * lever(b) * other.lever(b);
    }
    void push(double impulse) const {
        a.velocity.linear -= direction * static_cast<float>(impulse * a.inverse_mass);
        a.velocity.angular -= static_cast<float>(impulse * a.inverse_inertia * lever(a));
        b.velocity.linear += direction * static_cast<float>(impulse * b.inverse_mass);
        b.velocity.angular += static_cast<float>(impulse * b.inverse_inertia * lever(b));
    }
};

// The least impulses, neither of them a pull, after which both rows part at `speed` or more.
std::array<double, 2> stopping_impulses(const Row& first, const Row& second, float speed) {
    const double lack_1 = speed - first.speed();
    const double lack_2 = speed - second.speed();
    const double own_1 = first.response_to(first);
    const double own_2 = second.response_to(second);
    const double shared = first.response_to(second);
    if (own_1 <= 0 || std::max(lack_1, lack_2) <= 0) return {};
    if (lack_1 > 0 && lack_1 / own_1 * shared >= lack_2) return {lack_1 / own_1, 0};
    if (lack_2 > 0 && lack_2 / own_2 * shared >= lack_1) return {0, lack_2 / own_2};
    const double determinant = own_1 * own_2 - shared * shared;
    // The two points are as good as one.
    if (determinant <= 1e-9 * own_1 * own_2) return {std::max(lack_1, lack_2) / own_1, 0};
    return {(lack_1 * own_2 - lack_2 * shared) / determinant,
            (lack_2 * own_1 - lack_1 * shared) / determinant};
}

/// Applies those impulses `factor` times over, and returns their sum.
double push_ends(ImpactBody& a, ImpactBody& b, const ImpactSurface& surface, float speed,
                 float factor) {
    const Row first{a, b, surface.points[0], surface.normal};
    const Row second{a, b, surface.points[1], surface.normal};
    const auto [on_first, on_second] = stopping_impulses(first, second, speed);
    first.push(on_first * factor);
    second.push(on_second * factor);
    return (on_first + on_second) * factor;
}

Vec2 middle_of(const ImpactSurface& surface) {
    return lerp(surface.points[0], surface.points[1], 0.5F);
}

}  // namespace

Vec2 relative_velocity(const ImpactBody& a, const ImpactBody& b, const ImpactSurface& surface) {
    const Vec2 point = middle_of(surface);
    return velocity_at(b.velocity, point - b.center) - velocity_at(a.velocity, point - a.center);
}

// The rebound is a share of the impulse that stopped them (Poisson's rule), and friction follows as
// a step of its own that only ever slows the slip. Neither can add energy.
double apply_impact(ImpactBody& a, ImpactBody& b, const ImpactSurface& surface) {
    const double pressure = push_ends(a, b, surface, 0, 1 + surface.restitution);
    if (pressure <= 0) return 0;
    const Row slip{a, b, middle_of(surface), perpendicular(surface.normal)};
    const double grip = surface.friction * pressure;
    slip.push(std::clamp(-slip.speed() / slip.response_to(slip), -grip, grip));
    return pressure + push_ends(a, b, surface, 0, 1);
}

void push_apart(ImpactBody& a, ImpactBody& b, const ImpactSurface& surface, float speed) {
    push_ends(a, b, surface, speed, 1);
}

}  // namespace thud::detail
