#pragma once

#include <vector>

#include "shapes/seams.hpp"
#include "world/body_table.hpp"

namespace thud::detail {

class PairRules;
class Proximity;

/// The seamless bodies around one of them. They are looked up for each contact, so one that is
/// moved, edited or destroyed leaves nothing to bring up to date.
class AdjoiningBodies final : public Adjoining {
public:
    /// All three must outlive it. `skim` is how far a body may sink into a surface that it is on.
    AdjoiningBodies(const BodyTable& bodies, const PairRules& rules, Proximity& proximity,
                    float skim)
        : bodies_(bodies), rules_(rules), proximity_(proximity), skim_(skim) {}

    /// From now on gives the bodies around `body` that would stop `visitor`, which is at `piece`.
    void focus(BodyIndex body, const Convex& piece, BodyIndex visitor);

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) override;

private:
    [[nodiscard]] bool stops_visitor(BodyIndex neighbour) const;

    const BodyTable& bodies_;
    const PairRules& rules_;
    Proximity& proximity_;
    float skim_;
    BodyIndex body_ = 0;
    const Convex* piece_ = nullptr;
    BodyIndex visitor_ = 0;
    std::vector<BodyIndex> found_;
};

}  // namespace thud::detail
