#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>

namespace thud::test {

BodyDef floor_def() {
    return {
        .motion = Motion::fixed, .shape = Shape::box({4000, 100}), .position = {0, floor_top + 50}};
}

BodyDef crate_at(Vec2 center) {
    return {.shape = Shape::box({crate_size, crate_size}), .position = center};
}

BodyDef ball_at(Vec2 center, float radius) {
    return {.shape = Shape::circle(radius), .position = center};
}

BodyId add_floor(World& world) {
    return world.create(floor_def());
}

std::vector<BodyId> add_tower(World& world, int crates, Vec2 base, float gap) {
    std::vector<BodyId> tower;
    for (int level = 1; level <= crates; ++level) {
        const float height = static_cast<float>(level) * (crate_size + gap) - crate_size / 2;
        tower.push_back(world.create(crate_at({base.x, base.y - height})));
    }
    return tower;
}

std::vector<ContactEvent> run_steps(World& world, int steps) {
    std::vector<ContactEvent> events;
    for (int step = 0; step < steps; ++step) {
        world.step();
        events.insert(events.end(), world.events().begin(), world.events().end());
    }
    return events;
}

std::vector<ContactEvent> run_seconds(World& world, double seconds) {
    return run_steps(world, static_cast<int>(std::lround(seconds / world.step_seconds())));
}

int count_begins(std::span<const ContactEvent> events) {
    return static_cast<int>(std::ranges::count_if(events, &ContactEvent::began));
}

int count_ends(std::span<const ContactEvent> events) {
    return static_cast<int>(std::ranges::count_if(events, &ContactEvent::ended));
}

bool all_asleep(const World& world, std::span<const BodyId> bodies) {
    return std::ranges::all_of(bodies, [&](BodyId body) { return world.asleep(body); });
}

}  // namespace thud::test
