#include "backends/box2d3/impulse_reader.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

#include "backends/box2d3/manifold.hpp"

namespace thud::box2d3 {
namespace {

BodyIndex owner_of(b2ShapeId shape) {
    return static_cast<BodyIndex>(
        reinterpret_cast<std::uintptr_t>(b2Body_GetUserData(b2Shape_GetBody(shape))));
}

}  // namespace

// The engine keeps no sum of what it applied. Its total adds up each substep's impulse twice, as
// solved and as relaxed, and leaves out the rebound.
float ImpulseReader::impulse_of(const b2ContactData& contact, const Body& a, const Body& b) const {
    const b2Manifold& manifold = contact.manifold;
    float total = 0;
    float last = 0;
    float closing = 0;
    float gap = 0;
    b2Vec2 arm_a{};
    b2Vec2 arm_b{};
    for (const b2ManifoldPoint& point : points_of(manifold)) {
        total += point.totalNormalImpulse;
        last += point.normalImpulse;
        arm_a += point.anchorA * point.totalNormalImpulse;
        arm_b += point.anchorB * point.totalNormalImpulse;
        if (point.totalNormalImpulse <= 0 || -point.normalVelocity <= closing) continue;
        closing = -point.normalVelocity;
        gap = std::max(point.separation, 0.0F);
    }
    if (total <= 0) return 0;
    const float mass = 1 / (a.inverse_effective_mass(b2Cross(arm_a, manifold.normal) / total) +
                            b.inverse_effective_mass(b2Cross(arm_b, manifold.normal) / total));

    // Speed that the first substep has room for is taken off by relaxing alone, and counted once.
    const float once = std::min(mass * std::min(closing, gap / substep_seconds_), total);
    const float stopping = (total + once) / 2;
    const float restitution = std::max(b2Shape_GetRestitution(contact.shapeIdA),
                                       b2Shape_GetRestitution(contact.shapeIdB));
    if (restitution == 0 || closing < bounce_speed_) return stopping;

    // The last impulse is the rebound and the last substep's, in unknown shares. That leaves a
    // range, in which two free bodies have a known place.
    return std::clamp((1 + restitution) * closing * mass, std::max(stopping, last),
                      stopping + last);
}

void ImpulseReader::read(const b2ContactData& contact, IdPair pair,
                         std::vector<ContactImpulse>& impulses) const {
    const Body& a = (*bodies_)[pair.a];
    const Body& b = (*bodies_)[pair.b];
    const std::span points = points_of(contact.manifold);
    float total = 0;
    for (const b2ManifoldPoint& point : points) total += point.totalNormalImpulse;
    const float impulse = impulse_of(contact, a, b) / units_.load(1, 1);

    for (const b2ManifoldPoint& point : points) {
        if (point.totalNormalImpulse <= 0) continue;
        impulses.push_back(
            {{pair.a, a.center().rotation, units_.pixels(point.anchorA), before_.of(pair.a)},
             {pair.b, b.center().rotation, units_.pixels(point.anchorB), before_.of(pair.b)},
             a.center().position + units_.pixels(point.anchorA),
             from_engine(contact.manifold.normal),
             impulse * (point.totalNormalImpulse / total)});
    }
}

// A body that is pushed from only one side tells by its momentum what it was really given.
void ImpulseReader::settle_with_momentum(Vec2 gravity, float seconds,
                                         std::span<ContactImpulse> impulses) {
    // The cosine of 8°. Friction at normals that differ by more would be taken for a push.
    constexpr float one_sided = 0.99F;
    for (const ContactImpulse& each : impulses) {
        for (const auto& [body, sign] : {std::pair{each.a.body, -1.0F}, {each.b.body, 1.0F}}) {
            if (body >= accounts_.size()) continue;
            accounts_[body].push += each.axis * (sign * each.impulse);
            accounts_[body].sum += each.impulse;
        }
    }
    for (ContactImpulse& each : impulses) {
        for (const BodyIndex index : {each.a.body, each.b.body}) {
            if (index >= accounts_.size()) continue;
            const auto& [push, sum, complete] = accounts_[index];
            if (!complete || length(push) <= one_sided * sum) continue;
            const Body& body = (*bodies_)[index];
            const Vec2 gain = body.velocity().linear - before_.of(index).linear -
                              body.acceleration(gravity) * seconds;
            each.impulse *=
                std::max(body.mass().mass * dot(gain, normalized(push)) / length(push), 0.0F);
            break;
        }
    }
}

void ImpulseReader::end_pass(b2WorldId world, Vec2 gravity, float seconds,
                             std::vector<ContactImpulse>& impulses) {
    const std::size_t first = impulses.size();
    const b2BodyEvents events = b2World_GetBodyEvents(world);
    for (const b2BodyMoveEvent& event : std::span(events.moveEvents, events.moveCount)) {
        const BodyIndex body = index_of(event);
        if (!(*bodies_)[body].dynamic()) continue;
        if (body >= accounts_.size()) accounts_.resize(std::size_t{body} + 1);
        accounts_[body] = {.complete = before_.has(body) && !event.fellAsleep &&
                                       b2Body_GetJointCount(event.bodyId) == 0};
        const int capacity = b2Body_GetContactCapacity(event.bodyId);
        if (capacity > std::ssize(contacts_)) contacts_.resize(capacity);
        const int count = b2Body_GetContactData(event.bodyId, contacts_.data(), capacity);
        for (const b2ContactData& contact : std::span(contacts_).first(count)) {
            const IdPair pair{owner_of(contact.shapeIdA), owner_of(contact.shapeIdB)};
            // Each is read once: by its first body if that is dynamic.
            if (body == pair.a || !(*bodies_)[pair.a].dynamic()) read(contact, pair, impulses);
        }
    }
    settle_with_momentum(gravity, seconds, std::span{impulses}.subspan(first));
    for (const b2BodyMoveEvent& event : std::span(events.moveEvents, events.moveCount)) {
        if (index_of(event) < accounts_.size()) accounts_[index_of(event)].complete = false;
    }
}

}  // namespace thud::box2d3
