#pragma once

#include <limits>
#include <optional>

#include <thud/detail/sprite_access.hpp>
#include <thud/world.hpp>

#include "sync/link_table.hpp"
#include "world/sync_batch.hpp"

namespace thud::detail {

/// Carries poses between one kind of sprite and a world. It stays at one address, since the world
/// points to it.
///
/// The game may destroy a body through the world and then free its sprite, so no sprite is touched
/// before its body is known to be alive.
class SyncState final : public FrameListener {
public:
    SyncState(World& world, const SpriteAccess& access);
    ~SyncState() override;

    BodyId add(void* sprite, Fit fit, BodyDef def);
    void adopt(void* sprite, BodyId body, Fit fit, const Shape& given);
    void remove(Link& link);
    void relocate(Link& link, void* sprite) { links_.relocate(link, sprite); }
    void clear();
    void set_shape(Link& link, Fit fit, const Shape& given);
    void teleport(Link& link);
    void poll(Link& link);
    void write_sprite(const Link& link);
    void set_polling(bool polling) { polling_ = polling; }
    void set_teleport_distance(float distance);

    /// Null unless the link's body is alive.
    [[nodiscard]] Link* find(const void* sprite) { return if_alive(links_.find(sprite)); }
    [[nodiscard]] Link* find(BodyId body) { return if_alive(links_.find(body)); }
    /// These two throw where there is none.
    [[nodiscard]] Link& link_of(const void* sprite);
    [[nodiscard]] World& world() const;
    /// Of calls to `advance` and `step`.
    [[nodiscard]] std::uint64_t frame_count() const { return frame_count_; }
    [[nodiscard]] std::uint16_t era() const { return era_; }

    void before_steps() override;
    void after_steps() override;
    void before_restore() noexcept override { drop_dead_links(); }
    void after_restore() override;
    void world_relocated(World* world) noexcept override { world_ = world; }

private:
    /// A sprite as it is now, and what that means for its body.
    struct Survey {
        SpriteReading reading{};
        SpriteLook look{};
        Placement placement{};
        /// Set if the body needs a new one.
        std::optional<Shape> shape{};
    };

    [[nodiscard]] SyncBatch batch() const { return {*world_, this}; }
    [[nodiscard]] Link* if_alive(Link* link) const {
        if (link == nullptr || world_ == nullptr) return nullptr;
        return batch().contains(link->body) ? link : nullptr;
    }
    /// From the sprite's direction of turning to the world's, or back.
    [[nodiscard]] Angle convert(Angle angle) const { return reversed_ ? -angle : angle; }

    // sync_state.cpp: shapes.
    [[nodiscard]] Link make_link(void* sprite, Fit fit, const Shape& given, bool has_parts) const;
    [[nodiscard]] Survey survey(const Link& link) const;
    [[nodiscard]] Survey first_survey(const Link& link) const;
    [[nodiscard]] Shape shape_for(const Link& link, const Picture& picture) const;
    [[nodiscard]] float thinnest() const;
    void refit_parts(Link& link, const Picture& picture, bool restored);
    void accept(Link& link, const Survey& found, Rotation rotation);
    static void remember(Link& link, const SpriteReading& reading, const Pose& pose) {
        link.seen = reading;
        link.seen_pose = pose;
    }

    // sync_frame.cpp: poses.
    /// Whether the sprite's pose is its body's and its shape stands, so that it needs no survey.
    [[nodiscard]] bool simple(const Link& link, const SpriteReading& reading) const;
    [[nodiscard]] bool gives_angle() const;
    void poll_in_full(Link& link, const SpriteReading& reading);
    /// Whether a kinematic body goes there by `move_to`, rather than being teleported.
    [[nodiscard]] bool may_travel(const Link& link, Vec2 position) const;
    /// Returns whether it did so by `move_to`.
    bool move_body(const Link& link, Vec2 position, Angle angle, bool turned);
    void teleport_body(BodyId body, Vec2 position, Angle angle);
    void catch_up_while_paused();
    /// Returns the link, unless the sprite could not be moved or has gone.
    Link* place_sprite(const Link& link, const Pose& pose);
    bool hold_against_parent(BodyId body);
    void hold_children();

    // sync_restore.cpp: sprites whose bodies were replaced under them.
    void drop_dead_links() noexcept;
    void send_to_body(BodyId body);

    World* world_;
    SpriteAccess access_;
    LinkTable links_;
    std::uint64_t frame_count_ = 0;
    std::uint64_t steps_before_frame_ = 0;
    /// The world's count of destroyed bodies when every link was last known to be alive.
    std::uint64_t removals_seen_ = 0;
    float teleport_distance_ = std::numeric_limits<float>::infinity();
    std::uint16_t era_ = 0;
    bool reversed_ = false;
    bool polling_ = true;
};

}  // namespace thud::detail
