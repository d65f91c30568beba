#include <box2d/b2_body.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_contact.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_world.h>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {
namespace {

struct Settings {
    int substeps = 1;
    int velocity_iterations = 8;
    int position_iterations = 3;
};

b2BodyType type_of(Motion motion) {
    if (motion == Motion::dynamic) return b2_dynamicBody;
    return motion == Motion::kinematic ? b2_kinematicBody : b2_staticBody;
}

b2Body* add_body(b2World& world, const SceneBody& body, bool sensor = false) {
    b2BodyDef def;
    def.type = type_of(body.motion);
    def.position = {body.position.x, body.position.y};
    def.angularVelocity = body.spin;
    b2Body* made = world.CreateBody(&def);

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
    fixture.density = body.density;
    fixture.friction = friction;
    fixture.isSensor = sensor;
    made->CreateFixture(&fixture);
    return made;
}

class Box2d2Simulation final : public Simulation {
public:
    Box2d2Simulation(const Scene& scene, const Settings& settings)
        : scene_(scene), settings_(settings), world_({0, -gravity}) {
        world_.SetAllowSleeping(scene.sleep);
        for (const SceneBody& body : scene.bodies) bodies_.push_back(add_body(world_, body));
    }

    void step() override {
        for (int i = 0; i < settings_.substeps; ++i) {
            world_.Step(step_seconds / static_cast<float>(settings_.substeps),
                        settings_.velocity_iterations, settings_.position_iterations);
        }
    }

    void respawn(std::size_t body) override {
        world_.DestroyBody(bodies_[body]);
        bodies_[body] = add_body(world_, scene_.bodies[body]);
    }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        const b2Transform& place = bodies_[body]->GetTransform();
        return {{place.p.x, place.p.y}, {place.q.c, place.q.s}};
    }

private:
    const Scene& scene_;
    Settings settings_;
    b2World world_;
    std::vector<b2Body*> bodies_;
};

/// Sensors, and a step of no length. The bodies are dynamic, since kinematic ones never meet.
class Box2d2PairFinder final : public PairFinder {
public:
    explicit Box2d2PairFinder(const Swarm& swarm) : sprites_(swarm.sprites) {
        world_.SetAllowSleeping(false);
        for (const SwarmSprite& sprite : sprites_) {
            b2Body* body = add_body(world_, body_of(sprite, Motion::dynamic), true);
            body->GetUserData().pointer = bodies_.size();
            bodies_.push_back(body);
        }
    }

    void step() override {
        for (std::size_t i = 0; i < sprites_.size(); ++i) {
            const Vec2 position = sprites_[i].position / pixels_per_meter;
            bodies_[i]->SetTransform({position.x, position.y}, 0);
        }
        world_.Step(0, 0, 0);
        pairs_.clear();
        for (b2Contact* each = world_.GetContactList(); each != nullptr; each = each->GetNext()) {
            if (each->IsTouching())
                pairs_.push_back({id_of(each->GetFixtureA()), id_of(each->GetFixtureB())});
        }
    }

    [[nodiscard]] std::vector<IdPair> pairs() const override { return pairs_; }

private:
    static std::uint32_t id_of(b2Fixture* fixture) {
        return static_cast<std::uint32_t>(fixture->GetBody()->GetUserData().pointer);
    }

    const std::vector<SwarmSprite>& sprites_;
    b2World world_{{0, 0}};
    std::vector<b2Body*> bodies_;
    std::vector<IdPair> pairs_;
};

Runner runner_with(const char* name, const Settings& settings) {
    return {.name = name,
            .version = THUD_ENGINE_VERSION,
            .settings = std::to_string(settings.substeps) + " x (" +
                        std::to_string(settings.velocity_iterations) + " velocity and " +
                        std::to_string(settings.position_iterations) +
                        " position iterations), continuous on",
            .assertions = THUD_ENGINE_ASSERTS != 0,
            .simulate = [settings](const Scene& scene, int /*threads*/) {
                return std::make_unique<Box2d2Simulation>(scene, settings);
            }};
}

}  // namespace

std::vector<Runner> box2d2_runners(const Tuning& tuning) {
    Runner raw = runner_with("raw-box2d2", {});
    raw.settings += "; swarms: sensors";
    raw.find_pairs = [](const Swarm& swarm) { return std::make_unique<Box2d2PairFinder>(swarm); };
    return {raw,
            runner_with("matched-box2d2", {static_cast<int>(tuning.at("substeps")),
                                           static_cast<int>(tuning.at("velocity_iterations")),
                                           static_cast<int>(tuning.at("position_iterations"))})};
}

}  // namespace thud::benchmark
