#pragma once

#include <random>

#include <thud/geometry/simulation.hpp>

#include "support/support.hpp"

// What the tests of the native solver share.
namespace thud::test {

inline World native_world(Vec2 gravity = {0, default_gravity}) {
    return make_world({.backend = "native", .gravity = gravity});
}

class NothingCollides final : public ContactRules {
public:
    [[nodiscard]] bool may_collide(BodyIndex /*a*/, BodyIndex /*b*/) const override {
        return false;
    }
    [[nodiscard]] bool accepts(const ProposedContact& /*contact*/) override { return false; }
};

class EverythingCollides final : public ContactRules {
public:
    [[nodiscard]] bool may_collide(BodyIndex /*a*/, BodyIndex /*b*/) const override { return true; }
    [[nodiscard]] bool accepts(const ProposedContact& /*contact*/) override { return true; }
};

class SeededChoices {
public:
    explicit SeededChoices(std::uint32_t seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(10'000)) / 10'000;
    }
    Vec2 point(float reach) { return {between(-reach, reach), between(-reach, reach)}; }

private:
    std::mt19937 random_;
};

/// Four frictionless segments around the origin.
inline void add_thin_room(World& world, Vec2 half) {
    for (const float side : {-1.0F, 1.0F}) {
        for (const Shape& wall :
             {Shape::segment({side * half.x, -half.y}, {side * half.x, half.y}),
              Shape::segment({-half.x, side * half.y}, {half.x, side * half.y})}) {
            world.create({.motion = Motion::fixed, .shape = wall, .friction = 0});
        }
    }
}

inline BodyDef elastic(BodyDef def) {
    def.friction = 0;
    def.restitution = 1;
    return def;
}

/// The highest that the body gets in the coming steps.
inline float min_y(World& world, BodyId body, int steps) {
    float highest = world.position(body).y;
    for (int step = 0; step < steps; ++step) {
        world.step();
        highest = std::min(highest, world.position(body).y);
    }
    return highest;
}

/// The lowest.
inline float max_y(World& world, BodyId body, int steps) {
    float lowest = world.position(body).y;
    for (int step = 0; step < steps; ++step) {
        world.step();
        lowest = std::max(lowest, world.position(body).y);
    }
    return lowest;
}

}  // namespace thud::test
