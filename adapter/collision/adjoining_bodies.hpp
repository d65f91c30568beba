#pragma once

#include <vector>

#include "model/body_table.hpp"
#include "shapes/seams.hpp"

namespace thud::detail {

class PairRules;
class BodyBroadPhase;

/// The fixed bodies around one of them. They are looked up for each contact, so one that is
/// moved, edited or destroyed leaves nothing to bring up to date.
class AdjoiningBodies final : public PieceSource {
public:
    /// All three must outlive it. `skim` is how far a body may sink into a surface that it is on.
    AdjoiningBodies(const BodyTable& bodies, const PairRules& rules, BodyBroadPhase& broad_phase,
                    float skim)
        : bodies_(bodies), rules_(rules), broad_phase_(broad_phase), skim_(skim) {}

    /// From now on gives the bodies around `body` that would stop `visitor`, which is at `piece`.
    void focus(BodyIndex body, const Convex& piece, BodyIndex visitor);

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) override;

private:
    [[nodiscard]] bool stops_visitor(BodyIndex neighbour) const;

    const BodyTable& bodies_;
    const PairRules& rules_;
    BodyBroadPhase& broad_phase_;
    float skim_;
    BodyIndex body_ = 0;
    const Convex* piece_ = nullptr;
    BodyIndex visitor_ = 0;
    std::vector<BodyIndex> found_;
};

}  // namespace thud::detail
