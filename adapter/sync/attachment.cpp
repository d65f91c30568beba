#include "sync/attachment.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "sync/sync_state.hpp"

namespace thud {
namespace detail {

void Attachment::make(SpriteLink link, SpriteBody& member) {
    const Link* found = link.find_in(link.sync_.lock().get());
    assert(found != nullptr);
    auto attachment = std::make_shared<Attachment>();
    attachment->offset_ =
        reinterpret_cast<std::byte*>(&member) - static_cast<std::byte*>(found->sprite);
    attachment->link_ = std::move(link);
    attachment->owner_ = &member;
    member.reset();
    member.attachment_ = std::move(attachment);
}

void Attachment::drop_old_copies() noexcept {
    const auto sync = link_.sync_.lock();
    if (sync && std::exchange(frame_of_copies_, sync->frame_count()) != sync->frame_count())
        copies_.clear();
}

bool Attachment::note_copy(const SpriteBody& from, SpriteBody& copy) {
    drop_old_copies();
    if (&from != owner_ && std::ranges::find(copies_, &from) == copies_.end()) return false;
    copies_.push_back(&copy);
    return true;
}

void Attachment::note_move(const SpriteBody& from, SpriteBody& to) noexcept {
    if (&from == owner_) pass_to(to);
    std::ranges::replace(copies_, &from, &to);
}

void Attachment::note_end(const SpriteBody& member) noexcept {
    std::erase(copies_, &member);
    if (&member != owner_) return;
    drop_old_copies();
    if (copies_.empty()) return remove(member);
    pass_to(*copies_.back());
    copies_.pop_back();
}

void Attachment::remove(const SpriteBody& member) {
    if (&member != owner_) return;
    owner_ = nullptr;
    copies_.clear();
    link_.reset();
}

void Attachment::pass_to(SpriteBody& member) noexcept {
    owner_ = &member;
    const auto sync = link_.sync_.lock();
    if (Link* link = link_.find_in(sync.get()))
        sync->relocate(*link, reinterpret_cast<std::byte*>(&member) - offset_);
}

}  // namespace detail

SpriteBody::SpriteBody(const SpriteBody& other) {
    *this = other;
}

SpriteBody::SpriteBody(SpriteBody&& other) noexcept {
    *this = std::move(other);
}

SpriteBody& SpriteBody::operator=(const SpriteBody& other) {
    if (this == &other) return *this;
    // A sprite that is set to a copy of itself is still the same sprite.
    if (attachment_ == other.attachment_ && id()) return *this;
    reset();
    if (other.attachment_ && other.attachment_->note_copy(other, *this))
        attachment_ = other.attachment_;
    return *this;
}

SpriteBody& SpriteBody::operator=(SpriteBody&& other) noexcept {
    if (this == &other || (attachment_ == other.attachment_ && id())) return *this;
    reset();
    attachment_ = std::move(other.attachment_);
    if (attachment_) attachment_->note_move(other, *this);
    return *this;
}

BodyId SpriteBody::id() const {
    return attachment_ ? attachment_->body_of(*this) : BodyId{};
}

void SpriteBody::remove() {
    if (attachment_) attachment_->remove(*this);
}

void SpriteBody::reset() noexcept {
    if (const auto attachment = std::move(attachment_)) attachment->note_end(*this);
}

}  // namespace thud
