#pragma once

#include <thud/sprite_access.hpp>
#include <thud/world.hpp>

#include "sync/link_table.hpp"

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

    BodyId add(void* sprite, BodyDef def);
    void remove(Link& link);
    void clear();
    void set_shape(Link& link, const Shape& shape);
    void teleport(Link& link);
    void poll(Link& link);
    void set_polling(bool polling) { polling_ = polling; }

    /// Null unless the link's body is alive.
    [[nodiscard]] Link* find(const void* sprite) { return if_alive(links_.find(sprite)); }
    [[nodiscard]] Link* find(BodyId body) { return if_alive(links_.find(body)); }
    /// These two throw where there is none.
    [[nodiscard]] Link& link_of(const void* sprite);
    [[nodiscard]] World& world() const;

    void before_steps() override;
    void after_steps() override;
    void world_relocated(World* world) noexcept override { world_ = world; }

private:
    [[nodiscard]] Link* if_alive(Link* link) const;
    [[nodiscard]] Shape body_shape(const void* sprite, const Shape& given) const;
    /// From the sprite's direction of turning to the world's, or back.
    [[nodiscard]] Angle convert(Angle angle) const { return reversed_ ? -angle : angle; }

    void teleport_body(BodyId body, const SpritePose& pose);
    void edit_dynamic_body(const Link& link, const SpritePose& pose);
    void write_sprite(void* sprite, BodyId body);

    World* world_;
    SpriteAccess access_;
    LinkTable links_;
    bool reversed_ = false;
    bool polling_ = true;
};

}  // namespace thud::detail
