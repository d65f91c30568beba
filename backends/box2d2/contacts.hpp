#pragma once

#include <vector>

#include <box2d/b2_contact.h>
#include <box2d/b2_world_callbacks.h>

#include <thud/geometry/simulation.hpp>

#include "backends/box2d2/body.hpp"
#include "backends/box2d2/units.hpp"
#include "backends/common/rolling.hpp"
#include "backends/common/velocities_before.hpp"

namespace thud::box2d2 {

[[nodiscard]] bool has_diverged(const b2Contact& contact, Units units);
void drop_impulses(b2Contact& contact);

/// Puts a `b2World`'s contacts to the rules, and turns its callbacks into `ContactChange`s.
class Contacts final : public b2ContactFilter, public b2ContactListener {
public:
    Contacts(ContactRules& rules, Units units) : rules_(&rules), units_(units) {}

    /// These two go around each call of `b2World::Step`. Nothing is reported at other times.
    void begin_substep(StepReport& report);
    void end_substep();

    [[nodiscard]] Surfaces& surfaces() { return surfaces_; }

private:
    /// Skins meet before the true outlines do, so this is reported only if the solver pushes on it.
    struct NearMiss {
        const b2Contact* contact = nullptr;
        ContactChange change;
        /// By the solver of times of impact, which leaves no impulse in the manifold.
        bool struck = false;
    };

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
    void PreSolve(b2Contact* contact, const b2Manifold* previous) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* solved) override;
    void EndContact(b2Contact* contact) override;

    [[nodiscard]] PieceSurface surface_of(const b2Fixture* fixture) const;
    void prepare_surfaces(b2Contact& contact);
    void resist_rolling(b2Contact& contact, float normal_impulse);
    void report_impulses(b2Contact& contact, const b2ContactImpulse& solved);

    [[nodiscard]] ProposedContact measure(b2Contact& contact) const;
    void announce(b2Contact& contact, const ProposedContact& measured);

    ContactRules* rules_;
    Units units_;
    std::vector<ContactChange>* changes_ = nullptr;
    /// Null unless the world wants them.
    std::vector<ContactImpulse>* impulses_ = nullptr;
    std::vector<NearMiss> near_misses_;
    Surfaces surfaces_;
    detail::RollingResistance rolling_;
    /// Its poses are in meters.
    detail::VelocitiesBefore before_;
};

}  // namespace thud::box2d2
