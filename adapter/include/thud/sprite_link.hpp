#pragma once

#include <cstdint>
#include <memory>

#include <thud/handle.hpp>

namespace thud {

namespace detail {
class Attachment;
struct Link;
class SyncState;
class UntypedSync;
}  // namespace detail

/// Owns a sprite's place in a `SpriteSync`: when the link goes, the body is destroyed and the
/// sprite is never touched again. Keep it in or beside the sprite. The link, the sync and the world
/// may go in any order. Moving a link does not let the sprite change its address; a
/// `SpriteBody` does.
class SpriteLink {
public:
    SpriteLink() = default;
    SpriteLink(SpriteLink&& other) noexcept = default;
    SpriteLink& operator=(SpriteLink&& other) noexcept;
    ~SpriteLink() { reset(); }

    /// Null once the body, the sync or the world has gone.
    [[nodiscard]] BodyId body() const;
    explicit operator bool() const { return bool{body()}; }

    /// Removes the sprite now.
    void reset();

private:
    friend class detail::Attachment;
    friend class detail::UntypedSync;

    SpriteLink(const std::shared_ptr<detail::SyncState>& sync, BodyId body);

    [[nodiscard]] detail::Link* find_in(detail::SyncState* sync) const;

    std::weak_ptr<detail::SyncState> sync_;
    BodyId body_{};
    std::uint16_t era_ = 0;
};

}  // namespace thud
