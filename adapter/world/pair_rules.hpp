#pragma once

#include "world/body_table.hpp"
#include "world/ignored_pairs.hpp"

namespace thud::detail {

/// The one filter rule, for both halves of every backend.
class PairRules final : public ContactRules {
public:
    explicit PairRules(const BodyTable& bodies) : bodies_(bodies) {}

    [[nodiscard]] bool may_collide(BodyIndex a, BodyIndex b) const override {
        return bodies_[a].enabled && bodies_[b].enabled &&
               meet(bodies_[a].filter, bodies_[b].filter) && !ignored_.contains({a, b});
    }

    IgnoredPairs& ignored() { return ignored_; }

    /// The world tags no piece, so it has no contact to refuse.
    [[nodiscard]] bool accepts(const ProposedContact& /*contact*/) override { return true; }

    /// Whether the simulator pushes the two apart. Other pairs are only ever detected.
    [[nodiscard]] bool simulated(BodyIndex a, BodyIndex b) const {
        return !bodies_[a].sensor && !bodies_[b].sensor &&
               (bodies_[a].dynamic() || bodies_[b].dynamic());
    }

private:
    const BodyTable& bodies_;
    IgnoredPairs ignored_;
};

}  // namespace thud::detail
