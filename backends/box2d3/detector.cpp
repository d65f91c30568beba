#include "backends/box2d3/parts.hpp"
#include "backends/box2d3/shapes.hpp"
#include "backends/common/two_query_detector.hpp"

namespace thud::box2d3 {
namespace {

b2ShapeProxy proxy_of(const Convex& shape) {
    b2ShapeProxy proxy{};
    proxy.count = static_cast<int>(shape.count);
    for (std::size_t i = 0; i < shape.count; ++i) proxy.points[i] = to_engine(shape.vertices[i]);
    return proxy;
}

b2Polygon core_of(const Convex& shape) {
    b2Polygon core = polygon_of(shape, {}, Units{});
    core.radius = detail::TwoQueryDetector::endless_skin;
    return core;
}

/// For cores that meet corner to corner, where rounding can leave the engine with no normal.
Vec2 best_face_normal(const Convex& a, const Convex& b) {
    Vec2 best = a.normals[0];
    const auto consider = [&](Vec2 normal) {
        if (detail::gap_along(a, b, normal) > detail::gap_along(a, b, best)) best = normal;
    };
    for (const Vec2 normal : a.view().normals) consider(normal);
    for (std::size_t i = 0; b.count > 1 && i < b.count; ++i) consider(-b.normals[i]);
    return best;
}

class Box2dDetector final : public detail::TwoQueryDetector {
public:
    explicit Box2dDetector(float pixels_per_meter) : pixels_per_meter_(pixels_per_meter) {}

    std::unique_ptr<BroadPhase> make_broad_phase() override { return make_tree(pixels_per_meter_); }

private:
    [[nodiscard]] Vec2 nearest_axis(const Convex& a, const Convex& b) const override {
        const b2DistanceInput input{proxy_of(a), proxy_of(b), b2Transform_identity,
                                    b2Transform_identity, false};
        b2SimplexCache cache{};
        return from_engine(b2ShapeDistance(&input, &cache, nullptr, 0).normal);
    }

    [[nodiscard]] Vec2 axis_to_point(const Convex& polygon, Vec2 point) const override {
        const b2Polygon core = core_of(polygon);
        const b2Circle circle{to_engine(point), 0};
        const b2Manifold manifold =
            b2CollidePolygonAndCircle(&core, b2Transform_identity, &circle, b2Transform_identity);
        const Vec2 axis = from_engine(manifold.normal);
        return axis != Vec2{} ? axis : best_face_normal(polygon, Convex::circle(point, 0));
    }

    [[nodiscard]] Vec2 axis_of_faces(const Convex& a, const Convex& b) const override {
        const b2Polygon core_a = core_of(a);
        const b2Polygon core_b = core_of(b);
        const b2Manifold manifold =
            b2CollidePolygons(&core_a, b2Transform_identity, &core_b, b2Transform_identity);
        return manifold.pointCount == 2 ? from_engine(manifold.normal) : best_face_normal(a, b);
    }

    float pixels_per_meter_;
};

}  // namespace

std::unique_ptr<Detector> make_detector(const SimulationSettings& settings) {
    return std::make_unique<Box2dDetector>(settings.pixels_per_meter);
}

}  // namespace thud::box2d3
