#include "collision/pre_solve_filter.hpp"

#include <cassert>

#include "model/body_parts.hpp"
#include "support/checks.hpp"

namespace thud::detail {

PreSolveFilter::PreSolveFilter(const BodyTable& bodies, OneWayRules& one_way, const Config& config)
    : bodies_(bodies),
      one_way_(one_way),
      shallow_(SimulationSettings{.pixels_per_meter = config.pixels_per_meter}.contact_tolerance() /
               10) {}

void PreSolveFilter::look_in(BodyBroadPhase& broad_phase, const PairRules& rules) {
    adjoining_.emplace(bodies_, rules, broad_phase, 10 * shallow_);
}

bool PreSolveFilter::accepts(const ProposedContact& contact) {
    assert(adjoining_.has_value() && contact.a != contact.b);
    const Vec2 normal = normalized(contact.axis);
    // A solver that is diverging asks before its backend can put the bodies back.
    const auto is_sane = [](Vec2 point) { return within(point, 4 * limits::coordinate); };
    if (!is_sane(normal) || !is_sane(contact.points[0]) || !is_sane(contact.points[1]) ||
        !is_sane(contact.frame_a.position) || !is_sane(contact.frame_b.position)) {
        return false;
    }
    const BodyRecord& a = bodies_[contact.a];
    const BodyRecord& b = bodies_[contact.b];
    if ((a.has_part_filters() || b.has_part_filters()) &&
        !meet(part_of(a, tags_.part_of(contact.tag_a)).filter,
              part_of(b, tags_.part_of(contact.tag_b)).filter)) {
        return false;
    }
    return accepts_on({contact.a, contact.b, contact.tag_a, contact.frame_a, normal}, contact) &&
           accepts_on({contact.b, contact.a, contact.tag_b, contact.frame_b, -normal}, contact);
}

bool PreSolveFilter::accepts_on(const Side& side, const ProposedContact& contact) {
    if (side.tag == 0) return true;
    const BodyRecord& record = bodies_[side.body];
    const Convex& piece = tags_[side.tag];
    const BodyRecord& other = bodies_[side.other];
    const Shape& shape = solid_against(record, other);
    if (record.adjoins()) adjoining_->focus(side.body, piece, side.other);
    seams_.include(record.adjoins() ? &*adjoining_ : nullptr);
    const bool ghost = !record.dynamic() &&
                       seams_.is_ghost(shape, piece, unrotate(side.frame.rotation, side.normal),
                                       {to_local(side.frame, contact.points[0]),
                                        to_local(side.frame, contact.points[1])},
                                       contact.gap);
    if (record.one_way) {
        return one_way_.holds(
            {side.body, side.other, tags_.name_of(side.tag), side.normal, contact.gap, ghost},
            piece);
    }
    if (!ghost) return true;
    return contact.gap < -shallow_ && seams_.is_wedged(shape, solid_against(other, record),
                                                       to_local(record.pose, other.pose), shallow_);
}

}  // namespace thud::detail
