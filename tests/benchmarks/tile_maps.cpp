// The time to load a tile map, and the cost of steps and edits in it, as the map grows.

#include <ctime>
#include <exception>
#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <thud/thud.hpp>

namespace {

using thud::BodyId;
using thud::Tile;

constexpr int steps = 300;
constexpr int edits = 1000;
constexpr int ball_count = 100;
constexpr int play_area = 100;

template <class Work>
double milliseconds_of(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Half solid at random. Maps of every size start with the same cells.
thud::TileGrid random_map(int side) {
    thud::TileGrid grid(side, side, {16, 16});
    for (int row = 0; row < side; ++row) {
        std::mt19937 random(row);
        for (int column = 0; column < side; ++column) {
            if (random() % 2 == 0) grid.set({column, row}, Tile::solid());
        }
    }
    return grid;
}

void measure(const std::string& backend, int side) {
    thud::World world = thud::make_world({.backend = backend, .sleep = false});
    std::mt19937 random(1);
    const auto any_cell = [&] {
        return thud::Cell{static_cast<int>(random() % play_area),
                          static_cast<int>(random() % play_area)};
    };
    BodyId map;
    const double load = milliseconds_of([&] {
        map = world.create({.motion = thud::Motion::fixed, .shape = random_map(side)});
        for (int i = 0; i < ball_count; ++i) {
            world.create({.shape = thud::Shape::circle(5),
                          .position = world.tiles(map).center_of(any_cell())});
        }
        world.step();
    });
    const double stepping = milliseconds_of([&] {
        for (int i = 0; i < steps; ++i) world.step();
    });
    const double editing = milliseconds_of([&] {
        for (int i = 0; i < edits; ++i) {
            const thud::Cell cell = any_cell();
            world.set_tile(map, cell, world.tiles(map).walkable(cell) ? Tile::solid() : Tile{});
        }
        world.step();
    });
    fmt::print("{:<10}{:>6}{:>10.1f}{:>10.3f}{:>10.3f}\n", backend, side, load, stepping / steps,
               editing / edits);
}

}  // namespace

int main() try {
    fmt::print("{:<10}{:>6}{:>10}{:>10}{:>10}\n", "backend", "side", "load ms", "step ms",
               "edit ms");
    const thud::BackendRegistry registry;
    for (const thud::Backend& backend : registry.all()) {
        for (const int side : {128, 1000, 4000}) measure(backend.schema.name, side);
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
}
