#pragma once

#include <optional>
#include <span>
#include <vector>

#include "collision/body_broad_phase.hpp"
#include "collision/pair_rules.hpp"
#include "shapes/sweep.hpp"

namespace thud::detail {

/// A shape that moves in a straight line on behalf of a body, whose filters it follows.
struct BodyCast {
    BodyIndex body = 0;
    PlacedShape shape;
    Vec2 travel{};
    StartInside inside = StartInside::may_leave;
    /// How deep it must get to hit, in pixels.
    float depth = sweep_depth;
};

/// Where another body starts, and how far it moves, during a cast.
struct LinearPath {
    Pose start{};
    Vec2 travel{};
};

struct BodyHit {
    BodyIndex body = 0;
    /// As if `body` had stayed at its start.
    SweepHit hit{};
    /// Of `body`, during the cast.
    Vec2 travel{};
};

/// Finds what is in a body's way: the one place that queries, filters, sorts and sweeps.
class BodyCaster {
public:
    BodyCaster(const BodyTable& bodies, const PairRules& rules, BodyBroadPhase& broad_phase)
        : bodies_(bodies), rules_(rules), broad_phase_(broad_phase) {}

    /// The bodies of `layers` near `region` that `body` may meet. They are sorted, since each
    /// engine's broad phase has its own order. Kinematic bodies and sensors count as `margin`
    /// pixels larger, for their own moves. Valid until the next call.
    std::span<const BodyIndex> candidates(BodyIndex body, std::span<const Layer> layers,
                                          const Bounds& region, float margin = 0);
    std::span<const BodyIndex> candidates(BodyIndex body, Layer layer, const Bounds& region,
                                          float margin = 0) {
        return candidates(body, {&layer, 1}, region, margin);
    }

    /// Against one body, whether or not it is one-way.
    [[nodiscard]] std::optional<BodyHit> sweep(const BodyCast& cast, BodyIndex other,
                                               const LinearPath& path);
    /// The same, but none if one of the two is one-way and lets the other through.
    [[nodiscard]] std::optional<BodyHit> hit(const BodyCast& cast, BodyIndex other,
                                             const LinearPath& path);

    /// Replaces `first` by any earlier hit among `others`. `path_of(other)` gives a `LinearPath`,
    /// or nothing for a body that is to be passed over.
    template <class PathOf>
    void keep_first_hit(const BodyCast& cast, std::span<const BodyIndex> others, PathOf&& path_of,
                        std::optional<BodyHit>& first) {
        for (const BodyIndex other : others) {
            const std::optional<LinearPath> path = path_of(other);
            const std::optional<BodyHit> found = path ? hit(cast, other, *path) : std::nullopt;
            if (found && (!first || found->hit.fraction < first->hit.fraction)) first = found;
        }
    }

private:
    const BodyTable& bodies_;
    const PairRules& rules_;
    BodyBroadPhase& broad_phase_;
    std::vector<BodyIndex> candidates_;
    Sweeper sweeper_;
};

}  // namespace thud::detail
