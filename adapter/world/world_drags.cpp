// Grabbing, dragging and releasing bodies.

#include "support/checks.hpp"
#include "world/world_state.hpp"

namespace thud {

void World::grab(BodyId body, Vec2 pointer, DragMode mode) {
    const detail::BodyRecord& record = state_->bodies.at(body);
    detail::check_point("pointer", pointer);
    if (record.motion == Motion::fixed) throw Error("a fixed (static) body cannot be grabbed");
    if (!record.enabled) throw Error("a disabled body cannot be grabbed");
    state_->drags.grab(body.index, pointer, mode);
    record_edit(*state_, detail::Entry::grab, body, pointer, mode);
}

void World::drag(BodyId body, Vec2 pointer) {
    if (!held(body)) throw Error("drag needs a body that is held; call grab first");
    detail::check_point("pointer", pointer);
    state_->drags.set_pointer(body.index, pointer);
    record_edit(*state_, detail::Entry::drag, body, pointer);
}

void World::release(BodyId body, Release release) {
    if (contains(body)) state_->release_drag(body.index, release);
    record_edit(*state_, detail::Entry::release, body, release);
}

bool World::held(BodyId body) const {
    return state_->drags.holds(state_->bodies.index_of(body));
}

}  // namespace thud
