#pragma once

#include <cstddef>
#include <vector>

#include <thud/sprite_body.hpp>
#include <thud/sprite_link.hpp>

namespace thud::detail {

/// What a sprite's `SpriteBody` shares with those of its copies: which of them has the body.
class Attachment {
public:
    /// `member` lies within the link's sprite.
    static void make(SpriteLink link, SpriteBody& member);

    [[nodiscard]] BodyId body_of(const SpriteBody& member) const {
        return &member == owner_ ? link_.body() : BodyId{};
    }
    /// Returns whether the copy is to keep hold of this.
    bool note_copy(const SpriteBody& from, SpriteBody& copy);
    void note_move(const SpriteBody& from, SpriteBody& to) noexcept;
    void note_end(const SpriteBody& member) noexcept;
    void remove(const SpriteBody& member);

private:
    void pass_to(SpriteBody& member) noexcept;
    /// Copies count only until the sync's next frame.
    void drop_old_copies() noexcept;

    SpriteLink link_;
    SpriteBody* owner_ = nullptr;
    /// Of the member within the sprite, in bytes.
    std::ptrdiff_t offset_ = 0;
    /// The newest is last.
    std::vector<SpriteBody*> copies_;
    std::uint64_t frame_of_copies_ = 0;
};

}  // namespace thud::detail
