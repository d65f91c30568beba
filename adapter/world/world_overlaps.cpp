#include "world/world_state.hpp"

namespace thud {

bool World::overlaps(BodyId a, BodyId b) const {
    const detail::BodyRecord& first = state_->bodies.at(a);
    const detail::BodyRecord& second = state_->bodies.at(b);
    return a != b && state_->rules.may_collide(a.index, b.index) &&
           state_->tester.overlaps(first.placed(), second.placed());
}

}  // namespace thud
