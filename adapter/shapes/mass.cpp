#include "shapes/mass.hpp"

#include <numbers>

#include <thud/math.hpp>

namespace thud::detail {
namespace {

// A rectangle with half a disc on each end.
MassProperties capsule_mass(Vec2 a, Vec2 b, float radius) {
    const float span = length(b - a);
    const float disc = std::numbers::pi_v<float> * radius * radius;
    const float rectangle = 2 * radius * span;
    const float half_disc_offset = 4 * radius / (3 * std::numbers::pi_v<float>);
    const float inertia = rectangle * (span * span + 4 * radius * radius) / 12 +
                          disc * (radius * radius / 2 + span * span / 4 + span * half_disc_offset);
    return {disc + rectangle, lerp(a, b, 0.5F), inertia};
}

// Sums a fan of triangles from the first vertex, in doubles because the terms nearly cancel.
MassProperties polygon_mass(std::span<const Vec2> vertices) {
    double area = 0;
    double moment_x = 0;
    double moment_y = 0;
    double inertia = 0;
    for (std::size_t i = 1; i + 1 < vertices.size(); ++i) {
        const double ux = double{vertices[i].x} - vertices[0].x;
        const double uy = double{vertices[i].y} - vertices[0].y;
        const double vx = double{vertices[i + 1].x} - vertices[0].x;
        const double vy = double{vertices[i + 1].y} - vertices[0].y;
        const double triangle = (ux * vy - uy * vx) / 2;
        area += triangle;
        moment_x += triangle * (ux + vx) / 3;
        moment_y += triangle * (uy + vy) / 3;
        inertia += triangle * (ux * ux + ux * vx + vx * vx + uy * uy + uy * vy + vy * vy) / 6;
    }
    // Rounding can flatten a tiny box that lies far from its body's origin.
    if (area <= 0) return capsule_mass(vertices[0], vertices[2], 0.5F);
    inertia -= (moment_x * moment_x + moment_y * moment_y) / area;
    const Vec2 center{static_cast<float>(vertices[0].x + moment_x / area),
                      static_cast<float>(vertices[0].y + moment_y / area)};
    return {static_cast<float>(area), center, static_cast<float>(inertia)};
}

}  // namespace

float area_of(const ConvexView& shape) {
    return shape.vertices.size() > 2 || shape.radius > 0 ? mass_of(shape).mass : 0;
}

MassProperties mass_of(const ConvexView& shape) {
    if (shape.vertices.size() > 2) return polygon_mass(shape.vertices);
    return capsule_mass(shape.vertices.front(), shape.vertices.back(),
                        shape.radius > 0 ? shape.radius : 0.5F);
}

MassProperties combined(std::span<const MassProperties> parts) {
    double mass = 0;
    double moment_x = 0;
    double moment_y = 0;
    for (const MassProperties& part : parts) {
        mass += part.mass;
        moment_x += double{part.mass} * part.center.x;
        moment_y += double{part.mass} * part.center.y;
    }
    const Vec2 center{static_cast<float>(moment_x / mass), static_cast<float>(moment_y / mass)};
    double inertia = 0;
    for (const MassProperties& part : parts) {
        inertia += part.inertia + double{part.mass} * length_squared(part.center - center);
    }
    return {static_cast<float>(mass), center, static_cast<float>(inertia)};
}

}  // namespace thud::detail
