#pragma once

#include <vector>

#include "collision/body_caster.hpp"
#include "dynamics/contact_tracker.hpp"
#include "dynamics/loads.hpp"
#include "shapes/shared_area.hpp"

namespace thud::detail {

/// Wind, water and gravity toward a point, as forces that every engine takes alike.
class ForceFields {
public:
    struct Parts {
        const BodyTable& bodies;
        const PairRules& rules;
        BodyBroadPhase& broad_phase;
        Simulation& simulation;
        const ContactTracker& contacts;
        Loads& loads;
    };

    explicit ForceFields(const Parts& parts)
        : parts_(parts), caster_(parts.bodies, parts.rules, parts.broad_phase) {}

    /// If the body has a field, wakes what is in it or was at the last step. Call around an edit.
    void wake_within(BodyIndex body);
    /// Only the latter, for a body that may have just lost its field.
    void wake_neighbours(BodyIndex body);
    /// Call before `Loads::apply`.
    void apply();

private:
    [[nodiscard]] Push push_on(BodyIndex body, const BodyRecord& source, const ForceField& field);

    Parts parts_;
    BodyCaster caster_;
    AreaClipper clipper_;
    PairTester tester_;
    std::vector<BodyIndex> woken_;
};

}  // namespace thud::detail
