#include <box2d/b2_circle_shape.h>
#include <box2d/b2_collision.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_polygon_shape.h>

#include "backends/box2d2/parts.hpp"
#include "backends/box2d2/units.hpp"
#include "backends/common/two_query_detector.hpp"

namespace thud::box2d2 {
namespace {

static_assert(Convex::max_vertices <= b2_maxPolygonVertices);

b2Transform identity() {
    return {{0, 0}, b2Rot{0}};
}

/// Filled in directly, because `Set` welds near vertices and refuses a segment.
b2PolygonShape core_of(const Convex& shape) {
    b2PolygonShape core;
    core.m_count = static_cast<int32>(shape.count);
    core.m_radius = detail::TwoQueryDetector::endless_skin;
    for (std::size_t i = 0; i < shape.count; ++i) {
        core.m_vertices[i] = to_engine(shape.vertices[i]);
        core.m_normals[i] = to_engine(shape.normals[i]);
    }
    return core;
}

class Box2dDetector final : public detail::TwoQueryDetector {
public:
    explicit Box2dDetector(float pixels_per_meter) : pixels_per_meter_(pixels_per_meter) {}

    std::unique_ptr<BroadPhase> make_broad_phase() override { return make_tree(pixels_per_meter_); }

private:
    [[nodiscard]] Vec2 nearest_axis(const Convex& a, const Convex& b) const override {
        const b2PolygonShape core_a = core_of(a);
        const b2PolygonShape core_b = core_of(b);
        b2DistanceInput input{};
        input.proxyA.Set(core_a.m_vertices, core_a.m_count, 0);
        input.proxyB.Set(core_b.m_vertices, core_b.m_count, 0);
        input.transformA = input.transformB = identity();
        b2SimplexCache cache{};
        b2DistanceOutput output{};
        b2Distance(&output, &cache, &input);
        return from_engine(output.pointB - output.pointA);
    }

    [[nodiscard]] Vec2 axis_to_point(const Convex& polygon, Vec2 point) const override {
        const b2PolygonShape core = core_of(polygon);
        b2CircleShape circle;
        circle.m_p = to_engine(point);
        b2Manifold manifold{};
        b2CollidePolygonAndCircle(&manifold, &core, identity(), &circle, identity());
        // For a point on a corner the normal is rounding error, so a face of that corner stands in.
        for (int32 i = 0; i < core.m_count; ++i) {
            if (manifold.localPoint == core.m_vertices[i]) return from_engine(core.m_normals[i]);
        }
        return from_engine(manifold.localNormal);
    }

    [[nodiscard]] Vec2 axis_of_faces(const Convex& a, const Convex& b) const override {
        const b2PolygonShape core_a = core_of(a);
        const b2PolygonShape core_b = core_of(b);
        b2Manifold manifold{};
        b2CollidePolygons(&manifold, &core_a, identity(), &core_b, identity());
        const Vec2 outward = from_engine(manifold.localNormal);
        return manifold.type == b2Manifold::e_faceB ? -outward : outward;
    }

    float pixels_per_meter_;
};

}  // namespace

std::unique_ptr<Detector> make_detector(const SimulationSettings& settings) {
    return std::make_unique<Box2dDetector>(settings.pixels_per_meter);
}

}  // namespace thud::box2d2
