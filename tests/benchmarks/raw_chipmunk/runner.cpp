#include <cmath>

#include <chipmunk/chipmunk.h>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {
namespace {

constexpr int iterations = 10;

cpBody* new_body(Motion motion) {
    if (motion == Motion::dynamic) return cpBodyNew(0, 0);  // Its shape gives it mass.
    return motion == Motion::kinematic ? cpBodyNewKinematic() : cpBodyNewStatic();
}

cpShape* new_shape(cpBody* owner, const SceneBody& body) {
    if (body.radius > 0) return cpCircleShapeNew(owner, body.radius, cpvzero);
    const Bounds box = Bounds::around(body.offset, body.half_size);
    return cpBoxShapeNew2(owner, cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y), 0);
}

Vec2 to_vec2(cpVect v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

class ChipmunkSimulation final : public Simulation {
public:
    explicit ChipmunkSimulation(const Scene& scene) {
        cpSpaceSetGravity(space_.get(), {0, -gravity});
        cpSpaceSetIterations(space_.get(), iterations);
        cpSpaceSetCollisionSlop(space_.get(), 0.005);
        if (scene.sleep) cpSpaceSetSleepTimeThreshold(space_.get(), 0.5);
        for (const SceneBody& body : scene.bodies) add(body);
    }

    void step() override { cpSpaceStep(space_.get(), step_seconds); }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        const Vec2 turn = to_vec2(cpBodyGetRotation(bodies_[body].get()));
        return {to_vec2(cpBodyGetPosition(bodies_[body].get())), {turn.x, turn.y}};
    }

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    void add(const SceneBody& body) {
        cpBody* owner = bodies_.emplace_back(new_body(body.motion), cpBodyFree).get();
        cpBodySetPosition(owner, {body.position.x, body.position.y});
        cpBodySetAngularVelocity(owner, body.spin);
        cpSpaceAddBody(space_.get(), owner);

        cpShape* shape = shapes_.emplace_back(new_shape(owner, body), cpShapeFree).get();
        // Chipmunk multiplies the two frictions of a pair.
        cpShapeSetFriction(shape, std::sqrt(friction));
        cpSpaceAddShape(space_.get(), shape);
        if (body.motion == Motion::dynamic) cpShapeSetDensity(shape, density);
    }

    std::vector<Owned<cpBody>> bodies_;
    std::vector<Owned<cpShape>> shapes_;
    // Last, because freeing the space touches its bodies.
    Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};
};

}  // namespace

Runner raw_chipmunk_runner() {
    return {
        .name = "raw-chipmunk",
        .version = cpVersionString,
        .settings = std::to_string(iterations) + " iterations, 5 mm slop",
        .assertions = THUD_ENGINE_ASSERTS != 0,
        .build = [](const Scene& scene) { return std::make_unique<ChipmunkSimulation>(scene); }};
}

}  // namespace thud::benchmark
