#pragma once

#include <memory>

#include <thud/handle.hpp>

namespace thud {
namespace detail {
class Attachment;
}

/// A member of a sprite that ties it to its body wherever it moves in memory, so that it can live
/// in a `std::vector` that grows, erases and sorts. `SpriteSync::attach` fills it in. When the
/// sprite is destroyed or overwritten, its body is destroyed. The sprite, the sync and the world
/// may go in any order.
///
/// A copy of a sprite has no body. But games and containers often move a sprite by copying it, so
/// the newest copy takes over if the original goes before the next `advance`.
///
/// Copy or move it only as a part of its sprite, and on the thread that uses the world.
class SpriteBody {
public:
    SpriteBody() = default;
    SpriteBody(const SpriteBody& other);
    SpriteBody(SpriteBody&& other) noexcept;
    SpriteBody& operator=(const SpriteBody& other);
    SpriteBody& operator=(SpriteBody&& other) noexcept;
    ~SpriteBody() { reset(); }

    /// Null unless this sprite has a body.
    [[nodiscard]] BodyId id() const;
    explicit operator bool() const { return bool{id()}; }

    /// Destroys the body now.
    void remove();

private:
    friend class detail::Attachment;

    void reset() noexcept;

    std::shared_ptr<detail::Attachment> attachment_;
};

}  // namespace thud
