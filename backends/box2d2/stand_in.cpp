#include "backends/box2d2/stand_in.hpp"

#include <algorithm>
#include <cmath>

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

namespace thud::box2d2 {
namespace {

constexpr float overhang = resting_overlap / 2;

b2CircleShape circle_at(b2Vec2 center, float radius) {
    b2CircleShape circle;
    circle.m_p = center;
    circle.m_radius = radius + overhang;
    return circle;
}

/// How a corner moves outward when both of its faces do so by one unit.
Vec2 miter_at(const Convex& polygon, std::size_t corner) {
    constexpr float sharpest = 1e-12F;
    const Vec2 sum =
        polygon.normals[corner] + polygon.normals[(corner + polygon.count - 1) % polygon.count];
    return sum * (2 / std::max(length_squared(sum), sharpest));
}

/// How far to draw a polygon's faces in to make room for its skin, in meters. Box2D's continuous
/// collision needs the skin, so it is thinned only where it would cost half of an edge or blunt a
/// sharp corner.
float inset_of(const Convex& polygon, Units units) {
    float inset = b2_polygonRadius - overhang;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const std::size_t next = (i + 1) % polygon.count;
        const Vec2 miter = miter_at(polygon, i);
        const float blunting = std::sqrt(length_squared(miter)) - 1;
        if (inset * blunting > b2_linearSlop) inset = b2_linearSlop / blunting;

        const Vec2 along = perpendicular(polygon.normals[i]);
        const float spare =
            units.meters(dot(polygon.vertices[next] - polygon.vertices[i], along)) / 2;
        const float shortening = dot(miter_at(polygon, next) - miter, along);
        if (shortening > 0 && inset * shortening > spare) inset = spare / shortening;
    }
    return std::max(inset, 0.0F);
}

/// Filled in directly, because `Set` welds near vertices and asserts on a small area.
b2PolygonShape polygon_for(const Convex& polygon, Vec2 origin, Units units) {
    const float inset = inset_of(polygon, units);
    b2PolygonShape shape;
    shape.m_count = static_cast<int32>(polygon.count);
    shape.m_radius = inset + overhang;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        shape.m_vertices[i] =
            units.meters(polygon.vertices[i] - origin) - inset * to_engine(miter_at(polygon, i));
        shape.m_normals[i] = to_engine(polygon.normals[i]);
    }
    return shape;
}

/// The box between a capsule's two end circles.
Convex shaft_of(const Convex& capsule) {
    const Vec2 along = perpendicular(capsule.normals[0]);
    const float length = dot(capsule.vertices[1] - capsule.vertices[0], along);
    return Convex::box(lerp(capsule.vertices[0], capsule.vertices[1], 0.5F),
                       {length / 2, capsule.radius}, {along.x, along.y});
}

}  // namespace

void attach_stand_in(b2Body& body, b2FixtureDef material, const Convex& piece, Vec2 origin,
                     Units units, std::vector<b2Fixture*>& fixtures) {
    const auto attach = [&](const b2Shape& shape) {
        material.shape = &shape;
        fixtures.push_back(body.CreateFixture(&material));
    };
    if (piece.count > 2) {
        attach(polygon_for(piece, origin, units));
        return;
    }
    for (const Vec2 center : piece.view().vertices) {
        attach(circle_at(units.meters(center - origin), units.meters(piece.radius)));
    }
    if (piece.count == 2) attach(polygon_for(shaft_of(piece), origin, units));
}

void shift_stand_in(b2Fixture& fixture, b2Vec2 offset) {
    if (fixture.GetType() == b2Shape::e_circle) {
        static_cast<b2CircleShape*>(fixture.GetShape())->m_p += offset;
        return;
    }
    auto& polygon = *static_cast<b2PolygonShape*>(fixture.GetShape());
    for (int32 i = 0; i < polygon.m_count; ++i) polygon.m_vertices[i] += offset;
}

}  // namespace thud::box2d2
