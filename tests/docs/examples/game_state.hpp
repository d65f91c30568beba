#pragma once

// Defines what game.hpp declares, once the manual has defined `Sprite`. Only the examples' one
// source includes it.

#include <thud/detail/consistency.hpp>

#include "docs/examples/examples.hpp"

namespace game {
thud::World world = thud::make_world({.measure_contacts = true});
thud::SpriteSync<Sprite> sync{world};
float frame_seconds = 1.0F / 60;

const Sprite floor_sprite{0, 400, 800, 50, 0};
const Sprite small_sprite{100, 360, 32, 32, 0};

thud::BodyId add_floor() {
    return world.create({.motion = thud::Motion::fixed, .shape = thud::Rect{{0, 400}, {800, 50}}});
}
thud::BodyId add_crate(thud::Vec2 position = {100, 380}) {
    return world.create(
        {.shape = thud::Shape::box({32, 32}), .position = position, .velocity = {0, 300}});
}
}  // namespace game

void manual::play() {
    for (int frame = 0; frame < 3; ++frame) game::world.step();
    thud::detail::check_consistency(game::world);
}

/// For a page that has none of its own.
void set_up() {}

namespace architecture_page {
std::unique_ptr<thud::Simulator> make_my_simulator(const thud::SimulationSettings& settings,
                                                   double iterations, thud::ContactRules& rules) {
    return thud::BackendRegistry{}.find("native").make_simulator(settings,
                                                                 {{"substeps", iterations}}, rules);
}
}  // namespace architecture_page

namespace backends_page {
thud::Config config;
void tbb::parallel_for(int first, int end, const std::function<void(int)>& job) {
    while (first < end) job(first++);
}
}  // namespace backends_page

namespace bindings_page {
void draw_line(float, float, float, float, thud::Color) {}
void set_up() {
    game::add_floor();
#ifdef THUD_MANUAL_HAS_QT
    open_desk();
#endif
}
}  // namespace bindings_page

namespace hits_page {
thud::BodyId egg, hero;
void play_thud(thud::Vec2, float) {}
void crack_the_egg() {}
void scatter_shards(thud::Vec2) {}
void set_up() {
    game::add_floor();
    egg = hero = game::add_crate();
}
}  // namespace hits_page

namespace parts_page {
void play_clang() {}
}  // namespace parts_page

namespace fields_page {
void hurt(thud::BodyId, float) {}
void set_up() {
    game::add_crate({350, 400});
}
}  // namespace fields_page

namespace bodies_page {
thud::BodyId crate, held;
thud::Vec2 pointer{100, 384};
Sprite ball = game::small_sprite;
std::list<Sprite> bricks{game::floor_sprite};
void draw_crate(const thud::Pose&) {}
void set_up() {
    game::add_floor();
    crate = game::add_crate();
}
}  // namespace bodies_page

namespace compare_page {
thud::BackendRegistry registry;
void build_level(thud::World& level) {
    level.create({.shape = thud::Shape::circle(8)});
}
void apply_scripted_input(thud::World&, std::uint64_t) {}
}  // namespace compare_page

namespace events_page {
void Enemy::hurt() {}
Enemy ogre;
Sprite bullet = game::small_sprite, ogre_sprite = game::small_sprite;
void play_thud(thud::Vec2) {}
}  // namespace events_page

namespace getting_started_page {
Sprite ground = game::floor_sprite, crate = game::small_sprite, player = game::small_sprite,
       coin = game::small_sprite;
void move_the_player() {
    player.x += 2;
}
void draw_the_sprites() {}
}  // namespace getting_started_page

namespace joints_page {
thud::BodyId lamp, door, frame, wheel, chassis;
void play_crack_at(thud::Vec2) {}
void set_up() {
    lamp = game::add_crate({200, 150});
    door = game::add_crate({340, 200});
    frame = game::add_floor();
    wheel = game::add_crate({500, 380});
    chassis = game::add_crate({500, 340});
}
}  // namespace joints_page

namespace masks_page {
Sprite player = game::small_sprite;
std::vector<std::uint8_t> opaque(std::size_t{4} * 128 * 64, 255);
const void* pixels = opaque.data();
int width = 16, height = 16;
Surface sheet{opaque.data(), 128, 64, 4 * 128};
Surface* atlas = &sheet;
}  // namespace masks_page

namespace mover_page {
Sprite hero = game::small_sprite;
thud::BodyId body, spikes;
thud::Vec2 velocity{60, 0}, travel{0, 20};
thud::MoveResult last;
float run = 1;
bool jump = true;
void lose_a_life() {}
void spark_at(thud::Vec2, thud::Vec2) {}
void set_up() {
    spikes = game::add_floor();
    body = world.create({.motion = thud::Motion::kinematic,
                         .shape = thud::Shape::box({16, 32}),
                         .position = {300, 380}});
}
}  // namespace mover_page

namespace shapes_page {
thud::Rect paddle{{100, 400}, {80, 12}};
thud::Circle ball{{130, 395}, 8};
thud::Shape hero = thud::Shape::box({20, 40}), ship = hero, rock = thud::Shape::circle(30);
thud::BodyId player;
thud::Vec2 ship_position, shot;
float x, y, width = 10, height = 10, radius = 5, center_x, center_y, circle_x, circle_y;
float x1, y1, width1 = 10, height1 = 10, radius1 = 5, x2, y2, width2 = 10, height2 = 10,
              radius2 = 5;
void explode(std::size_t) {}
void set_up() {
    player = game::add_crate();
}
}  // namespace shapes_page

namespace overlap_page {
thud::BodyId crate;
thud::Vec2 pointer{100, 390};
void set_up() {
    game::add_floor();
    crate = game::add_crate();
}
}  // namespace overlap_page

namespace snapshots_page {
std::map<std::uint64_t, Sprite> sprites{{7, game::small_sprite}};
void draw(const thud::World&) {}
void set_up() {
    game::add_floor();
    sync.attach(sprites.at(7), {.user = thud::UserData::from_id(7)});
}
}  // namespace snapshots_page

namespace sync_page {
Sprite ground = game::floor_sprite, crate = game::small_sprite, paddle = crate, ball = crate,
       player = crate, ogre = crate;
thud::SpriteSync<Sprite> coins{world};
std::vector<Sprite> crates{crate};
Enemy enemy{ogre, {}};
}  // namespace sync_page

namespace ldtk_page {
thud::BodyId hero;
void set_up() {
    hero = game::add_crate();
}
}  // namespace ldtk_page

namespace tiled_page {
thud::BodyId hero;
double score;
void set_up() {
    hero = game::add_crate();
}
}  // namespace tiled_page

namespace tiles_page {
thud::BodyId level, player;
thud::Vec2 blast{8, 8};
bool down_pressed = true;
void set_up() {
    level = world.create(
        {.motion = thud::Motion::fixed, .shape = thud::TileGrid::from_rows({"##"}, {16, 16})});
    player = game::add_crate();
}
}  // namespace tiles_page
