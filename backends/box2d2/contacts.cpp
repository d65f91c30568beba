#include "backends/box2d2/contacts.hpp"

#include <algorithm>
#include <cassert>

#include "backends/box2d2/body.hpp"
#include "backends/box2d2/proxy_shape.hpp"

namespace thud::box2d2 {
namespace {

/// In meters. Flush shapes may seem this deep through rounding.
constexpr float flush_depth = resting_overlap / 25;

bool pushed(const b2Manifold& manifold) {
    return std::any_of(manifold.points, manifold.points + manifold.pointCount,
                       [](const b2ManifoldPoint& point) { return point.normalImpulse > 0; });
}

/// Whether two faces share no more than the overhang of their skins. The true outlines then slide
/// past each other, where Box2D would catch one on the other's corner.
bool only_skins_meet(const b2Manifold& manifold) {
    constexpr float sliver = 1.25F * resting_overlap;
    if (manifold.pointCount < 2) return false;
    const b2ManifoldPoint& first = manifold.points[0];
    const b2ManifoldPoint& second = manifold.points[1];
    const bool one_end_clipped = first.id.cf.typeA != second.id.cf.typeA;
    return one_end_clipped &&
           b2DistanceSquared(first.localPoint, second.localPoint) < sliver * sliver;
}

/// Box2D finds no direction in which to part circles that share a centre, and leaves them so.
void part_concentric_circles(b2Contact& contact) {
    b2Manifold& manifold = *contact.GetManifold();
    if (manifold.type != b2Manifold::e_circles) return;
    b2Vec2& center_b = manifold.points[0].localPoint;
    const b2Vec2 offset = contact.GetFixtureB()->GetBody()->GetWorldPoint(center_b) -
                          contact.GetFixtureA()->GetBody()->GetWorldPoint(manifold.localPoint);
    if (offset.LengthSquared() <= b2_epsilon * b2_epsilon) center_b.x += b2_linearSlop;
}

/// Leaves the contact out of this substep, and drops its impulses so that it comes back as new.
void refuse(b2Contact& contact) {
    contact.SetEnabled(false);
    drop_impulses(contact);
}

}  // namespace

bool has_diverged(const b2Contact& contact, Units units) {
    return has_diverged(*contact.GetFixtureA()->GetBody(), units) ||
           has_diverged(*contact.GetFixtureB()->GetBody(), units);
}

void drop_impulses(b2Contact& contact) {
    for (b2ManifoldPoint& point : contact.GetManifold()->points) {
        point.normalImpulse = point.tangentImpulse = 0;
    }
}

void Contacts::begin_substep(StepReport& report) {
    changes_ = &report.changes;
    impulses_ = report.wants_impulses ? &report.impulses : nullptr;
    before_.forget();
}

void Contacts::end_substep() {
    rolling_.end_substep();
    for (const NearMiss& miss : near_misses_) {
        if (miss.struck || pushed(*miss.contact->GetManifold())) changes_->push_back(miss.change);
    }
    near_misses_.clear();
    changes_ = nullptr;
}

bool Contacts::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    return rules_->may_collide(index_of(*a), index_of(*b));
}

void Contacts::PreSolve(b2Contact* contact, const b2Manifold* previous) {
    assert(changes_ != nullptr && "only a substep solves contacts");
    if (has_diverged(*contact, units_) || only_skins_meet(*contact->GetManifold())) {
        refuse(*contact);
        return;
    }
    if (impulses_ != nullptr) {
        for (b2Fixture* fixture : {contact->GetFixtureA(), contact->GetFixtureB()}) {
            const b2Body& body = *fixture->GetBody();
            before_.note(index_of(*fixture),
                         {units_.pixels(body.GetLinearVelocity()), body.GetAngularVelocity()},
                         {from_engine(body.GetPosition()),
                          {body.GetTransform().q.c, body.GetTransform().q.s}});
        }
    }
    if (!surfaces_.given.empty()) prepare_surfaces(*contact);
    // A b2Contact has no room for a flag of ours, but one that carries a load has been announced.
    const bool announced = pushed(*previous);
    const bool tagged =
        tag_of(*contact->GetFixtureA()) != 0 || tag_of(*contact->GetFixtureB()) != 0;
    if (announced && !tagged) return;

    part_concentric_circles(*contact);
    if (tagged) sharpen_corner(*contact);
    const ProposedContact measured = measure(*contact);
    if (tagged && !rules_->accepts(measured)) {
        refuse(*contact);
        if (previous->pointCount > 0) EndContact(contact);
    } else if (!announced) {
        announce(*contact, measured);
    }
}

void Contacts::EndContact(b2Contact* contact) {
    if (changes_ == nullptr) return rolling_.forget();
    changes_->push_back({index_of(*contact->GetFixtureA()), index_of(*contact->GetFixtureB())});
}

ProposedContact Contacts::measure(b2Contact& contact) const {
    b2WorldManifold world{};
    contact.GetWorldManifold(&world);
    const int32 last = contact.GetManifold()->pointCount - 1;
    assert(last >= 0);
    const auto frame_of = [&](const b2Fixture& fixture) {
        const b2Transform& transform = fixture.GetBody()->GetTransform();
        return Pose{units_.pixels(transform.p), {transform.q.c, transform.q.s}};
    };
    const float skin_gap = std::min(world.separations[0], world.separations[last]);
    return {.a = index_of(*contact.GetFixtureA()),
            .b = index_of(*contact.GetFixtureB()),
            .tag_a = tag_of(*contact.GetFixtureA()),
            .tag_b = tag_of(*contact.GetFixtureB()),
            .axis = from_engine(world.normal),
            .gap = units_.pixels(skin_gap + resting_overlap),
            .points = {units_.pixels(world.points[0]), units_.pixels(world.points[last])},
            .frame_a = frame_of(*contact.GetFixtureA()),
            .frame_b = frame_of(*contact.GetFixtureB())};
}

void Contacts::announce(b2Contact& contact, const ProposedContact& measured) {
    const Vec2 point = lerp(measured.points[0], measured.points[1], 0.5F);
    const auto velocity_of = [&](const b2Fixture* fixture) {
        return units_.pixels(
            fixture->GetBody()->GetLinearVelocityFromWorldPoint(units_.meters(point)));
    };
    const ContactChange change{.a = measured.a,
                               .b = measured.b,
                               .touching = true,
                               .point = point,
                               .axis = measured.axis,
                               .relative_velocity = velocity_of(contact.GetFixtureB()) -
                                                    velocity_of(contact.GetFixtureA())};
    if (measured.gap < -units_.pixels(flush_depth)) {
        changes_->push_back(change);
    } else {
        near_misses_.push_back({&contact, change});
    }
}

}  // namespace thud::box2d2
