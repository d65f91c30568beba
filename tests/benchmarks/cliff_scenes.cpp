// Scenes in which a cost can grow much faster than the work that is asked for.

#include <cmath>

#include "benchmarks/dice.hpp"
#include "benchmarks/game_scenes.hpp"

namespace thud::benchmark {
namespace {

GameBody bullet(Vec2 position, Vec2 velocity) {
    return {
        .position = position, .pieces = {disc_piece(0.06F)}, .velocity = velocity, .aloof = true};
}

}  // namespace

GameScene bullets(float speed) {
    GameScene scene{.gravity = 0};
    scene.bodies.push_back({.motion = Motion::kinematic, .pieces = {disc_piece(0.3F)}});
    Dice dice;
    for (int i = 0; i < 20'000; ++i) {
        const Vec2 position = dice.point(-20, 20);
        scene.bodies.push_back(bullet(position, rotate(dice.rotation(), {speed, 0})));
    }
    return scene;
}

GameScene spray() {
    GameScene scene{.gravity = 0};
    Dice dice;
    for (int i = 0; i < 5000; ++i) {
        scene.bodies.push_back(bullet({}, rotate(dice.rotation(), {8, 0})));
        scene.bodies.back().birth = 1;
    }
    return scene;
}

GameScene one_spot(int count) {
    GameScene scene;
    add_bin(scene, 20, 30);
    for (int i = 0; i < count; ++i) {
        scene.bodies.push_back({.position = {0, 2},
                                .pieces = {i % 2 == 0 ? disc_piece(0.2F) : box_piece({0.4F, 0.4F})},
                                .birth = 1});
    }
    return scene;
}

GameScene long_chain(bool rollback) {
    constexpr float length = 10'000;
    GameScene scene{.sleep = false, .rollback = rollback};
    GameBody ground{.motion = Motion::fixed, .loop = {{length / 2, 50}, {-length / 2, 50}}};
    for (int i = 0; i < 100'000; ++i) {
        const float x = (static_cast<float>(i) / 100'000 - 0.5F) * length;
        ground.loop.push_back({x, std::sin(x / 3)});
    }
    scene.bodies.push_back(ground);
    for (int i = -100; i < 100; ++i) {
        scene.bodies.push_back(
            {.position = {static_cast<float>(i), 1.4F}, .pieces = {disc_piece(0.3F)}});
    }
    return scene;
}

GameScene large_level(bool rollback) {
    GameScene scene{.sleep = false, .rollback = rollback};
    for (int i = 0; i < 10'000; ++i) {
        const int storey = i / 500;
        scene.bodies.push_back(
            {.motion = Motion::fixed,
             .position = {static_cast<float>(i % 500), 5 * static_cast<float>(storey)},
             .pieces = {box_piece({1, 1})}});
    }
    for (int i = 1; i <= 20; ++i) {
        scene.bodies.push_back({.position = {20 * static_cast<float>(i), 1},
                                .pieces = {disc_piece(0.4F)},
                                .velocity = {2, 0}});
    }
    return scene;
}

GameScene diagonals() {
    GameScene scene;
    for (int i = 0; i < 1000; ++i) {
        scene.bodies.push_back({.position = {0.5F * static_cast<float>(i), 0},
                                .pieces = {{{{-7, -7}, {7, 7}}, 0.1F}}});
    }
    return scene;
}

}  // namespace thud::benchmark
