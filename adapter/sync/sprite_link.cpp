#include <thud/sprite_link.hpp>

#include <utility>

#include "sync/sync_state.hpp"

namespace thud {

SpriteLink& SpriteLink::operator=(SpriteLink&& other) noexcept {
    if (this != &other) {
        reset();
        sync_ = std::move(other.sync_);
        body_ = other.body_;
    }
    return *this;
}

BodyId SpriteLink::body() const {
    const auto sync = sync_.lock();
    return sync && sync->find(body_) != nullptr ? body_ : BodyId{};
}

void SpriteLink::reset() {
    const auto sync = std::exchange(sync_, {}).lock();
    if (detail::Link* link = sync ? sync->find(body_) : nullptr) sync->remove(*link);
}

}  // namespace thud
