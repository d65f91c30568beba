#include <box2d/b2_body.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_world.h>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {
namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;

b2BodyType type_of(Motion motion) {
    if (motion == Motion::dynamic) return b2_dynamicBody;
    return motion == Motion::kinematic ? b2_kinematicBody : b2_staticBody;
}

class Box2d2Simulation final : public Simulation {
public:
    explicit Box2d2Simulation(const Scene& scene) : world_({0, -gravity}) {
        world_.SetAllowSleeping(scene.sleep);
        for (const SceneBody& body : scene.bodies) add(body);
    }

    void step() override { world_.Step(step_seconds, velocity_iterations, position_iterations); }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        const b2Transform& place = bodies_[body]->GetTransform();
        return {{place.p.x, place.p.y}, {place.q.c, place.q.s}};
    }

private:
    void add(const SceneBody& body) {
        b2BodyDef def;
        def.type = type_of(body.motion);
        def.position = {body.position.x, body.position.y};
        def.angularVelocity = body.spin;
        bodies_.push_back(world_.CreateBody(&def));

        b2CircleShape circle;
        b2PolygonShape box;
        b2FixtureDef fixture;
        if (body.radius > 0) {
            circle.m_radius = body.radius;
            fixture.shape = &circle;
        } else {
            box.SetAsBox(body.half_size.x, body.half_size.y, {body.offset.x, body.offset.y}, 0);
            fixture.shape = &box;
        }
        fixture.density = density;
        fixture.friction = friction;
        bodies_.back()->CreateFixture(&fixture);
    }

    b2World world_;
    std::vector<b2Body*> bodies_;
};

}  // namespace

Runner raw_box2d2_runner() {
    return {.name = "raw-box2d2",
            .version = THUD_ENGINE_VERSION,
            .settings = std::to_string(velocity_iterations) + " velocity and " +
                        std::to_string(position_iterations) + " position iterations, continuous on",
            .assertions = THUD_ENGINE_ASSERTS != 0,
            .build = [](const Scene& scene) { return std::make_unique<Box2d2Simulation>(scene); }};
}

}  // namespace thud::benchmark
