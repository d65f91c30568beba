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

SceneBody box_or_circle(int index, Vec2 position, float half_size) {
    return index % 2 == 0 ? SceneBody{.position = position, .half_size = {half_size, half_size}}
                          : SceneBody{.position = position, .radius = half_size};
}

void add_tiles(Scene& scene, int row, int first_column, int count) {
    const Vec2 corner{static_cast<float>(first_column), static_cast<float>(row)};
    add_wall(scene,
             {corner * tile_size, (corner + Vec2{static_cast<float>(count), 1}) * tile_size});
    scene.bodies.back().tiles = true;
}

}  // namespace

Scene pyramid() {
    Scene scene{.arena = {{-100, 0}, {100, 110}}};
    add_wall(scene, {{-100, -2}, {100, 0}});
    add_pyramid(scene, {0, 0}, 100);
    return scene;
}

Scene many_pyramids() {
    Scene scene{.arena = {{-66, 0}, {66, 140}}};
    for (int shelf = 0; shelf < 10; ++shelf) {
        const float y = 14 * static_cast<float>(shelf);
        add_wall(scene, {{-66, y - 1}, {66, y}});
        for (int place = 0; place < 10; ++place)
            add_pyramid(scene, {13 * centred(place, 10), y}, 10);
    }
    return scene;
}

Scene circle_pile() {
    Scene scene{.arena = {{-20, 0}, {20, 60}}};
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

Scene tumbler() {
    Scene scene{.arena = {{-15, -15}, {15, 15}}};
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
        scene.bodies.push_back(box_or_circle(body, place, 0.125F));
    }
    return scene;
}

Scene column(float offset) {
    Scene scene{.arena = {{-100, 0}, {100, 60}}};
    add_wall(scene, {{-100, -2}, {100, 0}});
    for (int box = 0; box < 50; ++box) {
        const Vec2 place{box % 2 == 0 ? 0 : offset, static_cast<float>(box) + 0.5F};
        scene.bodies.push_back({.position = place, .half_size = {0.5F, 0.5F}});
    }
    scene.tops.push_back(scene.bodies.size() - 1);
    return scene;
}

Scene heavy_on_light(float offset) {
    Scene scene{.arena = {{-100, 0}, {100, 60}}};
    add_wall(scene, {{-100, -2}, {100, 0}});
    scene.bodies.push_back({.position = {0, 0.5F}, .half_size = {0.5F, 0.5F}});
    scene.bodies.push_back(
        {.position = {offset, 1.5F}, .half_size = {0.5F, 0.5F}, .density = 1000});
    scene.tops.push_back(scene.bodies.size() - 1);
    return scene;
}

Scene warehouse(bool sleep) {
    Scene scene{.sleep = sleep, .arena = {{-251, 0}, {251, 300}}};
    for (int shelf = 0; shelf < 50; ++shelf) {
        const float y = 6 * static_cast<float>(shelf);
        add_wall(scene, {{-251, y - 1}, {251, y}});
        for (int place = 0; place < 100; ++place)
            add_pyramid(scene, {5 * centred(place, 100), y}, 4);
    }
    return scene;
}

Scene tile_level() {
    constexpr int columns = 2000;
    constexpr int rows = 500;
    constexpr int storey = 10;
    Scene scene{.arena = {{-10, 0}, Vec2{columns + 30, rows + 30} * tile_size}};
    std::mt19937 random{1};
    const auto between = [&](int low, int high) {
        return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
    };
    add_tiles(scene, 0, 0, columns);
    for (int row = storey; row < rows; row += storey) {
        for (int column = between(0, 8); column < columns - 16; column += between(3, 10)) {
            const int count = between(3, 16);
            add_tiles(scene, row, column, count);
            column += count;
        }
    }
    for (int body = 0; body < 2000; ++body) {
        const int column = 200 + body % 200 * 8 + between(0, 4);
        const int row = (body / 200 * 5 + 4) * storey + between(3, 8);
        const Vec2 place{static_cast<float>(column) + 0.3F, static_cast<float>(row)};
        scene.bodies.push_back(box_or_circle(body, place * tile_size, 0.2F));
    }
    return scene;
}

Scene churn() {
    Scene scene{.churn = 20, .arena = {{-121, 0}, {121, 30}}};
    add_wall(scene, {{-122, -1}, {122, 0}});
    add_wall(scene, {{-122, 0}, {-121, 30}});
    add_wall(scene, {{121, 0}, {122, 30}});
    constexpr int columns = 400;
    std::mt19937 random{1};
    for (int body = 0; body < 4000; ++body) {
        const int row = body / columns;
        const float jitter = 0.04F * (static_cast<float>(random() % 2001) / 1000 - 1);
        const Vec2 place{0.6F * centred(body % columns, columns) + jitter,
                         6 + 0.6F * static_cast<float>(row)};
        scene.bodies.push_back(box_or_circle(body + row, place, 0.25F));
    }
    return scene;
}

}  // namespace thud::benchmark
