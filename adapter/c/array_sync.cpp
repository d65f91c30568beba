#include "c/array_sync.hpp"

#include <functional>
#include <utility>

namespace thud::c {

struct ArraySync::ProxyTraits {
    static Vec2 position(const Proxy& proxy) { return proxy.values.position; }
    static Vec2 size(const Proxy& proxy) { return proxy.values.size; }
    static void set_position(Proxy& proxy, Vec2 to) {
        proxy.values.position = proxy.sync->layout_.as_stored(to);
        if (!std::exchange(proxy.dirty, true)) ++proxy.sync->dirty_count_;
    }

    struct Full;
};

struct ArraySync::ProxyTraits::Full : ProxyTraits {
    static Vec2 anchor(const Proxy& proxy) { return proxy.sync->layout_.anchor(); }
    static Vec2 pivot(const Proxy& proxy) { return proxy.sync->layout_.pivot(); }
    static Angle angle(const Proxy& proxy) {
        return proxy.sync->layout_.angle_of(proxy.values.angle);
    }
    static void set_angle(Proxy& proxy, Angle to) {
        proxy.values.angle = proxy.sync->layout_.as_stored(to);
    }
};

detail::SpriteAccess ArraySync::access_for(const SpriteLayout& layout) {
    // Upright sprites that are placed by their centres are quicker to poll.
    const bool plain = !layout.has_angle() && layout.anchor() == Vec2{0.5F, 0.5F} &&
                       layout.pivot() == layout.anchor();
    detail::SpriteAccess access = plain ? detail::TraitsAccess<Proxy, ProxyTraits>::make()
                                        : detail::TraitsAccess<Proxy, ProxyTraits::Full>::make();
    access.has_size = layout.has_size();
    if (!layout.has_angle()) access.set_angle = nullptr;
    return access;
}

ArraySync::ArraySync(World& world, const SpriteLayout& layout) : world_(&world), layout_(layout) {
    world.add_listener(*this);
    try {
        sync_.emplace(world, access_for(layout));
        sync_->set_teleport_distance(layout.teleport_distance());
    } catch (...) {
        world.remove_listener(*this);
        throw;
    }
}

ArraySync::~ArraySync() {
    if (world_ != nullptr) world_->remove_listener(*this);
}

void ArraySync::attach(std::byte* sprite, Fit fit, BodyDef def) {
    if (!layout_.has_size() && fit != Fit::none && def.shape.is_empty()) {
        throw Error(
            "the layout has no width and height or radius, so the definition needs a shape");
    }
    if (!layout_.has_angle() && def.spin != Angle{})
        throw Error("spin needs an angle in the layout");
    Proxy& proxy = spare_for(sprite);
    keep(proxy, sprite, sync_->add(&proxy, fit, std::move(def)));
}

void ArraySync::adopt(std::byte* sprite, BodyId body, Fit fit, const Shape& shape) {
    Proxy& proxy = spare_for(sprite);
    sync_->adopt(&proxy, body, fit, shape);
    keep(proxy, sprite, body);
}

ArraySync::Proxy& ArraySync::spare_for(const std::byte* sprite) {
    if (spare_.empty()) spare_.push_back(&proxies_.emplace_back(Proxy{.sync = this}));
    spare_.back()->values = layout_.read(sprite);
    return *spare_.back();
}

void ArraySync::keep(Proxy& proxy, std::byte* sprite, BodyId body) {
    spare_.pop_back();
    if (by_index_.size() <= body.index) by_index_.resize(body.index + 1);
    // Its body was destroyed through the world, which has now used the index again.
    if (by_index_[body.index] != nullptr) retire(*by_index_[body.index]);
    by_index_[body.index] = &proxy;
    proxy.body = body;
    proxy.address = sprite;
    proxy.seen = pass_;
    ++seen_count_;
    layout_.set_body(sprite, body);
    flush(proxy, sprite);
}

void ArraySync::retire(Proxy& proxy) {
    spare_.push_back(&proxy);
    sync_->remove(&proxy);
    by_index_[proxy.body.index] = nullptr;
    if (proxy.dirty) --dirty_count_;
    if (proxy.seen >= frame_start_) --seen_count_;
    proxy = {.sync = this};
}

void ArraySync::flush(Proxy& proxy, std::byte* sprite) {
    if (!proxy.dirty) return;
    // A destroyed body must not move its sprite, which the game may have put to another use.
    if (sync_->sprite(proxy.body) == &proxy) layout_.write(sprite, proxy.values);
    proxy.dirty = false;
    --dirty_count_;
}

inline void ArraySync::take_in(Proxy& proxy, std::byte* sprite) {
    // A sprite that missed its write is behind its body, which is no move by the game.
    if (proxy.dirty) flush(proxy, sprite);
    proxy.values = layout_.read(sprite);
    proxy.address = sprite;
    if (proxy.seen < frame_start_) ++seen_count_;
    proxy.seen = pass_;
}

inline bool ArraySync::is_copy(const Proxy& proxy, std::byte* sprite, std::byte* end) const {
    if (proxy.seen == pass_) return true;
    // The original may be further on in this array, where it was before.
    const std::less<> before;
    const std::byte* old = proxy.address;
    return before(sprite, old) && before(old, end) &&
           static_cast<std::size_t>(old - sprite) % layout_.stride() == 0 &&
           layout_.body(old) == proxy.body && layout_.active(old);
}

void ArraySync::read(std::byte* sprites, std::size_t count) {
    was_read_ = true;
    take_in_all(sprites, count);
}

void ArraySync::take_in_all(std::byte* sprites, std::size_t count) {
    ++pass_;
    std::byte* end = sprites + count * layout_.stride();
    for (std::byte* sprite = sprites; sprite != end; sprite += layout_.stride()) {
        Proxy* proxy = layout_.active(sprite) ? find(layout_.body(sprite)) : nullptr;
        if (proxy == nullptr) continue;
        if (is_copy(*proxy, sprite, end)) {
            layout_.set_body(sprite, {});
        } else {
            take_in(*proxy, sprite);
        }
    }
}

void ArraySync::read_all(std::byte* sprites, std::size_t count) {
    frame_start_ = ++pass_;
    seen_count_ = 0;
    read(sprites, count);
}

void ArraySync::write(std::byte* sprites, std::size_t count) {
    for (std::size_t i = 0; i < count && dirty_count_ > 0; ++i) {
        std::byte* sprite = sprites + i * layout_.stride();
        Proxy* proxy = layout_.active(sprite) ? find(layout_.body(sprite)) : nullptr;
        if (proxy == nullptr || !proxy->dirty) continue;
        proxy->address = sprite;
        flush(*proxy, sprite);
    }
}

void ArraySync::push_apart(std::byte* sprites, std::size_t count, const FreePlaceOptions& options) {
    // Bad options are refused before anything has moved.
    thud::push_apart(*world_, {}, options);
    take_in_all(sprites, count);
    std::vector<BodyId> bodies;
    for (const Proxy& proxy : proxies_) {
        const BodyId body = proxy.body;
        if (proxy.seen != pass_ || sync_->sprite(body) != &proxy) continue;
        sync_->poll(&proxy);
        if (world_->destination(body) != world_->pose(body)) sync_->teleport(&proxy);
        if (world_->motion(body) != Motion::fixed && !world_->definition(body).sensor)
            bodies.push_back(body);
    }
    thud::push_apart(*world_, bodies, options);
    for (const BodyId body : bodies) sync_->show(find(body));
    write(sprites, count);
}

void ArraySync::before_steps() {
    if (was_read_ && seen_count_ != proxies_.size() - spare_.size()) {
        for (Proxy& proxy : proxies_) {
            if (proxy.body && proxy.seen < frame_start_) retire(proxy);
        }
    }
    was_read_ = false;
    frame_start_ = ++pass_;
    seen_count_ = 0;
}

void* ArraySync::sprite(BodyId body) const {
    const auto* proxy = static_cast<const Proxy*>(sync_->sprite(body));
    return proxy != nullptr ? proxy->address : nullptr;
}

ArraySync::Proxy& ArraySync::shown(std::byte* sprite) {
    const BodyId body = layout_.body(sprite);
    auto* proxy = static_cast<Proxy*>(sync_->sprite(body));
    if (proxy == nullptr && world_->contains(body))
        throw Error("the sprite's body is not one of this sync's");
    if (proxy == nullptr) fail_handle("the sprite's body", body.generation);
    take_in(*proxy, sprite);
    return *proxy;
}

void ArraySync::teleport(std::byte* sprite) {
    // Where the game has put it wins over a write that is still due.
    Proxy* proxy = find(layout_.body(sprite));
    if (proxy != nullptr && std::exchange(proxy->dirty, false)) --dirty_count_;
    sync_->teleport(&shown(sprite));
}

void ArraySync::set_shape(std::byte* sprite, Fit fit, const Shape& shape) {
    sync_->set_shape(&shown(sprite), fit, shape);
}

}  // namespace thud::c
