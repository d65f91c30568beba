#include <cmath>

#include <chipmunk/chipmunk.h>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {
namespace {

struct Settings {
    int substeps = 1;
    int iterations = 10;
    int slop_millimetres = 5;
    /// How much of an overlap is left after a sixtieth of a second.
    int overlap_kept_percent = 90;
};

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Vec2 to_vec2(cpVect v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

cpBody* new_body(Motion motion) {
    if (motion == Motion::dynamic) return cpBodyNew(0, 0);  // Its shape gives it mass.
    return motion == Motion::kinematic ? cpBodyNewKinematic() : cpBodyNewStatic();
}

cpShape* new_shape(cpBody* owner, const SceneBody& body) {
    if (body.radius > 0) return cpCircleShapeNew(owner, body.radius, cpvzero);
    const Bounds box = Bounds::around(body.offset, body.half_size);
    return cpBoxShapeNew2(owner, cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y), 0);
}

/// It must outlive its space, since freeing a space touches its bodies.
struct Object {
    Object(cpSpace* space, const SceneBody& def)
        : body(new_body(def.motion), cpBodyFree), shape(new_shape(body.get(), def), cpShapeFree) {
        cpBodySetPosition(body.get(), {def.position.x, def.position.y});
        cpBodySetAngularVelocity(body.get(), def.spin);
        cpSpaceAddBody(space, body.get());
        // Chipmunk multiplies the two frictions of a pair.
        cpShapeSetFriction(shape.get(), std::sqrt(friction));
        cpSpaceAddShape(space, shape.get());
        if (def.motion == Motion::dynamic) cpShapeSetDensity(shape.get(), def.density);
    }

    Owned<cpBody> body;
    Owned<cpShape> shape;
};

class ChipmunkSimulation final : public Simulation {
public:
    ChipmunkSimulation(const Scene& scene, const Settings& settings)
        : scene_(scene), substeps_(settings.substeps) {
        cpSpaceSetGravity(space_.get(), {0, -gravity});
        cpSpaceSetIterations(space_.get(), settings.iterations);
        cpSpaceSetCollisionSlop(space_.get(), settings.slop_millimetres / 1000.0);
        cpSpaceSetCollisionBias(space_.get(), std::pow(settings.overlap_kept_percent / 100.0, 60));
        if (scene.sleep) cpSpaceSetSleepTimeThreshold(space_.get(), 0.5);
        for (const SceneBody& body : scene.bodies) objects_.emplace_back(space_.get(), body);
    }

    void step() override {
        for (int i = 0; i < substeps_; ++i)
            cpSpaceStep(space_.get(), cpFloat{step_seconds} / substeps_);
    }

    void respawn(std::size_t body) override {
        cpSpaceRemoveShape(space_.get(), objects_[body].shape.get());
        cpSpaceRemoveBody(space_.get(), objects_[body].body.get());
        objects_[body] = {space_.get(), scene_.bodies[body]};
    }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        const Vec2 turn = to_vec2(cpBodyGetRotation(objects_[body].body.get()));
        return {to_vec2(cpBodyGetPosition(objects_[body].body.get())), {turn.x, turn.y}};
    }

private:
    const Scene& scene_;
    int substeps_;
    std::vector<Object> objects_;
    Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};
};

/// Kinematic sensors in a spatial hash, which is faster here than the default tree.
class ChipmunkPairFinder final : public PairFinder {
public:
    explicit ChipmunkPairFinder(Swarm& swarm) : sprites_(swarm.sprites) {
        cpSpaceUseSpatialHash(space_.get(), 64 / pixels_per_meter,
                              10 * static_cast<int>(sprites_.size()));
        for (SwarmSprite& sprite : swarm.sprites) {
            cpShape* shape =
                objects_.emplace_back(space_.get(), body_of(sprite, Motion::kinematic)).shape.get();
            cpShapeSetSensor(shape, cpTrue);
            cpShapeSetUserData(shape, &sprite);
        }
        cpCollisionHandler* handler = cpSpaceAddCollisionHandler(space_.get(), 0, 0);
        handler->userData = this;
        handler->preSolveFunc = [](cpArbiter* arbiter, cpSpace* /*space*/, void* self) -> cpBool {
            static_cast<ChipmunkPairFinder*>(self)->note(arbiter);
            return cpFalse;
        };
    }

    void step() override {
        for (std::size_t i = 0; i < sprites_.size(); ++i) {
            const Vec2 position = sprites_[i].position;
            cpBodySetPosition(objects_[i].body.get(),
                              cpvmult({position.x, position.y}, 1.0 / pixels_per_meter));
        }
        pairs_.clear();
        cpSpaceStep(space_.get(), step_seconds);
    }

    [[nodiscard]] std::vector<IdPair> pairs() const override { return pairs_; }

private:
    void note(const cpArbiter* arbiter) {
        const auto id_of = [&](const cpShape* shape) {
            const auto* sprite = static_cast<const SwarmSprite*>(cpShapeGetUserData(shape));
            return static_cast<std::uint32_t>(sprite - sprites_.data());
        };
        CP_ARBITER_GET_SHAPES(arbiter, a, b);
        pairs_.push_back({id_of(a), id_of(b)});
    }

    const std::vector<SwarmSprite>& sprites_;
    std::vector<IdPair> pairs_;
    std::vector<Object> objects_;
    Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};
};

Runner runner_with(const char* name, const Settings& settings) {
    return {.name = name,
            .version = cpVersionString,
            .settings = std::to_string(settings.substeps) + " x " +
                        std::to_string(settings.iterations) + " iterations, " +
                        std::to_string(settings.slop_millimetres) + " mm slop, " +
                        std::to_string(100 - settings.overlap_kept_percent) + "% bias",
            .assertions = THUD_ENGINE_ASSERTS != 0,
            .simulate = [settings](const Scene& scene, int /*threads*/) {
                return std::make_unique<ChipmunkSimulation>(scene, settings);
            }};
}

}  // namespace

std::vector<Runner> chipmunk_runners(const Tuning& tuning) {
    Runner raw = runner_with("raw-chipmunk", {});
    raw.settings += "; swarms: sensors in a spatial hash";
    raw.find_pairs = [](Swarm& swarm) { return std::make_unique<ChipmunkPairFinder>(swarm); };
    return {raw, runner_with("matched-chipmunk",
                             {.substeps = static_cast<int>(tuning.at("substeps")),
                              .iterations = static_cast<int>(tuning.at("iterations")),
                              .slop_millimetres = 1,
                              .overlap_kept_percent = 60})};
}

}  // namespace thud::benchmark
