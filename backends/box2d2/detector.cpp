#include <box2d/b2_circle_shape.h>
#include <box2d/b2_collision.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_polygon_shape.h>

#include "backends/box2d2/parts.hpp"
#include "backends/box2d2/units.hpp"
#include "backends/common/separation.hpp"

// Box2D's manifolds compare faces only, and its distance query stops at overlap, so a pair is put
// to both. They run in pixels, where their fixed tolerances are negligible.
namespace thud::box2d2 {
namespace {

static_assert(Convex::max_vertices <= b2_maxPolygonVertices);

/// Lets a manifold function name its normal however far apart the cores are.
constexpr float endless_skin = 1e9F;
/// In pixels. A corner must beat a face by this much, so that rounding never tilts a normal.
constexpr float face_preference = 1e-3F;

b2Transform identity() {
    return {{0, 0}, b2Rot{0}};
}

/// Filled in directly, because `Set` welds near vertices and refuses a segment.
b2PolygonShape core_of(const Convex& shape) {
    b2PolygonShape core;
    core.m_count = static_cast<int32>(shape.count);
    core.m_radius = endless_skin;
    for (std::size_t i = 0; i < shape.count; ++i) {
        core.m_vertices[i] = to_engine(shape.vertices[i]);
        core.m_normals[i] = to_engine(shape.normals[i]);
    }
    return core;
}

/// Along the shortest line from one core to the other, if they are apart.
std::optional<Vec2> nearest_direction(const b2PolygonShape& a, const b2PolygonShape& b) {
    b2DistanceInput input{};
    input.proxyA.Set(a.m_vertices, a.m_count, 0);
    input.proxyB.Set(b.m_vertices, b.m_count, 0);
    input.transformA = input.transformB = identity();
    b2SimplexCache cache{};
    b2DistanceOutput output{};
    b2Distance(&output, &cache, &input);
    return detail::direction_of(from_engine(output.pointB - output.pointA));
}

Vec2 normal_toward_point(const b2PolygonShape& core, b2Vec2 point) {
    b2CircleShape circle;
    circle.m_p = point;
    b2Manifold manifold{};
    b2CollidePolygonAndCircle(&manifold, &core, identity(), &circle, identity());
    // For a point on a corner Box2D's normal is rounding error, so a face of that corner stands in.
    for (int32 i = 0; i < core.m_count; ++i) {
        if (manifold.localPoint == core.m_vertices[i]) return from_engine(core.m_normals[i]);
    }
    return from_engine(manifold.localNormal);
}

/// Of the face that parts the cores best. Two points have none.
std::optional<Vec2> face_direction(const b2PolygonShape& a, const b2PolygonShape& b) {
    if (a.m_count == 1 && b.m_count == 1) return std::nullopt;
    if (b.m_count == 1) return detail::direction_of(normal_toward_point(a, b.m_vertices[0]));
    if (a.m_count == 1) return detail::direction_of(-normal_toward_point(b, a.m_vertices[0]));
    b2Manifold manifold{};
    b2CollidePolygons(&manifold, &a, identity(), &b, identity());
    const Vec2 outward = from_engine(manifold.localNormal);
    return detail::direction_of(manifold.type == b2Manifold::e_faceB ? -outward : outward);
}

class Box2dDetector final : public Detector {
public:
    explicit Box2dDetector(float pixels_per_meter) : pixels_per_meter_(pixels_per_meter) {}

    std::unique_ptr<BroadPhase> make_broad_phase() override { return make_tree(pixels_per_meter_); }

    std::optional<Separation> collide(const Convex& a, const Convex& b, const Pose& b_in_a,
                                      float reach) override {
        const Convex other = detail::placed(b, b_in_a);
        const b2PolygonShape core_a = core_of(a);
        const b2PolygonShape core_b = core_of(other);

        // Any direction gives a lower bound on the gap, so the larger gap is the true one.
        Vec2 normal = nearest_direction(core_a, core_b).value_or(Vec2{1, 0});
        const float gap = detail::gap_along(a, other, normal);
        if (gap > reach + face_preference) return std::nullopt;
        const std::optional<Vec2> face = face_direction(core_a, core_b);
        if (face && detail::gap_along(a, other, *face) + face_preference >= gap) normal = *face;
        return detail::separation_along(a, other, normal);
    }

private:
    float pixels_per_meter_;
};

}  // namespace

std::unique_ptr<Detector> make_detector(const SimulationSettings& settings) {
    return std::make_unique<Box2dDetector>(settings.pixels_per_meter);
}

}  // namespace thud::box2d2
