#include "benchmarks/game_scenes.hpp"

#include <array>

#include "benchmarks/dice.hpp"

namespace thud::benchmark {
namespace {

Vec2 on_circle(float radius, int step, int steps) {
    return rotate(degrees(360.0 * step / steps).rotation(), {radius, 0});
}

Vec2 grid_point(int column, int row) {
    return {static_cast<float>(column), static_cast<float>(row)};
}

struct Bone {
    /// The first end is where it hinges on its parent.
    Vec2 from;
    Vec2 to;
    float radius;
    std::size_t parent;
    float limit;
};

void add_doll(GameScene& scene, Vec2 feet, int birth) {
    static constexpr std::array<Bone, 11> bones{{
        {{0, 0.93F}, {0, 0.97F}, 0.095F, 0, 0},
        {{0, 1.05F}, {0, 1.3F}, 0.09F, 0, 0.4F},
        {{0, 1.44F}, {0, 1.52F}, 0.075F, 1, 0.6F},
        {{-0.065F, 0.88F}, {-0.065F, 0.55F}, 0.06F, 0, 0.8F},
        {{-0.065F, 0.48F}, {-0.065F, 0.05F}, 0.045F, 3, 0.8F},
        {{0.065F, 0.88F}, {0.065F, 0.55F}, 0.06F, 0, 0.8F},
        {{0.065F, 0.48F}, {0.065F, 0.05F}, 0.045F, 5, 0.8F},
        {{-0.15F, 1.33F}, {-0.17F, 1.1F}, 0.035F, 1, 1.4F},
        {{-0.17F, 1.05F}, {-0.18F, 0.82F}, 0.03F, 7, 0.8F},
        {{0.15F, 1.33F}, {0.17F, 1.1F}, 0.035F, 1, 1.4F},
        {{0.17F, 1.05F}, {0.18F, 0.82F}, 0.03F, 9, 0.8F},
    }};
    const std::size_t hips = scene.bodies.size();
    for (const Bone& bone : bones) {
        if (bone.limit > 0) {
            scene.hinges.push_back({.body = scene.bodies.size(),
                                    .base = hips + bone.parent,
                                    .pivot = feet + bone.from,
                                    .limit = bone.limit,
                                    .max_torque = 0.02F});
        }
        scene.bodies.push_back({.position = feet,
                                .pieces = {{{bone.from, bone.to}, bone.radius}},
                                .friction = 0.2F,
                                .birth = birth});
    }
}

}  // namespace

GamePiece box_piece(Vec2 size, Vec2 center) {
    const Bounds box = Bounds::around(center, size / 2);
    return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

GamePiece disc_piece(float radius) {
    return {{Vec2{}}, radius};
}

void add_bin(GameScene& scene, float half_width, float height) {
    constexpr float pitch = 0.9F;
    GameBody bin{.motion = Motion::fixed};
    for (int i = 0; static_cast<float>(i) * pitch <= 2 * half_width + pitch; ++i) {
        bin.pieces.push_back(
            box_piece({1, 1}, {static_cast<float>(i) * pitch - half_width, -0.5F}));
    }
    for (int i = 0; static_cast<float>(i) * pitch < height; ++i) {
        for (const float side : {-half_width, half_width}) {
            bin.pieces.push_back(box_piece({1, 1}, {side, static_cast<float>(i) * pitch + 0.4F}));
        }
    }
    scene.bodies.push_back(bin);
    scene.arena = {{-half_width, 0}, {half_width, 1e4F}};
}

GameScene net() {
    constexpr int side = 100;
    GameScene scene{.sleep = false};
    for (int i = 0; i < side * side; ++i) {
        const int column = i / side;
        const int row = i % side;
        const bool held = row == 0 && std::abs(column - side / 2) <= 3;
        const Vec2 place = grid_point(column, -row);
        const std::size_t body = scene.bodies.size();
        scene.bodies.push_back({.motion = held ? Motion::fixed : Motion::dynamic,
                                .position = place,
                                .pieces = {disc_piece(0.4F)},
                                .aloof = true});
        if (row > 0) scene.hinges.push_back({body, body - 1, place + Vec2{0, 0.5F}});
        if (column > 0 && !(held && scene.bodies[body - side].motion == Motion::fixed)) {
            scene.hinges.push_back({body, body - side, place - Vec2{0.5F, 0}});
        }
    }
    return scene;
}

GameScene ragdolls() {
    GameScene scene{.arena = {{-126, 0}, {126, 300}}};
    for (int shelf = 0; shelf < 5; ++shelf) {
        GameBody blocks{.motion = Motion::fixed, .position = grid_point(0, 45 * shelf)};
        for (int i = -250; i <= 250; ++i) {
            blocks.pieces.push_back(box_piece({0.5F, 0.5F}, grid_point(i, 0) / 2));
        }
        scene.bodies.push_back(blocks);
    }
    for (int column = 0; column < 40; ++column) {
        for (int doll = 0; doll < 25; ++doll) {
            const float x = 6.2F * static_cast<float>(column) + static_cast<float>(doll % 5) / 2;
            add_doll(scene, grid_point(-122, 45 * (doll / 5) + 20) + Vec2{x, 0}, 8 * column);
        }
    }
    return scene;
}

GameScene spinner() {
    GameScene scene{.arena = Bounds::around({0, 32}, {40, 40}), .arena_radius = 40};
    GameBody wall{.motion = Motion::fixed, .friction = 0.1F};
    for (int i = 0; i < 360; ++i) wall.loop.push_back(Vec2{0, 32} + on_circle(40, i, 360));
    scene.bodies.push_back(wall);
    scene.bodies.push_back(
        {.position = {0, 12}, .pieces = {{{{0, -19.4F}, {0, 19.4F}}, 0.6F}}, .friction = 0});
    scene.hinges.push_back({.body = 1, .pivot = {0, 12}, .motor_spin = 5, .max_torque = 4e4F});

    const std::array kinds{GamePiece{{{-0.25F, 0}, {0.25F, 0}}, 0.25F}, disc_piece(0.35F),
                           box_piece({0.7F, 0.7F})};
    for (int i = 0; i < 6076; ++i) {
        scene.bodies.push_back({.position = Vec2{-23, 2} + grid_point(i % 92, i / 92) / 2,
                                .pieces = {kinds.at(i % 3)},
                                .density = 0.25F,
                                .friction = 0.1F,
                                .restitution = 0.1F});
    }
    return scene;
}

GameScene rays(float radius) {
    GameScene scene{.ray_radius = radius};
    Dice dice;
    for (int i = 0; i < 20'000; ++i) {
        const Vec2 size = dice.point(0.6F, 1.4F);
        scene.bodies.push_back({.motion = Motion::fixed,
                                .position = dice.point(0, 500),
                                .pieces = {i % 2 == 0 ? disc_piece(size.x / 2) : box_piece(size)}});
    }
    for (int i = 0; i < 5000; ++i) {
        const Vec2 from = dice.point(0, 500);
        scene.rays.push_back({from, from + rotate(dice.rotation(), {40, 0})});
    }
    return scene;
}

GameScene small_game() {
    GameScene scene;
    add_bin(scene, 12, 14);
    Dice dice;
    for (int i = 0; i < 300; ++i) {
        scene.bodies.push_back(
            {.position = {dice.number(-10, 10), 13},
             .pieces = {i % 2 == 0 ? box_piece({0.8F, 0.6F}) : disc_piece(0.35F)},
             .restitution = 0.2F,
             .birth = 10 * i,
             .death = 10 * (i + 120)});
    }
    return scene;
}

GameScene compounds() {
    GameScene scene;
    add_bin(scene, 40, 100);
    for (int i = 0; i < 3000; ++i) {
        const Vec2 place = multiply_each(grid_point(i % 20, i / 20), {2, 2.25F});
        const float stagger = i / 20 % 2 == 0 ? -0.25F : 0.25F;
        scene.bodies.push_back(
            {.position = place + Vec2{stagger - 19, 0.7F},
             .pieces = {{{{-1, 0}, {0.5F, 1}, {0, 2}}}, {{{1, 0}, {0, 2}, {-0.5F, 1}}}},
             .friction = 0.5F});
    }
    return scene;
}

GameScene washer() {
    GameScene scene{.arena = Bounds::around({}, {17, 17}), .arena_radius = 17};
    GameBody ring{.motion = Motion::kinematic, .spin = degrees(25).radians()};
    for (int i = 0; i < 36; ++i) {
        ring.pieces.push_back({{on_circle(16, i, 36), on_circle(18, i, 36),
                                on_circle(18, i + 1, 36), on_circle(16, i + 1, 36)}});
        if (i % 9 != 0) continue;
        ring.pieces.push_back({{on_circle(14, i, 36), on_circle(16, i, 36),
                                on_circle(16, i + 1, 36), on_circle(14, i + 1, 36)}});
    }
    scene.bodies.push_back(ring);
    for (int i = 0; i < 8100; ++i) {
        const Vec2 place = grid_point(i % 90, i / 90) - Vec2{44.5F, 44.5F};
        scene.bodies.push_back({.position = place * 0.21F, .pieces = {box_piece({0.2F, 0.2F})}});
    }
    return scene;
}

GameScene flush_pyramid() {
    GameScene scene{.sleep = false, .arena = {{-100, 0}, {100, 110}}};
    scene.bodies.push_back({.motion = Motion::fixed, .pieces = {box_piece({200, 2}, {0, -1})}});
    for (int row = 0; row < 100; ++row) {
        for (int column = 0; column < 100 - row; ++column) {
            scene.bodies.push_back({.position = grid_point(2 * column + row - 99, 2 * row + 1) / 2,
                                    .pieces = {box_piece({1, 1})}});
        }
    }
    return scene;
}

}  // namespace thud::benchmark
