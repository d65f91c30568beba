#pragma once

#include <memory>

#include <thud/sprite_access.hpp>
#include <thud/sprite_traits.hpp>
#include <thud/world.hpp>

namespace thud {

namespace detail {

class SyncState;

/// `SpriteSync` without the sprite's type.
class UntypedSync {
public:
    UntypedSync(World& world, const SpriteAccess& access);
    UntypedSync(UntypedSync&& other) noexcept;
    UntypedSync& operator=(UntypedSync&& other) noexcept;
    ~UntypedSync();

    BodyId add(void* sprite, BodyDef def);
    bool remove(const void* sprite);
    void clear();
    void set_shape(const void* sprite, const Shape& shape);
    void teleport(const void* sprite);
    void poll(const void* sprite);
    void set_polling(bool polling);
    [[nodiscard]] BodyId body(const void* sprite) const;
    [[nodiscard]] void* sprite(BodyId body) const;
    [[nodiscard]] World& world() const;

private:
    std::unique_ptr<SyncState> state_;
};

}  // namespace detail

/// Gives sprites bodies, and keeps the two together in every `advance` or `step` of the world:
/// first each sprite that the game has moved moves its body, then each body that has moved moves
/// its sprite. Any number of syncs, of any sprite types, can share a world.
///
/// A sprite is known by its address, so it must stay there until it is removed or its body is
/// destroyed. The sync can be moved, and destroys its bodies when it goes. If the world goes
/// first, every sprite counts as removed, and what needs the world throws `Error`.
template <class Sprite, class Traits = SpriteTraits<Sprite>>
class SpriteSync {
    static_assert(detail::check_traits<Traits, Sprite>());

public:
    /// Throws `Error` if the traits name a `y_axis` that is not the world's.
    explicit SpriteSync(World& world)
        : sync_(world, detail::TraitsAccess<Sprite, Traits>::make()) {}

    /// Makes a body at the sprite's pivot and angle, so `def` must leave those two unset. The shape
    /// is measured from the sprite's centre, and is the sprite's rectangle if unset. `user` is the
    /// sprite if unset. Throws `Error` for a bad definition, or a sprite that is here already.
    BodyId add(Sprite& sprite, BodyDef def = {}) {
        if (def.user.empty()) def.user = std::addressof(sprite);
        return sync_.add(std::addressof(sprite), std::move(def));
    }

    /// Destroys the sprite's body, as `World::destroy` would. Returns false if it has none.
    bool remove(const Sprite& sprite) { return sync_.remove(std::addressof(sprite)); }
    /// Removes every sprite.
    void clear() { sync_.clear(); }

    /// `World::advance`, which serves every sync of the world: call it on one of them, once a
    /// frame. Throws `Error` if the game has given a sprite a pose that the world refuses.
    int advance(double frame_seconds) { return sync_.world().advance(frame_seconds); }

    /// Null if the sprite has no body here.
    [[nodiscard]] BodyId body(const Sprite& sprite) const {
        return sync_.body(std::addressof(sprite));
    }
    /// Null if the body is stale or is not one of this sync's.
    [[nodiscard]] Sprite* sprite(BodyId body) const {
        return static_cast<Sprite*>(sync_.sprite(body));
    }
    [[nodiscard]] bool contains(const Sprite& sprite) const { return bool{body(sprite)}; }

    /// Whether each frame looks at every sprite to see if the game has moved it; on at first.
    /// Turned off, sprites at rest cost nothing, and the game calls `poll` for those it moves.
    void set_polling(bool polling) { sync_.set_polling(polling); }

    // These three throw `Error` for a sprite that has no body here.

    /// If the game has moved the sprite, a kinematic body travels there in the next steps, and any
    /// other body is teleported.
    void poll(const Sprite& sprite) { sync_.poll(std::addressof(sprite)); }
    /// Puts the body where the sprite is at once, so that even a kinematic one pushes nothing.
    void teleport(const Sprite& sprite) { sync_.teleport(std::addressof(sprite)); }
    /// Changes the shape, which is read as in `add`. Call it after a change of size or anchor.
    void set_shape(const Sprite& sprite, const Shape& shape = {}) {
        sync_.set_shape(std::addressof(sprite), shape);
    }

private:
    detail::UntypedSync sync_;
};

}  // namespace thud
