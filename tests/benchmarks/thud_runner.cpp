#include "benchmarks/thud_runner.hpp"

#include <sstream>

#include <thud/world.hpp>

namespace thud::benchmark {
namespace {

class ThudSimulation final : public Simulation {
public:
    ThudSimulation(const Scene& scene, const Backend& backend)
        : world_({.gravity = Vec2{0, -gravity * pixels_per_meter},
                  .y_axis = YAxis::up,
                  .pixels_per_meter = pixels_per_meter,
                  .sleep = scene.sleep},
                 backend) {
        for (const SceneBody& body : scene.bodies)
            bodies_.push_back(world_.create(definition_of(body)));
    }

    void step() override { world_.step(); }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        const Pose in_pixels = world_.pose(bodies_[body]);
        return {in_pixels.position / pixels_per_meter, in_pixels.rotation};
    }

private:
    World world_;
    std::vector<BodyId> bodies_;
};

}  // namespace

BodyDef definition_of(const SceneBody& body) {
    const Shape shape = body.radius > 0 ? Shape::circle(body.radius * pixels_per_meter)
                                        : Shape::box(body.half_size * (2 * pixels_per_meter));
    return {.motion = body.motion,
            .shape = shape.moved(body.offset * pixels_per_meter),
            .position = body.position * pixels_per_meter,
            .spin = radians(body.spin),
            .density = density,
            .friction = friction};
}

Runner thud_runner(const Backend& backend) {
    std::ostringstream settings;
    settings << "through Thud";
    for (const TuningKey& key : backend.schema.tuning_keys) {
        settings << ", " << key.name << ' ' << key.default_value;
    }
    return {.name = backend.schema.name,
            .version = backend.version,
            .settings = settings.str(),
            .build = [backend](const Scene& scene) {
                return std::make_unique<ThudSimulation>(scene, backend);
            }};
}

}  // namespace thud::benchmark
