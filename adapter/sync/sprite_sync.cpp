#include <thud/sprite_sync.hpp>

#include <utility>

#include "sync/attachment.hpp"
#include "sync/sync_state.hpp"

namespace thud::detail {

UntypedSync::UntypedSync(World& world, const SpriteAccess& access)
    : state_(std::make_shared<SyncState>(world, access)) {}
UntypedSync::UntypedSync(UntypedSync&& other) noexcept = default;
UntypedSync& UntypedSync::operator=(UntypedSync&& other) noexcept = default;
UntypedSync::~UntypedSync() = default;

BodyId UntypedSync::add(void* sprite, Fit fit, BodyDef def) {
    return state_->add(sprite, fit, std::move(def));
}

void UntypedSync::adopt(void* sprite, BodyId body, Fit fit, const Shape& shape) {
    state_->adopt(sprite, body, fit, shape);
}

SpriteLink UntypedSync::link_to(BodyId body) const {
    return {state_, body};
}

void UntypedSync::attach(BodyId body, SpriteBody& member) const {
    Attachment::make(link_to(body), member);
}

bool UntypedSync::remove(const void* sprite) {
    Link* link = state_->find(sprite);
    if (link == nullptr) return false;
    state_->remove(*link);
    return true;
}

void UntypedSync::clear() {
    state_->clear();
}

void UntypedSync::set_shape(const void* sprite, Fit fit, const Shape& shape) {
    state_->set_shape(state_->link_of(sprite), fit, shape);
}

void UntypedSync::teleport(const void* sprite) {
    state_->teleport(state_->link_of(sprite));
}

void UntypedSync::show(const void* sprite) {
    state_->write_sprite(state_->link_of(sprite));
}

void UntypedSync::poll(const void* sprite) {
    state_->poll(state_->link_of(sprite));
}

void UntypedSync::set_polling(bool polling) {
    state_->set_polling(polling);
}

void UntypedSync::set_teleport_distance(float distance) {
    state_->set_teleport_distance(distance);
}

BodyId UntypedSync::body(const void* sprite) const {
    const Link* link = state_->find(sprite);
    return link != nullptr ? link->body : BodyId{};
}

void* UntypedSync::sprite(BodyId body) const {
    const Link* link = state_->find(body);
    return link != nullptr ? link->sprite : nullptr;
}

World& UntypedSync::world() const {
    return state_->world();
}

}  // namespace thud::detail
