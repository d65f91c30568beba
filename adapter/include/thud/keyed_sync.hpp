#pragma once

#include <optional>
#include <unordered_map>

#include <thud/error.hpp>
#include <thud/sprite_sync.hpp>

namespace thud {

/// A sprite that is known by a key or an index into a store, such as a pool or a struct of arrays.
/// Write `SpriteTraits` for this type, as for any other sprite.
template <class Store, class Key>
struct Keyed {
    Store* store = nullptr;
    Key key{};
};

namespace detail {

template <class Traits>
struct ForwardedYAxis {};
template <HasYAxis Traits>
struct ForwardedYAxis<Traits> {
    static constexpr YAxis y_axis = Traits::y_axis;
};

template <class Traits>
struct ForwardedTurn {};
template <HasPositiveTurn Traits>
struct ForwardedTurn<Traits> {
    static constexpr Turn positive_turn = Traits::positive_turn;
};

/// The traits of the `Sprite` that `Find{}(ref)` gives, as traits of `Ref`.
template <class Ref, class Find, class Sprite, class Traits = SpriteTraits<Sprite>>
struct ForwardedTraits : ForwardedYAxis<Traits>, ForwardedTurn<Traits> {
    static_assert(check_traits<Traits, Sprite>());

    static Vec2 position(const Ref& ref) { return Traits::position(Find{}(ref)); }
    static void set_position(Ref& ref, Vec2 to) { Traits::set_position(Find{}(ref), to); }
    // These are templates so that one that `Traits` lacks has no address to be found by.
    static void set_angle(std::same_as<Ref> auto& ref, Angle to) requires HasAngle<Traits, Sprite> {
        Traits::set_angle(Find{}(ref), to);
    }
    static Vec2 size(const std::same_as<Ref> auto& ref) requires HasSize<Traits, Sprite> {
        return Traits::size(Find{}(ref));
    }
    static Vec2 anchor(const std::same_as<Ref> auto& ref) requires HasAnchor<Traits, Sprite> {
        return Traits::anchor(Find{}(ref));
    }
    static Vec2 pivot(const std::same_as<Ref> auto& ref) requires HasPivot<Traits, Sprite> {
        return Traits::pivot(Find{}(ref));
    }
    static Angle angle(const std::same_as<Ref> auto& ref) requires HasAngle<Traits, Sprite> {
        return Traits::angle(Find{}(ref));
    }
    static Vec2 scale(const std::same_as<Ref> auto& ref) requires HasScale<Traits, Sprite> {
        return Traits::scale(Find{}(ref));
    }
    static Flip flip(const std::same_as<Ref> auto& ref) requires HasFlip<Traits, Sprite> {
        return Traits::flip(Find{}(ref));
    }
    static Bounds trim(const std::same_as<Ref> auto& ref) requires HasTrim<Traits, Sprite> {
        return Traits::trim(Find{}(ref));
    }
    static Affine parent(const std::same_as<Ref> auto& ref) requires HasParent<Traits, Sprite> {
        return Traits::parent(Find{}(ref));
    }
};

struct Subscript {
    auto& operator()(const auto& ref) const { return (*ref.store)[ref.key]; }
};

}  // namespace detail

/// Traits for a store in which `store[key]` is a sprite that has traits of its own.
template <class Store, class Key,
          class Sprite =
              std::remove_reference_t<decltype(std::declval<Store&>()[std::declval<Key>()])>>
using ElementTraits = detail::ForwardedTraits<Keyed<Store, Key>, detail::Subscript, Sprite>;

/// A `SpriteSync` that finds each sprite by its key whenever it needs it, so the store may move its
/// contents freely and the sprites need no member of ours. A key must lead to its sprite until it
/// is removed or renamed. The store must outlive the sync, and stay where it is.
template <class Store, class Key, class Traits = SpriteTraits<Keyed<Store, Key>>>
class KeyedSync {
public:
    using Ref = Keyed<Store, Key>;

    KeyedSync(World& world, Store& store) : store_(&store), sync_(world) {}

    /// These are as in `SpriteSync`, but leave `user` as it is.
    BodyId add(const Key& key, BodyDef def = {}) {
        return add(key, Fit::rectangle, std::move(def));
    }
    BodyId add(const Key& key, Fit fit, BodyDef def = {}) {
        const UserData user = def.user;
        const BodyId made = sync_.add(place_of(key), fit, std::move(def));
        if (user.is_empty()) world().set_user(made, {});
        return made;
    }
    void adopt(const Key& key, BodyId body, const Shape& shape = {}) {
        const UserData user = world().user(body);
        sync_.adopt(place_of(key), body, shape);
        world().set_user(body, user);
    }
    bool remove(const Key& key) {
        const auto node = refs_.extract(key);
        return node && sync_.remove(node.mapped());
    }

    /// The sprite at `from` is now at `to`, as after a swap-and-pop. Any body at `to` is destroyed.
    void rename(const Key& from, const Key& to) {
        if (from == to) return;
        auto node = refs_.extract(from);
        remove(to);
        if (!node) return;
        node.key() = node.mapped().key = to;
        refs_.insert(std::move(node));
    }

    /// Null if the key has no body here.
    [[nodiscard]] BodyId body(const Key& key) const {
        const auto found = refs_.find(key);
        return found != refs_.end() ? sync_.body(found->second) : BodyId{};
    }
    /// None if the body is stale or is not one of this sync's.
    [[nodiscard]] std::optional<Key> key(BodyId body) const {
        const Ref* ref = sync_.sprite(body);
        return ref != nullptr ? std::optional{ref->key} : std::nullopt;
    }

    int advance(double frame_seconds) { return sync_.advance(frame_seconds); }
    [[nodiscard]] World& world() const { return sync_.world(); }

    /// For the rest, as in `move_and_slide(keyed.sync(), keyed.sprite(key), travel)`.
    [[nodiscard]] SpriteSync<Ref, Traits>& sync() { return sync_; }
    /// Throws `Error` if the key has no body here.
    [[nodiscard]] Ref& sprite(const Key& key) {
        if (!body(key))
            throw Error("the key has no body in this sync: it was never added, or was removed");
        return refs_.at(key);
    }

private:
    Ref& place_of(const Key& key) { return refs_.try_emplace(key, Ref{store_, key}).first->second; }

    Store* store_;
    /// Its nodes stay at their addresses, by which the sync knows them.
    std::unordered_map<Key, Ref> refs_;
    SpriteSync<Ref, Traits> sync_;
};

}  // namespace thud
