#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <span>

#include <thud/optional.hpp>
#include <thud/sprite_sync.hpp>
#include <thud/world.hpp>

namespace thud {

namespace detail {
class Move;
}

/// How `move_and_slide` treats what it meets. The defaults suit a game seen from above.
struct MoveOptions {
    /// For a character that walks: it stands still on slopes, keeps to the ground going down them,
    /// cannot climb steep ones, and rides what it stands on.
    bool platformer = false;
    /// The steepest surface that counts as ground, from 0° to 85°.
    Angle max_slope = degrees(50);
    /// The highest step that a platformer walks up or down, in pixels.
    float step_height = 0;
    /// Falls through the one-way bodies that it stands on.
    bool drop_through = false;
    /// The heaviest dynamic body that it pushes. Heavier ones are walls; 0 pushes nothing.
    float max_push_mass = std::numeric_limits<float>::infinity();
    /// Away from the ground, of any length but zero. Unset, it is up on screen.
    OptionalVec2 up{};
};

/// Something that a move ran into.
struct MoveHit {
    BodyId body{};
    /// On that body's surface, in the world.
    Vec2 point{};
    /// Of length 1, out of that body.
    Vec2 normal{};
    /// Whether it was pushed along, rather than being in the way.
    bool pushed = false;
};

/// What came of a `move_and_slide`. Points and lengths are in the world, in pixels.
struct MoveResult {
    static constexpr std::size_t max_hits = 8;

    /// Where the body is now going: its `World::destination`.
    Vec2 position{};
    /// The part of the move that was its own, after stopping and sliding.
    Vec2 travel{};
    /// The rest: how far it was carried, shoved or put out of something that it was inside.
    Vec2 carried{};
    /// It stands on something, and was not moving up.
    bool on_ground = false;
    /// This move was stopped or turned by a wall, or by a ceiling.
    bool at_wall = false;
    bool at_ceiling = false;
    /// It is inside something with no way out nearby, as when a platform crushes it.
    bool stuck = false;
    /// Null and zero unless `on_ground`.
    BodyId ground{};
    Vec2 ground_normal{};
    /// Zero unless `at_wall`.
    Vec2 wall_normal{};

    /// The first surfaces that it met, in order and each once. They live in this result.
    [[nodiscard]] std::span<const MoveHit> hits() const& { return {hits_.data(), hit_count_}; }
    void hits() const&& = delete;
    /// Whether `body` is among them.
    [[nodiscard]] bool hit(BodyId body) const;

private:
    friend class detail::Move;

    std::array<MoveHit, max_hits> hits_{};
    std::size_t hit_count_ = 0;
};

/// Moves a kinematic body by `travel` pixels from its `World::destination`, stopping flush against
/// solid bodies and sliding along them. As with `World::move_to`, the body gets there in the next
/// steps. Call it once a frame or in `World::on_step`, after moving any platforms, and with no
/// travel for a body that should only ride or be shoved.
///
/// A body that stops flush does not overlap, so a wall gives no contact event: read the result.
/// Throws `Error` for a stale handle, a body that is not kinematic or a number out of range.
MoveResult move_and_slide(World& world, BodyId body, Vec2 travel, const MoveOptions& options = {});

/// The same for a sprite with a kinematic body. The sprite follows in the next `advance`.
/// Also throws `Error` if the sprite has no body in `sync`.
template <class Sprite, class Traits>
MoveResult move_and_slide(SpriteSync<Sprite, Traits>& sync,
                          const std::type_identity_t<Sprite>& sprite, Vec2 travel,
                          const MoveOptions& options = {}) {
    sync.poll(sprite);
    return move_and_slide(sync.world(), sync.body(sprite), travel, options);
}

}  // namespace thud
