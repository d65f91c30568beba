#pragma once

#include <optional>

#include "collision/adjoining_bodies.hpp"
#include "collision/one_way.hpp"
#include "collision/piece_tags.hpp"
#include "shapes/seams.hpp"

namespace thud::detail {

/// Refuses the contacts that an engine finds with seams, with the wrong side of one-way bodies, or
/// between parts whose filters do not meet.
class PreSolveFilter {
public:
    PreSolveFilter(const BodyTable& bodies, OneWayRules& one_way, const Config& config);

    /// Says where to find the neighbours of fixed bodies. Both must outlive the filter's use.
    void look_in(BodyBroadPhase& broad_phase, const PairRules& rules);

    [[nodiscard]] bool accepts(const ProposedContact& contact);
    [[nodiscard]] PieceTags& tags() { return tags_; }

private:
    /// One body's view of a contact.
    struct Side {
        BodyIndex body = 0;
        BodyIndex other = 0;
        std::uint32_t tag = 0;
        Pose frame{};
        Vec2 normal{};
    };

    [[nodiscard]] bool accepts_on(const Side& side, const ProposedContact& contact);

    const BodyTable& bodies_;
    OneWayRules& one_way_;
    /// In pixels: bodies at rest overlap by less.
    float shallow_;
    PieceTags tags_;
    Seams seams_;
    std::optional<AdjoiningBodies> adjoining_;
};

}  // namespace thud::detail
