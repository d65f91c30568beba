#include "world/world_state.hpp"

namespace thud {

bool World::overlaps(BodyId a, BodyId b) const {
    const detail::BodyRecord& first = state_->bodies.at(a);
    const detail::BodyRecord& second = state_->bodies.at(b);
    return a != b && state_->rules.may_collide(a.index, b.index) &&
           state_->tester.overlaps({detail::shape_against(first, second), first.pose},
                                   {detail::shape_against(second, first), second.pose});
}

}  // namespace thud
