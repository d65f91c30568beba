#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <random>
#include <utility>

#include <thud/backends.hpp>

namespace thud::test {

/// Uses every part of the native engine, with enough bodies that threads share each loop: all kinds
/// of piece, bounces, a heavy load, a plank with more contacts than there are colours, a paddle, a
/// one-way ledge, a rod, hinges, and sleep.
inline World mixed_pile(Config config = {}) {
    config.backend = "native";
    World world = make_world(config);
    world.create({.motion = Motion::fixed, .shape = Shape::box({8000, 40}), .position = {0, 20}});
    world.create({.shape = Shape::box({1200, 10}), .position = {0, -5}});
    world.create({.motion = Motion::kinematic,
                  .shape = Shape::box({120, 8}),
                  .position = {-300, -80},
                  .spin = radians(2)});
    world.create({.motion = Motion::fixed,
                  .shape = Shape::box({100, 4}),
                  .position = {300, -105},
                  .one_way = true});
    world.create({.shape = Shape::box({30, 30}), .position = {2000, -15}});
    const BodyId bob = world.create({.shape = Shape::circle(12), .position = {800, -200}});
    world.create_joint(JointDef::rod(bob, {800, -200}, {}, {650, -200}));

    BodyId link;
    for (int i = 0; i < 6; ++i) {
        const Vec2 pivot{static_cast<float>(900 + 30 * i), -150};
        const BodyId next =
            world.create({.shape = Shape::box({30, 6}), .position = pivot + Vec2{15, 0}});
        JointDef hinge = JointDef::hinge(next, std::exchange(link, next), pivot);
        if (i % 2 == 1) hinge.angle_limits = {degrees(-20), degrees(20)};
        world.create_joint(hinge);
    }

    const std::array shapes{Shape::circle(9), Shape::box({20, 16}),
                            Shape::capsule({-5, 0}, {5, 0}, 6),
                            Shape::polygon({{-10, 8}, {10, 8}, {2, -10}})};
    std::mt19937 random(11);
    for (int i = 0; i < 600; ++i) {
        const int row = i / 100;
        world.create({.shape = shapes[random() % shapes.size()],
                      .position = {static_cast<float>(i % 100) * 23 - 1140,
                                   static_cast<float>(row) * -30 - 30},
                      .spin = radians(static_cast<float>(random() % 9) - 4),
                      .density = i % 97 == 0 ? 400.0F : 1,
                      .restitution = i % 5 == 0 ? 0.6F : 0});
    }
    return world;
}

/// Of every bit of each event on the way, and of each pose and velocity at the end.
inline std::uint64_t hash_of_run(World world, int steps = 100) {
    std::uint64_t hash = 0;
    const auto mix = [&](std::uint32_t word) { hash = std::rotl(hash, 7) * 1'000'003 + word; };
    const auto mix_vector = [&](Vec2 v) {
        for (const float part : {v.x, v.y}) mix(std::bit_cast<std::uint32_t>(part));
    };
    for (int step = 0; step < steps; ++step) {
        world.step();
        for (const ContactEvent& event : world.events()) {
            mix(event.a.index);
            mix(event.b.index);
            mix_vector(event.point);
        }
    }
    for (const BodyId body : world.bodies()) {
        const Pose pose = world.pose(body);
        mix_vector(pose.position);
        mix_vector({pose.rotation.cos, pose.rotation.sin});
        mix_vector(world.velocity(body));
    }
    return hash;
}

}  // namespace thud::test
