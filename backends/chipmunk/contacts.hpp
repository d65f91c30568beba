#pragma once

#include <vector>

#include <thud/geometry/proxy.hpp>
#include <thud/geometry/simulation.hpp>

#include "backends/chipmunk/engine.hpp"
#include "backends/common/rolling.hpp"
#include "backends/common/velocities_before.hpp"

namespace thud::chipmunk {

/// Puts a space's contacts to the rules, mixes their restitution, and turns the space's callbacks
/// into `ContactChange`s.
class Contacts {
public:
    Contacts(cpSpace* space, const SimulationSettings& settings, ContactRules& rules);
    Contacts(const Contacts&) = delete;
    Contacts& operator=(const Contacts&) = delete;
    ~Contacts() = default;

    /// These two go around each substep.
    void begin_substep(bool wants_impulses);
    void end_substep(StepReport& report);
    /// Call when shapes have been removed.
    void forget_rolling() { rolling_.forget(); }

private:
    /// A contact that has not been announced. Chipmunk also makes them for shapes that only touch.
    struct Newcomer {
        cpArbiter* arbiter = nullptr;
        bool overlaps = false;
        ContactChange change;
    };

    [[nodiscard]] bool pre_solve(cpArbiter& arbiter);
    void report_changes(std::vector<ContactChange>& changes);
    void report_impulses(std::vector<ContactImpulse>& impulses) const;
    void prepare_surfaces(cpArbiter& arbiter);
    void resist_rolling();
    void part(cpArbiter& arbiter);
    void mix_restitution(cpArbiter& arbiter) const;

    cpSpace* space_;
    ContactRules* rules_;
    float bounce_speed_;
    /// In pixels. Flush shapes may seem this deep through rounding.
    float flush_depth_;
    std::vector<Newcomer> newcomers_;
    std::vector<IdPair> parted_;
    bool wants_impulses_ = false;
    detail::VelocitiesBefore before_;
    /// The contacts of this substep that have rolling resistance, each with its lever.
    std::vector<std::pair<cpArbiter*, cpFloat>> rollers_;
    detail::RollingResistance rolling_;
};

}  // namespace thud::chipmunk
