#include "benchmarks/quality.hpp"

#include <algorithm>
#include <cmath>

#include <thud/backends.hpp>

#include "benchmarks/thud_runner.hpp"

namespace thud::benchmark {
namespace {

bool is_lost(const Scene& scene, Vec2 position) {
    return !std::isfinite(sum_norm(position)) || !contains(scene.arena, {position, position});
}

void measure_stacks(const Scene& scene, const Simulation& simulation, Quality& quality) {
    const auto travel = [&](std::size_t body) {
        return simulation.pose(body).position - scene.bodies[body].position;
    };
    float total_sink = 0;
    for (const std::size_t top : scene.tops) total_sink -= travel(top).y;
    quality.sink = total_sink / static_cast<float>(scene.tops.size());

    float drift = 0;
    for (std::size_t body = 0; body < scene.bodies.size(); ++body) {
        drift = std::max(drift, std::abs(travel(body).x));
    }
    quality.drift = drift;
}

}  // namespace

Quality quality_of(const Scene& scene, const Simulation& simulation) {
    Quality quality;
    if (!scene.tops.empty()) measure_stacks(scene, simulation, quality);

    // A still copy of the scene, in which every wall is fixed so that no two walls count as a pair.
    World still = make_world();
    for (std::size_t body = 0; body < scene.bodies.size(); ++body) {
        const bool dynamic = scene.bodies[body].motion == Motion::dynamic;
        const Pose pose = simulation.pose(body);
        if (dynamic && is_lost(scene, pose.position)) {
            ++quality.lost_bodies;
            continue;
        }
        still.create({.motion = dynamic ? Motion::kinematic : Motion::fixed,
                      .shape = definition_of(scene.bodies[body]).shape,
                      .position = pose.position * pixels_per_meter,
                      .angle = angle_of(pose.rotation)});
    }
    still.detect();
    const std::vector<BodyContact> contacts = still.contacts();
    for (const BodyContact& contact : contacts) {
        const float depth = contact.depth / pixels_per_meter;
        quality.mean_penetration += depth / static_cast<float>(contacts.size());
        quality.max_penetration = std::max(quality.max_penetration, depth);
    }
    return quality;
}

}  // namespace thud::benchmark
