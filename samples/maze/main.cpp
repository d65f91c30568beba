// Drive with the arrow keys and collect the coins before the ghost finds you. Space starts again.

#include <array>
#include <cstdint>
#include <filesystem>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include <thud/thud.hpp>

#include "common/launch.hpp"
#include "common/window.hpp"
#include "maze/path.hpp"

using sample::Sprite;
using thud::BodyId;
using thud::Cell;
using thud::Motion;
using thud::Shape;
using thud::Vec2;

namespace {

constexpr float cell_size = 40;
// In px/s, px/s² and degrees a second.
constexpr float ghost_speed = 95;
constexpr float engine_power = 520;
constexpr float steering_rate = 210;
// The share of its sideways speed that the car loses in a step.
constexpr float tyre_grip = 0.2F;

constexpr std::uint32_t car_category = 2;
constexpr std::uint32_t ghost_category = 4;
constexpr std::uint32_t coin_category = 8;

thud::TileGrid make_maze() {
    return thud::TileGrid::from_rows(
        {
            "#####################",  //
            "#.........#.........#",  //
            "#.........#..#####..#",  //
            "#..####...#......#..#",  //
            "#..#..........#..#..#",  //
            "#..#..######..#.....#",  //
            "#.....#.......####..#",  //
            "####..#.......#.....#",  //
            "#.....####..###..####",  //
            "#..#.............#..#",  //
            "#..#.............#..#",  //
            "#..######..####..#..#",  //
            "#.............#.....#",  //
            "#.............#.....#",  //
            "#####################",
        },
        {cell_size, cell_size});
}

/// One round. Its handlers point back at it, so it stays where it was made.
class Round {
public:
    explicit Round(const thud::Config& config) : world(thud::make_world(config)) {
        world.create({.motion = Motion::fixed, .shape = grid, .friction = 0});
        car = world.create({.shape = Shape::box({32, 18}),
                            .position = grid.center_of({1, 1}),
                            .linear_damping = 2.2F,
                            .filter = {.category = car_category}});
        ghost = add_pickup({9, 7}, Motion::kinematic, ghost_category);
        for (const Cell cell : std::array<Cell, 8>{
                 {{6, 1}, {19, 1}, {4, 4}, {15, 5}, {7, 6}, {19, 9}, {1, 13}, {13, 13}}}) {
            coins.push_back(add_pickup(cell, Motion::fixed, coin_category));
        }
        world.on_begin(car_category, ghost_category, [this](const auto&) { caught = true; });
        world.on_begin(car_category, coin_category, [this](const thud::ContactEvent& event) {
            std::erase(coins, event.b);
            world.destroy(event.b);
        });
        world.on_step([this] { step(); });
    }

    Round(const Round&) = delete;
    Round& operator=(const Round&) = delete;

    [[nodiscard]] std::string status() const {
        if (coins.empty()) return "you win";
        return "coins left: " + std::to_string(coins.size()) + (caught ? ", caught" : "");
    }

    thud::TileGrid grid = make_maze();
    thud::World world;
    BodyId car;
    BodyId ghost;
    std::vector<BodyId> coins;
    /// The ghost's way to the car.
    std::vector<Cell> path;
    /// From -1 to 1.
    float throttle = 0;
    float steering = 0;
    bool started = false;
    bool caught = false;

private:
    BodyId add_pickup(Cell cell, Motion motion, std::uint32_t category) {
        return world.create({.motion = motion,
                             .shape = Shape::circle(11),
                             .position = grid.center_of(cell),
                             .sensor = true,
                             .filter = {.category = category, .mask = car_category}});
    }

    void step() {
        started = started || throttle != 0 || steering != 0;
        if (caught || coins.empty()) {
            world.set_velocity(car, {});
            world.set_spin(car, {});
        } else if (started) {
            drive();
            chase();
        }
    }

    void drive() {
        const Vec2 ahead = rotate(world.pose(car).rotation, {1, 0});
        const Vec2 aside = perpendicular(ahead);
        const Vec2 velocity = world.velocity(car);
        world.set_velocity(car, velocity - aside * (dot(velocity, aside) * tyre_grip));
        world.set_spin(car, thud::degrees(steering * steering_rate));
        world.apply_force(car, ahead * (throttle * engine_power * world.mass(car)));
    }

    void chase() {
        const Vec2 from = world.position(ghost);
        const Vec2 prey = world.position(car);
        path = maze::find_path(grid, grid.cell_at(from), grid.cell_at(prey));
        const Vec2 next = path.empty() ? prey : grid.center_of(path.front());
        const auto stride = static_cast<float>(ghost_speed * world.step_seconds());
        world.move_to(ghost, from + thud::normalized(next - from) * stride);
    }
};

Sprite sprite_at(SDL_Texture* texture, Vec2 center) {
    return sample::sprite_centered_at(texture, {center.x, center.y});
}

Sprite sprite_of(SDL_Texture* texture, const thud::World& world, BodyId body) {
    const thud::Pose pose = world.drawn_pose(body);
    Sprite sprite = sprite_at(texture, pose.position);
    sprite.degrees = thud::angle_of(pose.rotation).degrees();
    return sprite;
}

// The ground, then the walls' shadows, then the walls.
std::vector<Sprite> make_scenery(sample::Window& window, const std::filesystem::path& folder) {
    const thud::TileGrid grid = make_maze();
    std::vector<Sprite> scenery;
    const auto add_layer = [&](const char* image, bool walkable, Vec2 offset) {
        SDL_Texture* texture = window.load(folder / image);
        for (Cell cell; cell.row < grid.rows(); ++cell.row) {
            for (cell.column = 0; cell.column < grid.columns(); ++cell.column) {
                if (grid.walkable(cell) != walkable) continue;
                scenery.push_back(sprite_at(texture, grid.center_of(cell) + offset));
            }
        }
    };
    add_layer("road.png", true, {});
    add_layer("shadow.png", false, {5, 6});
    add_layer("wall.png", false, {});
    return scenery;
}

float held_between(const sample::Window& window, SDL_Scancode less, SDL_Scancode more) {
    return (window.held(more) ? 1.0F : 0.0F) - (window.held(less) ? 1.0F : 0.0F);
}

std::list<Sprite> play() {
    const std::filesystem::path folder = SAMPLE_FOLDER;
    const thud::Config config = thud::load_config(folder / "thud.toml");
    sample::Window window{"Thud", 840, 600};
    const std::vector<Sprite> scenery = make_scenery(window, folder);
    SDL_Texture* car = window.load(folder / "car.png");
    SDL_Texture* ghost = window.load(folder / "ghost.png");
    SDL_Texture* coin = window.load(folder / "coin.png");
    SDL_Texture* trail = window.load(folder / "trail.png");

    std::optional<Round> round{std::in_place, config};
    std::list<Sprite> actors;
    while (window.next_frame()) {
        if (window.pressed(SDL_SCANCODE_SPACE)) round.emplace(config);
        round->throttle = held_between(window, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP);
        round->steering = held_between(window, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
        thud::World& world = round->world;
        world.advance(window.frame_seconds());

        actors = {sprite_of(car, world, round->car), sprite_of(ghost, world, round->ghost)};
        for (const Sprite& sprite : scenery) window.draw(sprite);
        for (const Cell cell : round->path)
            window.draw(sprite_at(trail, round->grid.center_of(cell)));
        for (const BodyId body : round->coins) window.draw(sprite_of(coin, world, body));
        for (const Sprite& sprite : actors) window.draw(sprite);
        window.set_title("Thud on " + world.backend_name() + ": " + round->status());
    }
    return actors;
}

}  // namespace

int main(int argc, char** argv) {
    return sample::launch(play, argc, argv);
}
