#pragma once

// The game that the manual's examples speak of. A page's own names are in the namespace PAGE_page.

#include <cstdio>
#include <functional>
#include <list>
#include <map>

#include <thud/compare.hpp>
#include <thud/thud.hpp>

/// getting-started.md defines it.
struct Sprite;

/// bindings.md gives its traits.
struct Node {
    float x, y, width, height, anchor_x, anchor_y, rotation, scale_x, scale_y;
    bool flipped_x, flipped_y;
    Node* parent;
};

namespace game {
extern thud::World world;
extern thud::SpriteSync<Sprite> sync;
extern float frame_seconds;
}  // namespace game

// Each page names what it uses of those: a using-directive would leave `sync` to clash with POSIX.

namespace architecture_page {
std::unique_ptr<thud::Simulator> make_my_simulator(const thud::SimulationSettings& settings,
                                                   double iterations, thud::ContactRules& rules);
}

namespace backends_page {
extern thud::Config config;
namespace tbb {
void parallel_for(int first, int end, const std::function<void(int)>& job);
}
}  // namespace backends_page

namespace bindings_page {
using game::world;
void draw_line(float x1, float y1, float x2, float y2, thud::Color color);
}  // namespace bindings_page

namespace hits_page {
using game::world, game::frame_seconds;
extern thud::BodyId egg, hero;
void play_thud(thud::Vec2 point, float speed);
void crack_the_egg();
void scatter_shards(thud::Vec2 point);
}  // namespace hits_page

namespace parts_page {
using game::world;
void play_clang();
}  // namespace parts_page

namespace fields_page {
using game::world;
void hurt(thud::BodyId body, float impulse);
}  // namespace fields_page

namespace porting_page {
using game::world;
}

namespace bodies_page {
using game::world, game::frame_seconds;
extern thud::BodyId crate, held;
extern thud::Vec2 pointer;
extern Sprite ball;
extern std::list<Sprite> bricks;
void draw_crate(const thud::Pose& pose);
}  // namespace bodies_page

namespace compare_page {
extern thud::BackendRegistry registry;
void build_level(thud::World& world);
void apply_scripted_input(thud::World& world, std::uint64_t step);
}  // namespace compare_page

namespace events_page {
using game::world, game::sync;
struct Enemy {
    void hurt();
};
extern Enemy ogre;
extern Sprite bullet, ogre_sprite;
void play_thud(thud::Vec2 point);
}  // namespace events_page

namespace getting_started_page {
using game::world, game::sync, game::frame_seconds;
extern Sprite ground, crate, player, coin;
void move_the_player();
void draw_the_sprites();
}  // namespace getting_started_page

namespace joints_page {
using game::world, game::frame_seconds;
extern thud::BodyId lamp, door, frame, wheel, chassis;
void play_crack_at(thud::Vec2 point);
}  // namespace joints_page

namespace masks_page {
using game::world, game::sync;
extern Sprite player;
extern const void* pixels;
extern int width, height;
struct Surface {
    void* pixels;
    int w, h, pitch;
};
extern Surface* atlas;
}  // namespace masks_page

namespace mover_page {
using game::world, game::sync, game::frame_seconds;
extern Sprite hero;
extern thud::BodyId body, spikes;
extern thud::Vec2 velocity, travel;
extern thud::MoveResult last;
extern float run;
extern bool jump;
void lose_a_life();
void spark_at(thud::Vec2 point, thud::Vec2 normal);
}  // namespace mover_page

namespace shapes_page {
using game::world;
extern thud::Rect paddle;
extern thud::Circle ball;
extern thud::Shape hero, ship, rock;
extern thud::BodyId player;
extern thud::Vec2 ship_position, shot;
extern float x, y, width, height, radius, center_x, center_y, circle_x, circle_y;
extern float x1, y1, width1, height1, radius1, x2, y2, width2, height2, radius2;
void explode(std::size_t bullet);
}  // namespace shapes_page

namespace overlap_page {
using game::world, game::sync;
extern thud::BodyId crate;
extern thud::Vec2 pointer;
}  // namespace overlap_page

namespace snapshots_page {
using game::world, game::sync;
extern std::map<std::uint64_t, Sprite> sprites;
void draw(const thud::World& world);
}  // namespace snapshots_page

namespace sync_page {
using game::world, game::sync, game::frame_seconds;
extern Sprite ground, crate, paddle, ball, player;
extern thud::SpriteSync<Sprite> coins;
extern std::vector<Sprite> crates;
struct Enemy {
    Sprite& sprite;
    thud::SpriteLink link;
};
extern Enemy enemy;
}  // namespace sync_page

namespace ldtk_page {
using game::world;
extern thud::BodyId hero;
}  // namespace ldtk_page

namespace tiled_page {
using game::world;
extern thud::BodyId hero;
extern double score;
}  // namespace tiled_page

namespace tiles_page {
using game::world;
extern thud::BodyId level, player;
extern thud::Vec2 blast;
extern bool down_pressed;
}  // namespace tiles_page
