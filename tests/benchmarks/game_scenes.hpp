#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "benchmarks/scenes.hpp"

// Scenes with joints, rays, rollback and bodies that come and go. In metres with y up.
namespace thud::benchmark {

/// A disc, a capsule or a convex polygon, by its number of points.
struct GamePiece {
    std::vector<Vec2> points{};
    float radius = 0;
};

struct GameBody {
    Motion motion = Motion::dynamic;
    Vec2 position{};
    std::vector<GamePiece> pieces{};
    /// A closed chain in place of the pieces, anticlockwise round the bodies that it holds.
    std::vector<Vec2> loop{};
    Vec2 velocity{};
    float spin = 0;
    float density = 1;
    float friction = benchmark::friction;
    float restitution = 0;
    /// Such bodies never meet each other.
    bool aloof = false;
    /// The steps before which it is made and destroyed.
    int birth = 0;
    int death = std::numeric_limits<int>::max();
};

/// Made together with `body`, which is no older than `base`.
struct GameHinge {
    std::size_t body = 0;
    std::size_t base = 0;
    Vec2 pivot{};
    /// In radians either way; zero for none.
    float limit = 0;
    float motor_spin = 0;
    float max_torque = 0;
};

struct GameRay {
    Vec2 from{};
    Vec2 to{};
};

struct GameScene {
    bool sleep = true;
    float gravity = benchmark::gravity;
    /// A dynamic body that ends outside this is lost, as is one beyond `arena_radius` of its
    /// middle.
    Bounds arena{{-1e4F, -1e4F}, {1e4F, 1e4F}};
    float arena_radius = 1e5F;
    /// Both in the order of their births.
    std::vector<GameBody> bodies{};
    std::vector<GameHinge> hinges{};
    /// Cast after each step.
    std::vector<GameRay> rays{};
    /// Above zero, the rays are discs that are swept.
    float ray_radius = 0;
    /// Whether each step is followed by a snapshot and a restore.
    bool rollback = false;
};

/// Centred on `center`.
[[nodiscard]] GamePiece box_piece(Vec2 size, Vec2 center = {});
[[nodiscard]] GamePiece disc_piece(float radius);
/// One fixed body of 1 m blocks that overlap by 0.1 m.
void add_bin(GameScene& scene, float half_width, float height);

/// 100 by 100 discs, hinged to their neighbours, that hang from the middle of their top row.
[[nodiscard]] GameScene net();
/// 1,000 dolls of eleven capsules, which fall in turn on five shelves.
[[nodiscard]] GameScene ragdolls();
/// A driven arm of 40 m stirs 6,076 small bodies inside a round chain.
[[nodiscard]] GameScene spinner();
/// 5,000 casts of 40 m in each step, among 20,000 fixed bodies.
[[nodiscard]] GameScene rays(float radius);
/// At most 120 bodies in a bin, dropped one at a time.
[[nodiscard]] GameScene small_game();
/// 3,000 bodies of two triangles each fall into a bin.
[[nodiscard]] GameScene compounds();
/// 8,100 small boxes in a turning ring with paddles.
[[nodiscard]] GameScene washer();
/// 5,050 boxes, edge to edge.
[[nodiscard]] GameScene flush_pyramid();

/// 20,000 bullets that can meet only one player. `speed` is in metres a second.
[[nodiscard]] GameScene bullets(float speed);
/// 5,000 bullets that cannot meet each other leave one point.
[[nodiscard]] GameScene spray();
[[nodiscard]] GameScene one_spot(int count);
/// 200 bodies on a chain of 100,000 points.
[[nodiscard]] GameScene long_chain(bool rollback);
/// 20 moving bodies among 10,000 fixed ones.
[[nodiscard]] GameScene large_level(bool rollback);
/// 1,000 slanted rods of 20 m that fall side by side.
[[nodiscard]] GameScene diagonals();

}  // namespace thud::benchmark
