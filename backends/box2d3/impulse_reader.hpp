#pragma once

#include <vector>

#include <thud/geometry/proxy.hpp>

#include "backends/box2d3/bodies.hpp"
#include "backends/common/velocities_before.hpp"

namespace thud::box2d3 {

/// Reads the impulses of a pass out of the engine's manifolds.
class ImpulseReader {
public:
    /// `bounce_speed` is in px/s.
    ImpulseReader(const Bodies& bodies, Units units, float bounce_speed, float substep_seconds)
        : bodies_(&bodies),
          units_(units),
          bounce_speed_(units.meters(bounce_speed)),
          substep_seconds_(substep_seconds) {}

    /// These two go around each call of `b2World_Step`, ahead of `Bodies::end_pass`.
    void begin_pass() { before_.forget(); }
    void end_pass(b2WorldId world, Vec2 gravity, float seconds,
                  std::vector<ContactImpulse>& impulses);

    /// The engine asks about a contact of the body.
    void note(BodyIndex body) { before_.note(body, (*bodies_)[body].velocity()); }

private:
    [[nodiscard]] float impulse_of(const b2ContactData& contact, const Body& a,
                                   const Body& b) const;
    void read(const b2ContactData& contact, IdPair pair,
              std::vector<ContactImpulse>& impulses) const;

    void settle_with_momentum(Vec2 gravity, float seconds, std::span<ContactImpulse> impulses);

    /// What the estimates say that a body was given in the pass.
    struct Account {
        Vec2 push{};
        /// Of the sizes of the impulses.
        float sum = 0;
        /// Whether only contacts and known forces can have changed its velocity.
        bool complete = false;
    };

    const Bodies* bodies_;
    Units units_;
    float bounce_speed_;
    float substep_seconds_;

    detail::VelocitiesBefore before_;
    std::vector<b2ContactData> contacts_;
    /// By body.
    std::vector<Account> accounts_;
};

}  // namespace thud::box2d3
