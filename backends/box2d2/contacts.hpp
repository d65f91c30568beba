#pragma once

#include <vector>

#include <box2d/b2_contact.h>
#include <box2d/b2_world_callbacks.h>

#include <thud/geometry/simulation.hpp>

#include "backends/box2d2/units.hpp"

namespace thud::box2d2 {

[[nodiscard]] bool has_diverged(const b2Contact& contact, Units units);
void drop_impulses(b2Contact& contact);

/// Puts a `b2World`'s contacts to the rules, and turns its callbacks into `ContactChange`s.
class Contacts final : public b2ContactFilter, public b2ContactListener {
public:
    Contacts(ContactRules& rules, Units units) : rules_(&rules), units_(units) {}

    /// These two go around each call of `b2World::Step`. Nothing is reported at other times.
    void begin_substep(std::vector<ContactChange>& changes) { changes_ = &changes; }
    void end_substep();

private:
    /// Skins meet before the true outlines do, so this is reported only if the solver pushes on it.
    struct NearMiss {
        const b2Contact* contact = nullptr;
        ContactChange change;
    };

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
    void PreSolve(b2Contact* contact, const b2Manifold* previous) override;
    void EndContact(b2Contact* contact) override;

    [[nodiscard]] ProposedContact measure(b2Contact& contact) const;
    void announce(b2Contact& contact, const ProposedContact& measured);

    ContactRules* rules_;
    Units units_;
    std::vector<ContactChange>* changes_ = nullptr;
    std::vector<NearMiss> near_misses_;
};

}  // namespace thud::box2d2
