#include <algorithm>
#include <stdexcept>

#include "benchmarks/raw_box2d3/engine.hpp"

namespace thud::benchmark::v3 {
namespace {

b2Vec2 raw(Vec2 point) {
    return {point.x, point.y};
}

std::vector<b2Vec2> raw_points(const std::vector<Vec2>& points) {
    std::vector<b2Vec2> converted(points.size());
    std::ranges::transform(points, converted.begin(), raw);
    return converted;
}

void add_piece(b2BodyId body, const b2ShapeDef& def, const GamePiece& piece) {
    const std::vector<b2Vec2> points = raw_points(piece.points);
    if (points.size() == 1) {
        const b2Circle circle{points[0], piece.radius};
        b2CreateCircleShape(body, &def, &circle);
    } else if (points.size() == 2) {
        const b2Capsule capsule{points[0], points[1], piece.radius};
        b2CreateCapsuleShape(body, &def, &capsule);
    } else {
        const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
        const b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(body, &def, &polygon);
    }
}

void add_loop(b2BodyId body, const b2SurfaceMaterial& material, const std::vector<Vec2>& loop) {
    // A chain is solid on its right.
    std::vector<b2Vec2> points = raw_points(loop);
    std::ranges::reverse(points);
    b2ChainDef def = b2DefaultChainDef();
    def.points = points.data();
    def.count = static_cast<int>(points.size());
    def.materials = &material;
    def.isLoop = true;
    b2CreateChain(body, &def);
}

class RawGame final : public Game {
public:
    explicit RawGame(const GameScene& scene) : scene_(scene) {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = {0, -scene.gravity};
        def.enableSleep = scene.sleep;
        world_ = b2CreateWorld(&def);
    }

    ~RawGame() override { b2DestroyWorld(world_); }

    void add(const GameBody& body) override {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = type_of(body.motion);
        def.position = raw(body.position);
        def.linearVelocity = raw(body.velocity);
        def.angularVelocity = body.spin;
        bodies_.push_back(b2CreateBody(world_, &def));

        b2ShapeDef shape = b2DefaultShapeDef();
        shape.density = body.density;
        shape.material.friction = body.friction;
        shape.material.restitution = body.restitution;
        if (body.aloof) shape.filter = {2, ~std::uint64_t{2}, 0};
        for (const GamePiece& piece : body.pieces) add_piece(bodies_.back(), shape, piece);
        if (!body.loop.empty()) add_loop(bodies_.back(), shape.material, body.loop);
    }

    void add(const GameHinge& hinge) override {
        const b2Vec2 on_base = raw(hinge.pivot - scene_.bodies[hinge.base].position);
        const b2Vec2 on_body = raw(hinge.pivot - scene_.bodies[hinge.body].position);
        b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
#if THUD_BOX2D_3_2
        def.base.bodyIdA = bodies_[hinge.base];
        def.base.bodyIdB = bodies_[hinge.body];
        def.base.localFrameA.p = on_base;
        def.base.localFrameB.p = on_body;
#else
        def.bodyIdA = bodies_[hinge.base];
        def.bodyIdB = bodies_[hinge.body];
        def.localAnchorA = on_base;
        def.localAnchorB = on_body;
#endif
        def.enableLimit = hinge.limit > 0;
        def.lowerAngle = -hinge.limit;
        def.upperAngle = hinge.limit;
        def.enableMotor = hinge.max_torque > 0;
        def.motorSpeed = hinge.motor_spin;
        def.maxMotorTorque = hinge.max_torque;
        b2CreateRevoluteJoint(world_, &def);
    }

    void remove(std::size_t body) override {
        b2DestroyBody(bodies_[body]);
    }
    void step() override {
        b2World_Step(world_, step_seconds, 4);
    }

    std::size_t cast_rays() override {
        return std::ranges::count_if(scene_.rays, [&](const GameRay& ray) { return hits(ray); });
    }

    void roll_back() override {
#if THUD_BOX2D_3_2
        const auto capacity = static_cast<int>(image_.size());
        const int size = b2World_Snapshot(world_, image_.data(), capacity);
        if (size > capacity) {
            image_.resize(std::size_t{2} * size);
            b2World_Snapshot(world_, image_.data(), 2 * size);
        }
        if (b2World_Restore(world_, image_.data(), size)) return;
#endif
        throw std::runtime_error("Box2D could not roll back");
    }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        return pose_of(bodies_[body]);
    }

private:
    static float keep_closest(b2ShapeId /*shape*/, b2Vec2 /*point*/, b2Vec2 /*normal*/,
                              float fraction, void* found) {
        *static_cast<bool*>(found) = true;
        return fraction;
    }

    [[nodiscard]] bool hits(const GameRay& ray) const {
        const b2Vec2 from = raw(ray.from);
        const b2Vec2 travel = raw(ray.to - ray.from);
        const b2QueryFilter filter = b2DefaultQueryFilter();
        if (scene_.ray_radius == 0) return b2World_CastRayClosest(world_, from, travel, filter).hit;
        const b2ShapeProxy disc = b2MakeProxy(&from, 1, scene_.ray_radius);
        bool found = false;
#if THUD_BOX2D_3_2
        b2World_CastShape(world_, {0, 0}, &disc, travel, filter, keep_closest, &found);
#else
        b2World_CastShape(world_, &disc, travel, filter, keep_closest, &found);
#endif
        return found;
    }

    const GameScene& scene_;
    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
    std::vector<std::uint8_t> image_;
};

}  // namespace

std::unique_ptr<Game> raw_game(const GameScene& scene, int /*threads*/) {
    return std::make_unique<RawGame>(scene);
}

}  // namespace thud::benchmark::v3
