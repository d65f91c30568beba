// Grabbing, dragging and releasing bodies.

#include "support/checks.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

void World::grab(BodyId body, Vec2 pointer, DragMode mode) {
    const detail::BodyRecord& record = state_->bodies.at(body);
    detail::check_point("pointer", pointer);
    if (record.motion == Motion::fixed) throw Error("a fixed (static) body cannot be grabbed");
    if (!record.enabled) throw Error("a disabled body cannot be grabbed");
    state_->drags.grab(body.index, pointer, mode);
    record_edit<Entry::grab>(*state_, body, pointer, mode);
}

void World::drag(BodyId body, Vec2 pointer) {
    if (!held(body)) throw Error("drag needs a body that is held; call grab first");
    detail::check_point("pointer", pointer);
    state_->drags.set_pointer(body.index, pointer);
    record_edit<Entry::drag>(*state_, body, pointer);
}

void World::release(BodyId body, Release release) {
    if (contains(body)) state_->release_drag(body.index, release);
    record_edit<Entry::release>(*state_, body, release);
}

bool World::held(BodyId body) const {
    return state_->drags.holds(state_->bodies.index_of(body));
}

}  // namespace thud
