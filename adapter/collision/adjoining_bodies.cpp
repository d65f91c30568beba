#include "collision/adjoining_bodies.hpp"

#include <cassert>
#include <span>

#include "collision/body_broad_phase.hpp"
#include "collision/pair_rules.hpp"

namespace thud::detail {

void AdjoiningBodies::focus(BodyIndex body, const Convex& piece, BodyIndex visitor) {
    body_ = body;
    piece_ = &piece;
    visitor_ = visitor;
}

void AdjoiningBodies::append_pieces(const Bounds& region, std::vector<Convex>& pieces) {
    assert(piece_ != nullptr);
    const Pose& frame = bodies_[body_].pose;
    const Bounds in_world = to_world(frame, region);
    found_.clear();
    broad_phase_.query(Layer::fixed, in_world, found_);
    for (const BodyIndex neighbour : found_) {
        const BodyRecord& record = bodies_[neighbour];
        if (neighbour == body_ || !stops_visitor(neighbour)) continue;
        append_placed_pieces(solid_of(record.shape), to_local(frame, record.pose), {}, region,
                             pieces);
    }
}

bool AdjoiningBodies::stops_visitor(BodyIndex neighbour) const {
    if (!rules_.may_collide(neighbour, visitor_)) return false;
    if (!bodies_[neighbour].one_way) return true;
    // A one-way ledge hides a block's side only from what is level with the top of that block.
    const Vec2 up = rules_.one_way().up(neighbour);
    const Pose x_is_up{{}, {up.x, up.y}};
    const BodyRecord& visitor = bodies_[visitor_];
    const float feet = visitor.shape.bounds(to_local(x_is_up, visitor.pose)).min.x;
    return feet + skim_ >= bounds_of(piece_->view(), to_local(x_is_up, bodies_[body_].pose)).max.x;
}

}  // namespace thud::detail
