#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include <thud/depenetration.hpp>
#include <thud/sprite_sync.hpp>

#include "c/sprite_layout.hpp"

namespace thud::c {

/// A sync for sprites that C may move or free without a word. Bodies are tied to proxies, which
/// stay where they are, and values pass between sprite and proxy only in `read` and `write`.
class ArraySync final : private FrameListener {
public:
    ArraySync(World& world, const SpriteLayout& layout);
    ~ArraySync() override;

    void attach(std::byte* sprite, Fit fit, BodyDef def);
    void adopt(std::byte* sprite, BodyId body, Fit fit, const Shape& shape);

    void read(std::byte* sprites, std::size_t count);
    /// As `read`, but any other sprite is gone, even one that was just attached.
    void read_all(std::byte* sprites, std::size_t count);
    void write(std::byte* sprites, std::size_t count);

    void push_apart(std::byte* sprites, std::size_t count, const FreePlaceOptions& options);

    [[nodiscard]] void* sprite(BodyId body) const;
    void teleport(std::byte* sprite);
    void set_shape(std::byte* sprite, Fit fit, const Shape& shape);

private:
    struct Proxy {
        SpriteValues values{};
        /// Whether the body has moved it since the sprite was last written.
        bool dirty = false;
        /// Null while the proxy is not in use.
        BodyId body{};
        /// Compared and handed back, but never followed outside the call that gave it.
        std::byte* address = nullptr;
        /// The value of `pass_` when its sprite was last shown.
        std::uint64_t seen = 0;
        ArraySync* sync = nullptr;
    };
    struct ProxyTraits;

    static detail::SpriteAccess access_for(const SpriteLayout& layout);

    void before_steps() override;
    void after_steps() override {}
    void world_relocated(World* world) noexcept override { world_ = world; }

    [[nodiscard]] Proxy* find(BodyId body) const {
        Proxy* proxy = body.index < by_index_.size() ? by_index_[body.index] : nullptr;
        return proxy != nullptr && proxy->body == body ? proxy : nullptr;
    }
    /// The proxy of a sprite that must have a body, brought up to date with it.
    Proxy& shown(std::byte* sprite);
    /// One that is not in use, with the sprite's values. `keep` puts it to use.
    Proxy& spare_for(const std::byte* sprite);
    void keep(Proxy& proxy, std::byte* sprite, BodyId body);
    void retire(Proxy& proxy);
    void take_in_all(std::byte* sprites, std::size_t count);
    void take_in(Proxy& proxy, std::byte* sprite);
    void flush(Proxy& proxy, std::byte* sprite);
    [[nodiscard]] bool is_copy(const Proxy& proxy, std::byte* sprite, std::byte* end) const;

    World* world_;
    SpriteLayout layout_;
    std::deque<Proxy> proxies_;
    std::vector<Proxy*> spare_;
    std::vector<Proxy*> by_index_;
    std::size_t dirty_count_ = 0;
    /// Each read is a pass. A sprite that was last seen before `frame_start_` is gone.
    std::uint64_t pass_ = 1;
    std::uint64_t frame_start_ = 1;
    /// How many have been seen since then. If that is all of them, none needs looking for.
    std::size_t seen_count_ = 0;
    bool was_read_ = false;
    /// Made once this listens, so that the bodies of lost sprites go before it polls.
    std::optional<detail::UntypedSync> sync_;
};

}  // namespace thud::c
