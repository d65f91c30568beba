#include "backends/box2d3/contacts.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "backends/box2d3/manifold.hpp"

namespace thud::box2d3 {
namespace {

/// In meters. Flush shapes may seem this deep through rounding.
constexpr float flush_depth = 1e-4F;
/// In meters a second. The solver answers that rounding with a weaker push than this.
constexpr float min_push = 2e-4F;

IdPair pair_of(b2ShapeId a, b2ShapeId b) {
    return {static_cast<std::uint32_t>(a.index1), static_cast<std::uint32_t>(b.index1)};
}

}  // namespace

Contacts::Contacts(b2WorldId world, Units units, const SimulationSettings& settings,
                   ContactRules& rules, Bodies& bodies)
    : world_(world),
      units_(units),
      tolerance_(units.meters(settings.contact_tolerance())),
      rules_(&rules),
      bodies_(&bodies),
      overlaps_(units, tolerance_, settings.step_seconds) {
    const auto filter = [](b2ShapeId a, b2ShapeId b, void* context) {
        const Contacts& self = *static_cast<Contacts*>(context);
        return self.rules_->may_collide(self.facts_of(a).body, self.facts_of(b).body);
    };
    const auto filter_contact = [](b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context) {
        return static_cast<Contacts*>(context)->pre_solve(a, b, *manifold);
    };
    b2World_SetCustomFilterCallback(world, filter, this);
    b2World_SetPreSolveCallback(world, filter_contact, this);
}

void Contacts::add_shapes(BodyIndex body, std::span<const b2ShapeId> shapes,
                          std::span<const Piece> pieces) {
    assert(shapes.size() == pieces.size());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const int index = shapes[i].index1;
        if (index >= std::ssize(facts_)) facts_.resize(index + 1);
        facts_[index] = {body, pieces[i].tag, sliver_of(pieces[i].convex, units_)};
    }
}

void Contacts::forget_shapes(std::span<const b2ShapeId> shapes) {
    for (const b2ShapeId shape : shapes) {
        contacts_.for_each_edge(
            shape.index1, [&](std::uint32_t contact, std::uint32_t /*other*/) { end(contact); });
    }
}

void Contacts::report_ends(std::span<const b2ShapeId> shapes,
                           std::vector<ContactChange>& changes) const {
    for (const b2ShapeId shape : shapes) {
        contacts_.for_each_edge(shape.index1, [&](std::uint32_t contact, std::uint32_t other) {
            if (contacts_[contact].announced)
                changes.push_back({facts_of(shape).body, facts_[other].body});
        });
    }
}

void Contacts::end_pass(std::vector<ContactChange>& changes) {
    const b2ContactEvents events = b2World_GetContactEvents(world_);
    for (const auto& [a, b] : std::span(events.endEvents, events.endCount)) {
        // The contacts of destroyed shapes are forgotten, and their indexes may be in use again.
        if (!b2Shape_IsValid(a) || !b2Shape_IsValid(b)) continue;
        const std::uint32_t contact = contact_of_pair_.find(pair_of(a, b));
        assert(contact != PairMap::absent && "the engine ends only what it began");
        if (contacts_[contact].announced) changes.push_back({facts_of(a).body, facts_of(b).body});
        end(contact);
    }
    for (const b2ContactBeginTouchEvent& event : std::span(events.beginEvents, events.beginCount)) {
        const IdPair pair = pair_of(event.shapeIdA, event.shapeIdB);
        contact_of_pair_.insert(pair, contacts_.add(pair, {.gap = gap_of(event.manifold)}));
    }
    for (const Candidate& candidate : candidates_) {
        const IdPair pair = pair_of(candidate.a, candidate.b);
        const std::uint32_t contact = contact_of_pair_.find(pair);
        assert(contact != PairMap::absent && "the engine begins each contact that it is to solve");
        if (contacts_[contact].announced) continue;
        if (!candidate.overlaps && !pushed(candidate)) continue;
        contacts_[contact].announced = true;
        add_holds(pair, 1);
        changes.push_back(candidate.change);
    }
    candidates_.clear();
}

bool Contacts::pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold& manifold) {
    const ShapeFacts& facts_a = facts_of(a);
    const ShapeFacts& facts_b = facts_of(b);
    const bool tagged = facts_a.tag != 0 || facts_b.tag != 0;

    if (reader_ != nullptr) {
        reader_->note(facts_a.body);
        reader_->note(facts_b.body);
    }
    if (only_corners_meet(manifold, std::min(facts_a.sliver, facts_b.sliver))) return false;
    // Box2D finds no direction in which to part round shapes that share a centre.
    if (from_engine(manifold.normal) == Vec2{}) manifold.normal = {1, 0};
    if (tagged && !accepted(facts_a, facts_b, manifold)) return false;

    const std::uint32_t contact = contact_of_pair_.find(pair_of(a, b));
    const bool is_new = contact == PairMap::absent;
    const float gap = gap_of(manifold);
    const float earlier_gap = is_new ? 0 : std::exchange(contacts_[contact].gap, gap);
    const Body& body_a = (*bodies_)[facts_a.body];
    const Body& body_b = (*bodies_)[facts_b.body];
    if (is_new || !contacts_[contact].announced) {
        if (!consider(a, b, manifold, is_new)) return false;
    } else if (gap > tolerance_) {
        return false;
    } else if (magnitude(gap - earlier_gap) > flush_depth * meter_) {
        decouple_points(manifold, body_a, body_b, tolerance_ / 2);
    }
    // Moves know nothing of joints, which may hold a body in overlap for good.
    if (body_a.jointed() || body_b.jointed()) return true;
    overlaps_.hide(pair_of(a, b), {facts_a.body, facts_b.body}, earlier_gap,
                   {.crowded = body_a.hemmed_in() || body_b.hemmed_in(),
                    .against_wall = !body_a.dynamic() || !body_b.dynamic()},
                   manifold);
    return true;
}

bool Contacts::accepted(const ShapeFacts& a, const ShapeFacts& b, const b2Manifold& manifold) {
    return rules_->accepts({.a = a.body,
                            .b = b.body,
                            .tag_a = a.tag,
                            .tag_b = b.tag,
                            .axis = from_engine(manifold.normal),
                            .gap = units_.pixels(gap_of(manifold)),
                            .points = {units_.pixels(points_of(manifold).front().point),
                                       units_.pixels(points_of(manifold).back().point)},
                            .frame_a = (*bodies_)[a.body].pose(),
                            .frame_b = (*bodies_)[b.body].pose()});
}

// Returns whether a contact that is not announced is worth solving.
bool Contacts::consider(b2ShapeId a, b2ShapeId b, b2Manifold& manifold, bool is_new) {
    const Body& body_a = (*bodies_)[facts_of(a).body];
    const Body& body_b = (*bodies_)[facts_of(b).body];
    const Velocity velocity_a = body_a.velocity();
    const Velocity velocity_b = body_b.velocity();
    const auto relative_velocity = [&](const b2ManifoldPoint& point) {
        return velocity_at(velocity_b, units_.pixels(point.anchorB)) -
               velocity_at(velocity_a, units_.pixels(point.anchorA));
    };
    const Vec2 normal = from_engine(manifold.normal);
    const auto gap_after = [&](const b2ManifoldPoint& point) {
        return point.separation +
               units_.meters(dot(relative_velocity(point), normal)) * pass_seconds_;
    };
    const std::span points = points_of(manifold);
    const float gap = gap_of(manifold);
    const float coming_gap = std::min(gap_after(points.front()), gap_after(points.back()));
    // The engine looks a substep past the end of a pass, and so would take a kinematic body that
    // is only moved up to another for one that hits it.
    const bool steered = body_a.kinematic() || body_b.kinematic();
    if (steered && gap > flush_depth * meter_ && coming_gap > -flush_depth * meter_) return false;
    if (coming_gap >= 0 && gap > tolerance_) return false;
    // Among fast bodies, a blow can close any contact within the pass.
    if (coming_gap >= 0 && gap >= 0 && !is_new && !lively_) return true;

    // Where two faces meet at a tilt, only the nearer end touches.
    const auto touches = [&](const b2ManifoldPoint& point) {
        return point.separation < std::max(gap, 0.0F) + tolerance_ / 2;
    };
    const b2ManifoldPoint& first = touches(points.front()) ? points.front() : points.back();
    const b2ManifoldPoint& last = touches(points.back()) ? points.back() : points.front();
    candidates_.push_back({.a = a,
                           .b = b,
                           .overlaps = gap < -flush_depth * meter_,
                           .change = {.a = facts_of(a).body,
                                      .b = facts_of(b).body,
                                      .touching = true,
                                      .point = units_.pixels(b2Lerp(first.point, last.point, 0.5F)),
                                      .axis = normal,
                                      .relative_velocity = lerp(relative_velocity(first),
                                                                relative_velocity(last), 0.5F)}});
    decouple_points(manifold, body_a, body_b, tolerance_ / 2, gap - coming_gap > tolerance_);
    return true;
}

bool Contacts::pushed(const Candidate& candidate) {
    const Body& a = (*bodies_)[candidate.change.a];
    const Body& b = (*bodies_)[candidate.change.b];
    const bool a_lighter = a.inverse_effective_mass(0) > b.inverse_effective_mass(0);
    // The engine searches all the contacts of the shape's body, and a floor has many.
    const b2ShapeId shape = a_lighter ? candidate.a : candidate.b;
    const int capacity = b2Shape_GetContactCapacity(shape);
    if (capacity > std::ssize(solved_)) solved_.resize(capacity);
    const int count = b2Shape_GetContactData(shape, solved_.data(), capacity);

    const std::uint64_t key = key_of(pair_of(candidate.a, candidate.b));
    float impulse = 0;
    for (const b2ContactData& contact : std::span(solved_).first(count)) {
        if (key_of(pair_of(contact.shapeIdA, contact.shapeIdB)) != key) continue;
        for (const b2ManifoldPoint& point : points_of(contact.manifold)) {
            impulse += point.totalNormalImpulse;
        }
    }
    return impulse * (a_lighter ? a : b).inverse_effective_mass(0) > min_push * meter_;
}

void Contacts::add_holds(IdPair shapes, int count) {
    bodies_->add_holds(facts_[shapes.a].body, count);
    bodies_->add_holds(facts_[shapes.b].body, count);
}

void Contacts::end(std::uint32_t contact) {
    if (contacts_[contact].announced) add_holds(contacts_.nodes(contact), -1);
    contact_of_pair_.erase(contacts_.nodes(contact));
    contacts_.remove(contact);
}

}  // namespace thud::box2d3
