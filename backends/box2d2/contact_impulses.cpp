// The part of `Contacts` that acts around the solver: belts, rolling resistance, and telling the
// world of impulses.

#include <algorithm>
#include <numeric>

#include "backends/box2d2/contacts.hpp"
#include "backends/box2d2/proxy_shape.hpp"

namespace thud::box2d2 {
namespace {

/// In meters, without the skin.
float rolling_radius(const b2Fixture& fixture, const Surfaces& surfaces) {
    if (fixture.GetType() == b2Shape::e_circle)
        return fixture.GetShape()->m_radius - resting_overlap / 2;
    const auto capsule = surfaces.capsule_radii.find(&fixture);
    return capsule != surfaces.capsule_radii.end() ? capsule->second : 0;
}

float inverse_inertia(const b2Body& body) {
    return body.GetInertia() > 0 ? 1 / body.GetInertia() : 0;
}

void turn_apart(b2Contact& contact, double impulse) {
    contact.GetFixtureA()->GetBody()->ApplyAngularImpulse(static_cast<float>(-impulse), false);
    contact.GetFixtureB()->GetBody()->ApplyAngularImpulse(static_cast<float>(impulse), false);
}

}  // namespace

PieceSurface Contacts::surface_of(const b2Fixture* fixture) const {
    const auto found = surfaces_.given.find(fixture);
    return found != surfaces_.given.end() ? found->second : PieceSurface{};
}

void Contacts::prepare_surfaces(b2Contact& contact) {
    // Box2D's tangent is a negative quarter turn from its normal.
    const float speed =
        surface_of(contact.GetFixtureA()).speed + surface_of(contact.GetFixtureB()).speed;
    contact.SetTangentSpeed(-units_.meters(speed));
    turn_apart(contact, rolling_.warm_start(&contact));
}

void Contacts::resist_rolling(b2Contact& contact, float normal_impulse) {
    const b2Fixture& a = *contact.GetFixtureA();
    const b2Fixture& b = *contact.GetFixtureB();
    const float arm =
        std::max(surface_of(&a).rolling_resistance, surface_of(&b).rolling_resistance) *
        std::max(rolling_radius(a, surfaces_), rolling_radius(b, surfaces_));
    if (arm <= 0) return;
    const float spin = b.GetBody()->GetAngularVelocity() - a.GetBody()->GetAngularVelocity();
    turn_apart(contact,
               rolling_.solve(&contact, spin,
                              inverse_inertia(*a.GetBody()) + inverse_inertia(*b.GetBody()),
                              arm * normal_impulse));
}

void Contacts::report_impulses(b2Contact& contact, const b2ContactImpulse& solved) {
    // The solver has moved the bodies on by now.
    const auto frame_of = [&](b2Fixture& fixture) {
        b2Transform frame = fixture.GetBody()->GetTransform();
        if (!before_.has(index_of(fixture))) return frame;
        const Pose& pose = before_.pose_of(index_of(fixture));
        frame.p = to_engine(pose.position);
        frame.q.c = pose.rotation.cos;
        frame.q.s = pose.rotation.sin;
        return frame;
    };
    b2Fixture& a = *contact.GetFixtureA();
    b2Fixture& b = *contact.GetFixtureB();
    b2WorldManifold world{};
    world.Initialize(contact.GetManifold(), frame_of(a), a.GetShape()->m_radius, frame_of(b),
                     b.GetShape()->m_radius);
    for (int32 i = 0; i < solved.count; ++i) {
        if (solved.normalImpulses[i] <= 0) continue;
        const auto side_of = [&](b2Fixture& fixture) {
            const b2Transform transform = frame_of(fixture);
            return ContactImpulse::Side{index_of(fixture),
                                        {transform.q.c, transform.q.s},
                                        units_.pixels(world.points[i] - transform.p),
                                        before_.of(index_of(fixture))};
        };
        impulses_->push_back({side_of(a), side_of(b), units_.pixels(world.points[i]),
                              from_engine(world.normal),
                              solved.normalImpulses[i] / units_.load(1, 1)});
    }
}

void Contacts::PostSolve(b2Contact* contact, const b2ContactImpulse* solved) {
    if (impulses_ != nullptr) report_impulses(*contact, *solved);
    const float pressure =
        std::accumulate(solved->normalImpulses, solved->normalImpulses + solved->count, 0.0F);
    if (!surfaces_.given.empty() && pressure >= 0) resist_rolling(*contact, pressure);

    const auto& [first, second] = contact->GetManifold()->points;
    if (pressure <= 0 || first.normalImpulse > 0 ||
        (solved->count == 2 && second.normalImpulse > 0))
        return;
    for (NearMiss& miss : near_misses_) miss.struck = miss.struck || miss.contact == contact;
}

}  // namespace thud::box2d2
