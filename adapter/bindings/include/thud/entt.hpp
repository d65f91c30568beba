#pragma once

// The EnTT binding. Link thud::entt.

#include <thud/detail/standard.hpp>
#ifdef THUD_HAS_CPP20

#include <array>

#include <entt/entity/registry.hpp>

#include <thud/thud.hpp>

namespace thud::entt {

/// The component that makes an entity solid. Add it after the entity's sprite, with the fields of
/// `SpriteSync::add`. Replacing or patching it makes the body anew.
struct Solid {
    BodyDef def{};
    Fit fit = Fit::rectangle;
};

/// An entity, for traits that gather a sprite from several components.
using Entity = Keyed<::entt::registry, ::entt::entity>;

namespace detail {

template <class Sprite>
struct Component {
    Sprite& operator()(const Entity& ref) const { return ref.store->get<Sprite>(ref.key); }
};

}  // namespace detail

/// Gives a body to each entity that has the components `Sprite` and `Solid`, and destroys it when
/// the entity or either component goes. It works with the registry's default storage. The registry
/// must outlive the sync, and stay where it is.
///
/// By default `Sprite` has `SpriteTraits`. If a sprite is spread over components, name the one with
/// the position, and give traits for `Entity`.
template <class Sprite,
          class Traits = thud::detail::ForwardedTraits<Entity, detail::Component<Sprite>, Sprite>>
class Sync {
public:
    /// Takes in the entities that have both components already.
    Sync(World& world, ::entt::registry& registry) : keyed_(world, registry) {
        for (const ::entt::entity entity : registry.view<Sprite, Solid>()) make(registry, entity);
        connections_ = {registry.on_construct<Solid>().template connect<&Sync::make>(*this),
                        registry.on_construct<Sprite>().template connect<&Sync::make>(*this),
                        registry.on_update<Solid>().template connect<&Sync::make>(*this),
                        registry.on_destroy<Solid>().template connect<&Sync::drop>(*this),
                        registry.on_destroy<Sprite>().template connect<&Sync::drop>(*this)};
    }
    Sync(const Sync&) = delete;
    Sync& operator=(const Sync&) = delete;
    ~Sync() {
        for (::entt::connection& connection : connections_) connection.release();
    }

    /// Null if the entity has no body.
    [[nodiscard]] BodyId body(::entt::entity entity) const { return keyed_.body(entity); }
    /// `entt::null` if the body is stale or is not one of this sync's.
    [[nodiscard]] ::entt::entity entity(BodyId body) const {
        return keyed_.key(body).value_or(::entt::null);
    }

    int advance(double frame_seconds) { return keyed_.advance(frame_seconds); }
    /// For the rest, such as `adopt` after a restore.
    [[nodiscard]] KeyedSync<::entt::registry, ::entt::entity, Traits>& keyed() { return keyed_; }

private:
    void make(::entt::registry& registry, ::entt::entity entity) {
        if (!registry.all_of<Sprite, Solid>(entity)) return;
        const Solid& solid = registry.get<Solid>(entity);
        keyed_.remove(entity);
        keyed_.add(entity, solid.fit, solid.def);
    }
    void drop(::entt::registry& /*registry*/, ::entt::entity entity) { keyed_.remove(entity); }

    KeyedSync<::entt::registry, ::entt::entity, Traits> keyed_;
    std::array<::entt::connection, 5> connections_;
};

}  // namespace thud::entt

#endif
