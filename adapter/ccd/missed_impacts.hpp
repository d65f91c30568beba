#pragma once

#include <vector>

#include "ccd/impact_search.hpp"
#include "ccd/impulse.hpp"
#include "ccd/passages.hpp"

namespace thud::detail {

/// Solves the impacts that an engine's step has missed, in the order of their times. Each one sends
/// its bodies on new paths for the rest of the step, and those are swept in their turn.
class MissedImpacts {
public:
    MissedImpacts(const CcdParts& parts, ImpactSearch& search, Passages& passages)
        : parts_(parts), search_(search), passages_(passages) {}

    /// For the bodies that the search holds. Leaves their records at the ends of their paths.
    void solve();

private:
    struct Pending {
        BodyIndex body = 0;
        float time = 0;
        /// None if the body then turns onto its next path.
        std::optional<MissedImpact> impact{};
        /// How often the paths of the two had changed when it was found.
        int body_changes = 0;
        int obstacle_changes = 0;
    };

    [[nodiscard]] int changes_of(BodyIndex body);
    void look_ahead(BodyIndex body);
    void take_next_path(BodyIndex body);
    void resolve(BodyIndex body, const MissedImpact& impact);
    /// Ends the part of the body's path that leads up to an impact, and gives the body as it is
    /// then.
    [[nodiscard]] ImpactBody arrive(BodyIndex body, float time);
    void leave(BodyIndex body, const Velocity& change, const Velocity& rate);
    [[nodiscard]] bool is_braced(BodyIndex body, Vec2 push);
    [[nodiscard]] ImpactSurface surface_of(IdPair pair, const TimeOfImpact& hit);
    [[nodiscard]] float parting_for(BodyIndex body, const MissedImpact& impact);
    void commit(const SweptBody& swept);

    CcdParts parts_;
    ImpactSearch& search_;
    Passages& passages_;
    /// A heap, with the earliest on top.
    std::vector<Pending> pending_;
    std::vector<BodyIndex> order_;
};

}  // namespace thud::detail
