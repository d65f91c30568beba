#include "backends/box2d2/proxy_shape.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_contact.h>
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
Vec2 miter_of(Vec2 normal_before, Vec2 normal_after) {
    constexpr float sharpest = 1e-12F;
    const Vec2 sum = normal_before + normal_after;
    return sum * (2 / std::max(length_squared(sum), sharpest));
}

Vec2 miter_at(const Convex& polygon, std::size_t corner) {
    return miter_of(polygon.normals[(corner + polygon.count - 1) % polygon.count],
                    polygon.normals[corner]);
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

void attach_proxy_shape(b2Body& body, b2FixtureDef material, const Convex& piece, Vec2 origin,
                        Units units, std::vector<b2Fixture*>& fixtures) {
    assert(piece.count > 2 || piece.radius > 0);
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

void sharpen_corner(b2Contact& contact) {
    const b2Fixture& a = *contact.GetFixtureA();
    const b2Fixture& b = *contact.GetFixtureB();
    if (a.GetType() != b2Shape::e_polygon || b.GetType() != b2Shape::e_circle) return;
    const auto& polygon = *static_cast<const b2PolygonShape*>(a.GetShape());
    b2Manifold& manifold = *contact.GetManifold();
    const b2Vec2* const end = polygon.m_vertices + polygon.m_count;
    const b2Vec2* const vertex = std::find(polygon.m_vertices, end, manifold.localPoint);
    if (vertex == end) return;

    const auto index = static_cast<int32>(vertex - polygon.m_vertices);
    const b2Vec2 after = polygon.m_normals[index];
    const b2Vec2 before = polygon.m_normals[(index + polygon.m_count - 1) % polygon.m_count];
    const float inset = polygon.m_radius - overhang;
    const b2Vec2 corner =
        *vertex + inset * to_engine(miter_of(from_engine(before), from_engine(after)));
    b2Vec2 normal =
        a.GetBody()->GetLocalPoint(b.GetBody()->GetWorldPoint(manifold.points[0].localPoint)) -
        corner;
    if (b2Dot(normal, manifold.localNormal) <= 0 || normal.Normalize() == 0) return;
    if (b2Cross(after, normal) >= 0 && b2Dot(after, normal) > 0) {
        normal = after;
    } else if (b2Cross(before, normal) <= 0 && b2Dot(before, normal) > 0) {
        normal = before;
    }
    manifold.localNormal = normal;
    manifold.localPoint = corner - inset * normal;
}

void shift_proxy_shape(b2Fixture& fixture, b2Vec2 offset) {
    if (fixture.GetType() == b2Shape::e_circle) {
        static_cast<b2CircleShape*>(fixture.GetShape())->m_p += offset;
        return;
    }
    auto& polygon = *static_cast<b2PolygonShape*>(fixture.GetShape());
    for (int32 i = 0; i < polygon.m_count; ++i) polygon.m_vertices[i] += offset;
}

}  // namespace thud::box2d2
