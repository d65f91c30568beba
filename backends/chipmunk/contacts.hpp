#pragma once

#include <vector>

#include <thud/geometry/proxy.hpp>
#include <thud/geometry/simulation.hpp>

#include "backends/chipmunk/engine.hpp"

namespace thud::chipmunk {

/// Puts a space's contacts to the rules, mixes their restitution, and turns the space's callbacks
/// into `ContactChange`s.
class Contacts {
public:
    Contacts(cpSpace* space, const SimulationSettings& settings, ContactRules& rules);
    Contacts(const Contacts&) = delete;
    Contacts& operator=(const Contacts&) = delete;
    ~Contacts() = default;

    /// Call after each substep.
    void report(std::vector<ContactChange>& changes);

private:
    /// A contact that has not been announced. Chipmunk also makes them for shapes that only touch.
    struct Newcomer {
        cpArbiter* arbiter = nullptr;
        bool overlaps = false;
        ContactChange change;
    };

    [[nodiscard]] bool pre_solve(cpArbiter& arbiter);
    void part(cpArbiter& arbiter);
    void mix_restitution(cpArbiter& arbiter) const;

    ContactRules* rules_;
    float bounce_speed_;
    /// In pixels. Flush shapes may seem this deep through rounding.
    float flush_depth_;
    std::vector<Newcomer> newcomers_;
    std::vector<IdPair> parted_;
};

}  // namespace thud::chipmunk
