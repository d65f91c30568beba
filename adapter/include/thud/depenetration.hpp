#pragma once

#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <thud/sprite_sync.hpp>
#include <thud/world.hpp>

// Getting shapes and bodies out of each other at once, with no simulation. Nothing is turned, and
// one-way bodies are never in the way. The answers are the same on every backend.
namespace thud {

struct FreePlaceOptions {
    /// The longest move, in pixels.
    float reach = std::numeric_limits<float>::infinity();
    /// Unless this is set, the shape's middle is not taken through a fixed or kinematic body, so it
    /// stays in the room that it is in. It may always leave one that it starts inside.
    bool through_walls = false;
};

/// The position nearest to that of `pose` at which `shape` overlaps none of the bodies that
/// `filter` finds. It is that position itself if the shape is free there, and none if there is no
/// such place. Throws `Error` for a bad pose or a negative reach.
[[nodiscard]] std::optional<Vec2> nearest_free_place(
    const World& world, const Shape& shape, const Pose& pose, const FreePlaceOptions& options = {},
    const QueryFilter& filter = {.sensors = false});

/// Teleports `bodies` out of each other, and out of the solid bodies that they meet, which stay
/// where they are. Two that overlap move by about half each, and a body that is free and in
/// nobody's way stays. Velocities are kept. Returns those that found no place, by index.
///
/// Joints are not heeded. Throws `Error`, and moves nothing, for a stale handle or a negative
/// reach.
std::vector<BodyId> push_apart(World& world, std::span<const BodyId> bodies,
                               const FreePlaceOptions& options = {});

/// The same for all the sprites of a sync whose bodies are neither fixed nor sensors. They are
/// taken where the game has put them, and are at their new places when it returns.
template <class Sprite, class Traits>
std::vector<BodyId> push_apart(SpriteSync<Sprite, Traits>& sync,
                               const FreePlaceOptions& options = {}) {
    World& world = sync.world();
    std::vector<BodyId> bodies;
    for (const BodyId body : world.bodies()) {
        const Sprite* sprite = sync.sprite(body);
        if (sprite == nullptr) continue;
        sync.poll(*sprite);
        if (world.destination(body) != world.pose(body)) sync.teleport(*sprite);
        if (world.motion(body) != Motion::fixed && !world.definition(body).sensor)
            bodies.push_back(body);
    }
    std::vector<BodyId> stuck = push_apart(world, bodies, options);
    for (const BodyId body : bodies) {
        if (const Sprite* sprite = sync.sprite(body)) sync.show(*sprite);
    }
    return stuck;
}

/// The dynamic bodies that are deep inside others and have no free place beside them, by index. The
/// world frees any other by itself. It measures every contact, so ask only when you need to know.
[[nodiscard]] std::vector<BodyId> stuck_bodies(const World& world);

}  // namespace thud
