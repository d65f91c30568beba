#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <type_traits>

#include <thud/detail/sprite_access.hpp>
#include <thud/sprite_body.hpp>
#include <thud/sprite_link.hpp>
#include <thud/sprite_traits.hpp>
#include <thud/world.hpp>

namespace thud {

/// A shape that is made from a sprite's picture, and follows it as it changes.
enum class Fit : std::uint8_t {
    rectangle,
    /// Through the rectangle's corners.
    enclosing_circle,
    /// The largest inside the rectangle: the one for a ball.
    inscribed_circle,
    /// The upright box around the turned rectangle. The body never turns, and the sprite's angle is
    /// left to the game.
    upright_box,
    /// No shape: the body moves but meets nothing.
    none,
};

namespace detail {

/// `SpriteSync` without the sprite's type.
class UntypedSync {
public:
    UntypedSync(World& world, const SpriteAccess& access);
    UntypedSync(UntypedSync&& other) noexcept;
    UntypedSync& operator=(UntypedSync&& other) noexcept;
    ~UntypedSync();

    BodyId add(void* sprite, Fit fit, BodyDef def);
    void adopt(void* sprite, BodyId body, Fit fit, const Shape& shape);
    [[nodiscard]] SpriteLink link_to(BodyId body) const;
    void attach(BodyId body, SpriteBody& member) const;
    bool remove(const void* sprite);
    void clear();
    void set_shape(const void* sprite, Fit fit, const Shape& shape);
    void teleport(const void* sprite);
    void poll(const void* sprite);
    void show(const void* sprite);
    void set_polling(bool polling);
    void set_teleport_distance(float distance);
    [[nodiscard]] BodyId body(const void* sprite) const;
    [[nodiscard]] void* sprite(BodyId body) const;
    [[nodiscard]] World& world() const;

private:
    /// The only owner; links watch it.
    std::shared_ptr<SyncState> state_;
};

}  // namespace detail

/// Gives sprites bodies, and keeps the two together in every `advance` or `step` of the world:
/// first each sprite that the game has moved moves its body, then each body that has moved moves
/// its sprite. Any number of syncs, of any sprite types, can share a world.
///
/// A sprite that is given to `attach` may move in memory. Any other is known by its address, so it
/// must stay there until it is removed or its body is destroyed.
///
/// The sync can be moved, and destroys its bodies when it goes. If the world goes first, every
/// sprite counts as removed, and what needs the world throws `Error`.
template <class Sprite, class Traits = SpriteTraits<Sprite>>
class SpriteSync {
    static_assert(detail::check_traits<Traits, Sprite>());

public:
    /// Throws `Error` if the traits name a `y_axis` that is not the world's.
    explicit SpriteSync(World& world)
        : sync_(world, detail::TraitsAccess<Sprite, Traits>::make()) {}

    /// Makes a body at the sprite's pivot and angle, so `def` must leave those two unset. The shape
    /// is in the picture's own pixels, from its centre, and is scaled and flipped with it; unset,
    /// it is the picture's rectangle. `user` is the sprite if unset. Throws `Error` for a bad
    /// definition, or a sprite that is here already.
    BodyId add(Sprite& sprite, BodyDef def = {}) {
        return add(sprite, Fit::rectangle, std::move(def));
    }
    /// The same, with a fitted shape in place of `def.shape`.
    BodyId add(Sprite& sprite, Fit fit, BodyDef def = {}) {
        if (def.user.is_empty()) def.user = std::addressof(sprite);
        return sync_.add(std::addressof(sprite), fit, std::move(def));
    }

    /// As `add`, for a sprite that has a member `SpriteBody body`, or whose traits have a function
    /// `body` that gives one. The sprite may then move in memory, and takes its body with it when
    /// it goes. `user` is left as it is, since a pointer would go stale: ask `sprite` instead.
    /// It is a template so that a sync can be instantiated for a sprite with no such member.
    template <class = void>
    BodyId attach(Sprite& sprite, BodyDef def = {}) {
        return attach(sprite, Fit::rectangle, std::move(def));
    }
    template <class = void>
    BodyId attach(Sprite& sprite, Fit fit, BodyDef def = {}) {
        void* const address = std::addressof(sprite);
        return tie(sprite, sync_.add(address, fit, std::move(def)));
    }
    /// As `adopt`, for such a sprite.
    template <class = void>
    void reattach(Sprite& sprite, BodyId body, const Shape& shape = {}) {
        sync_.adopt(std::addressof(sprite), body, Fit::rectangle, shape);
        tie(sprite, body);
    }
    template <class = void>
    void reattach(Sprite& sprite, BodyId body, Fit fit) {
        sync_.adopt(std::addressof(sprite), body, fit, {});
        tie(sprite, body);
    }

    /// As `add`, but the sprite is removed when the link goes.
    [[nodiscard]] SpriteLink link(Sprite& sprite, BodyDef def = {}) {
        return sync_.link_to(add(sprite, std::move(def)));
    }
    [[nodiscard]] SpriteLink link(Sprite& sprite, Fit fit, BodyDef def = {}) {
        return sync_.link_to(add(sprite, fit, std::move(def)));
    }

    /// Gives a sprite a body that exists and has no sprite, as after `World::restore`. The sprite
    /// moves to the body, and becomes its `user` if it has none. Give the shape or fit that `add`
    /// was given. Throws `Error` for a stale handle, or a sprite or body that is here already.
    void adopt(Sprite& sprite, BodyId body, const Shape& shape = {}) {
        adopt(sprite, body, Fit::rectangle, shape);
    }
    void adopt(Sprite& sprite, BodyId body, Fit fit) { adopt(sprite, body, fit, {}); }
    /// As `adopt`, but the sprite is removed when the link goes.
    [[nodiscard]] SpriteLink relink(Sprite& sprite, BodyId body, const Shape& shape = {}) {
        return sync_.link_to(adopt(sprite, body, Fit::rectangle, shape));
    }
    [[nodiscard]] SpriteLink relink(Sprite& sprite, BodyId body, Fit fit) {
        return sync_.link_to(adopt(sprite, body, fit, {}));
    }

    /// Destroys the sprite's body, as `World::destroy` would. Returns false if it has none.
    bool remove(const Sprite& sprite) { return sync_.remove(std::addressof(sprite)); }
    /// Removes every sprite.
    void clear() { sync_.clear(); }

    /// `World::advance`, which serves every sync of the world: call it on one of them, once a
    /// frame. Throws `Error` if the game has given a sprite a pose that the world refuses.
    int advance(double frame_seconds) { return sync_.world().advance(frame_seconds); }
    /// Throws `Error` if the world has gone.
    [[nodiscard]] World& world() const { return sync_.world(); }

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

    /// A kinematic sprite that the game moves farther than this at once, in pixels, is teleported
    /// and meets nothing on the way. Infinite at first. Throws `Error` if negative or NaN.
    void set_teleport_distance(float distance) { sync_.set_teleport_distance(distance); }

    // The rest throw `Error` for a sprite that has no body here.

    /// If the game has moved the sprite, a kinematic body travels there in the next steps, and any
    /// other body is teleported. The shape follows any change of size, scale or flip.
    void poll(const Sprite& sprite) { sync_.poll(std::addressof(sprite)); }
    /// Puts the body where the sprite is at once, so that even a kinematic one pushes nothing.
    void teleport(const Sprite& sprite) { sync_.teleport(std::addressof(sprite)); }
    /// The other way round: puts the sprite where its body is drawn now, and not only in the next
    /// `advance`. It is for after `World::teleport`.
    void show(const Sprite& sprite) { sync_.show(std::addressof(sprite)); }
    /// Changes the shape, which is read as in `add`. Contacts that still hold give no new events.
    void set_shape(const Sprite& sprite, const Shape& shape = {}) {
        sync_.set_shape(std::addressof(sprite), Fit::rectangle, shape);
    }
    void set_shape(const Sprite& sprite, Fit fit) {
        sync_.set_shape(std::addressof(sprite), fit, {});
    }

private:
    template <class Tied>
    BodyId tie(Tied& sprite, BodyId body) {
        if constexpr (requires {
                          { Traits::body(sprite) } -> std::same_as<SpriteBody&>;
                      }) {
            sync_.attach(body, Traits::body(sprite));
        } else {
            static_assert(
                requires {
                    { sprite.body } -> std::same_as<SpriteBody&>;
                },
                "attach needs a member of the sprite: thud::SpriteBody body{};");
            sync_.attach(body, sprite.body);
        }
        return body;
    }

    BodyId adopt(Sprite& sprite, BodyId body, Fit fit, const Shape& shape) {
        sync_.adopt(std::addressof(sprite), body, fit, shape);
        if (world().user(body).is_empty()) world().set_user(body, std::addressof(sprite));
        return body;
    }

    detail::UntypedSync sync_;
};

}  // namespace thud
