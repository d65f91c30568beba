// Box2D 2.4 defines other types under the same names, so these go in a namespace; the functions
// keep their C linkage. The C headers that Box2D includes must be seen first, outside it.
#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {
namespace v3 {

#include <box2d/box2d.h>

namespace {

constexpr int substeps = 4;

b2BodyType type_of(Motion motion) {
    if (motion == Motion::dynamic) return b2_dynamicBody;
    return motion == Motion::kinematic ? b2_kinematicBody : b2_staticBody;
}

class Box2d3Simulation final : public Simulation {
public:
    explicit Box2d3Simulation(const Scene& scene) {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = {0, -gravity};
        def.enableSleep = scene.sleep;
        world_ = b2CreateWorld(&def);
        for (const SceneBody& body : scene.bodies) add(body);
    }

    ~Box2d3Simulation() override { b2DestroyWorld(world_); }

    void step() override { b2World_Step(world_, step_seconds, substeps); }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        const b2Transform place = b2Body_GetTransform(bodies_[body]);
        return {{place.p.x, place.p.y}, {place.q.c, place.q.s}};
    }

private:
    void add(const SceneBody& body) {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = type_of(body.motion);
        def.position = {body.position.x, body.position.y};
        def.angularVelocity = body.spin;
        bodies_.push_back(b2CreateBody(world_, &def));

        b2ShapeDef shape = b2DefaultShapeDef();
        shape.density = density;
        shape.material.friction = friction;
        if (body.radius > 0) {
            const b2Circle circle{{0, 0}, body.radius};
            b2CreateCircleShape(bodies_.back(), &shape, &circle);
        } else {
            const b2Polygon box = b2MakeOffsetBox(body.half_size.x, body.half_size.y,
                                                  {body.offset.x, body.offset.y}, b2Rot_identity);
            b2CreatePolygonShape(bodies_.back(), &shape, &box);
        }
    }

    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
};

}  // namespace
}  // namespace v3

Runner raw_box2d3_runner() {
    return {
        .name = "raw-box2d3",
        .version = THUD_ENGINE_VERSION,
        .settings = std::to_string(v3::substeps) + " substeps, 30 Hz contacts, continuous on",
        .assertions = THUD_ENGINE_ASSERTS != 0,
        .build = [](const Scene& scene) { return std::make_unique<v3::Box2d3Simulation>(scene); }};
}

}  // namespace thud::benchmark
