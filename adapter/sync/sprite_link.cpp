#include <thud/sprite_link.hpp>

#include <utility>

#include "sync/sync_state.hpp"

namespace thud {

SpriteLink::SpriteLink(const std::shared_ptr<detail::SyncState>& sync, BodyId body)
    : sync_(sync), body_(body), era_(sync->era()) {}

detail::Link* SpriteLink::find_in(detail::SyncState* sync) const {
    detail::Link* link = sync != nullptr ? sync->find(body_) : nullptr;
    return link != nullptr && link->era == era_ ? link : nullptr;
}

SpriteLink& SpriteLink::operator=(SpriteLink&& other) noexcept {
    if (this != &other) {
        reset();
        sync_ = std::move(other.sync_);
        body_ = other.body_;
        era_ = other.era_;
    }
    return *this;
}

BodyId SpriteLink::body() const {
    const auto sync = sync_.lock();
    return find_in(sync.get()) != nullptr ? body_ : BodyId{};
}

void SpriteLink::reset() {
    const auto sync = std::exchange(sync_, {}).lock();
    if (detail::Link* link = find_in(sync.get())) sync->remove(*link);
}

}  // namespace thud
