#include "benchmarks/scenes.hpp"

#include <random>

#include <thud/math.hpp>

namespace thud::benchmark {
namespace {

void add_wall(Scene& scene, const Bounds& wall) {
    scene.bodies.push_back(
        {.motion = Motion::fixed, .position = wall.center(), .half_size = wall.size() / 2});
}

/// The place of item `index` in a row of `count` that is centred on zero, in pitches.
float centred(int index, int count) {
    return static_cast<float>(2 * index - count + 1) / 2;
}

/// Of 1 m boxes, with rows touching. The 5 cm between neighbours keeps the skin of Box2D 2.4's
/// polygons from adding side contacts, so that every engine has about the same work.
void add_pyramid(Scene& scene, Vec2 foot, int base) {
    for (int row = 0; row < base; ++row) {
        for (int column = 0; column < base - row; ++column) {
            const Vec2 place{1.05F * centred(column, base - row), static_cast<float>(row) + 0.5F};
            scene.bodies.push_back({.position = foot + place, .half_size = {0.5F, 0.5F}});
        }
    }
    scene.tops.push_back(scene.bodies.size() - 1);
}

/// 5,050 boxes.
Scene pyramid() {
    Scene scene{.name = "pyramid", .steps = 300, .arena = {{-100, 0}, {100, 110}}};
    add_wall(scene, {{-100, -2}, {100, 0}});
    add_pyramid(scene, {0, 0}, 100);
    return scene;
}

/// 100 pyramids of 55 boxes, on ten shelves.
Scene many_pyramids() {
    Scene scene{.name = "many", .steps = 300, .arena = {{-66, 0}, {66, 140}}};
    for (int shelf = 0; shelf < 10; ++shelf) {
        const float y = 14 * static_cast<float>(shelf);
        add_wall(scene, {{-66, y - 1}, {66, y}});
        for (int place = 0; place < 10; ++place)
            add_pyramid(scene, {13 * centred(place, 10), y}, 10);
    }
    return scene;
}

/// 5,000 circles released together into a bin 40 m wide.
Scene circle_pile() {
    Scene scene{.name = "circles", .steps = 600, .arena = {{-20, 0}, {20, 60}}};
    add_wall(scene, {{-21, -1}, {21, 0}});
    add_wall(scene, {{-21, 0}, {-20, 60}});
    add_wall(scene, {{20, 0}, {21, 60}});
    constexpr int columns = 64;
    std::mt19937 random{1};
    for (int circle = 0; circle < 5000; ++circle) {
        const int row = circle / columns;
        const float jitter = 0.04F * (static_cast<float>(random() % 2001) / 1000 - 1);
        const Vec2 place{0.6F * centred(circle % columns, columns) + jitter,
                         0.5F + 0.6F * static_cast<float>(row)};
        scene.bodies.push_back({.position = place, .radius = 0.25F});
    }
    return scene;
}

/// 1,000 boxes and 1,000 circles in a turning box that is 20 m wide inside.
Scene tumbler() {
    Scene scene{.name = "tumbler", .steps = 600, .arena = {{-15, -15}, {15, 15}}};
    for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        scene.bodies.push_back(
            {.motion = Motion::kinematic,
             .half_size = abs_each(side) * 0.5F + abs_each(perpendicular(side)) * 11,
             .offset = side * 10.5F,
             .spin = degrees(25).radians()});
    }
    constexpr int columns = 45;
    for (int body = 0; body < 2000; ++body) {
        const Vec2 place =
            Vec2{centred(body % columns, columns), centred(body / columns, columns)} * 0.4F;
        scene.bodies.push_back(body % 2 == 0
                                   ? SceneBody{.position = place, .half_size = {0.125F, 0.125F}}
                                   : SceneBody{.position = place, .radius = 0.125F});
    }
    return scene;
}

}  // namespace

std::vector<Scene> all_scenes() {
    return {pyramid(), many_pyramids(), circle_pile(), tumbler()};
}

}  // namespace thud::benchmark
