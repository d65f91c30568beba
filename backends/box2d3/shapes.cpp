#include "backends/box2d3/shapes.hpp"

namespace thud::box2d3 {

static_assert(Convex::max_vertices <= B2_MAX_POLYGON_VERTICES);

// Filled in directly, because `b2ComputeHull` welds near vertices and refuses a thin shape.
b2Polygon polygon_of(const Convex& shape, Vec2 origin, Units units) {
    b2Polygon polygon{};
    polygon.count = static_cast<int>(shape.count);
    for (std::size_t i = 0; i < shape.count; ++i) {
        polygon.vertices[i] = units.meters(shape.vertices[i] - origin);
        polygon.normals[i] = to_engine(shape.normals[i]);
        // The engine needs only a point well inside.
        polygon.centroid += polygon.vertices[i] * (1 / static_cast<float>(shape.count));
    }
    return polygon;
}

b2ShapeId attach(b2BodyId body, const b2ShapeDef& def, const Convex& piece, Vec2 origin,
                 Units units) {
    const b2Polygon core = polygon_of(piece, origin, units);
    if (piece.count == 1) {
        const b2Circle circle{core.vertices[0], units.meters(piece.radius)};
        return b2CreateCircleShape(body, &def, &circle);
    }
    if (piece.count == 2) {
        const b2Capsule capsule{core.vertices[0], core.vertices[1], units.meters(piece.radius)};
        return b2CreateCapsuleShape(body, &def, &capsule);
    }
    return b2CreatePolygonShape(body, &def, &core);
}

}  // namespace thud::box2d3
