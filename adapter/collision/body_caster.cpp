#include "collision/body_caster.hpp"

#include <algorithm>
#include <cassert>

namespace thud::detail {

std::span<const BodyIndex> BodyCaster::candidates(BodyIndex body, std::span<const Layer> layers,
                                                  const Bounds& region, float margin) {
    assert(bodies_[body].alive() && margin >= 0);
    candidates_.clear();
    for (const Layer layer : layers) {
        const bool may_move = layer == Layer::kinematic || layer == Layer::sensor;
        broad_phase_.query(layer, grown(region, may_move ? margin : 0), candidates_);
    }
    std::erase_if(candidates_, [&](BodyIndex other) {
        return other == body || !rules_.may_collide(body, other);
    });
    std::ranges::sort(candidates_);
    return candidates_;
}

std::optional<BodyHit> BodyCaster::sweep(const BodyCast& cast, BodyIndex other,
                                         const LinearPath& path) {
    assert(other != cast.body);
    const BodyRecord& record = bodies_[other];
    const BodyRecord& mover = bodies_[cast.body];
    const Shape& met = shape_against(record, mover);
    const PlacedShape obstacle{record.sensor ? met : solid_of(met), path.start};
    const PlacedShape moving{
        mover.has_part_filters() ? solid_against(mover, record) : cast.shape.shape,
        cast.shape.pose};
    const std::optional<SweepHit> found =
        sweeper_.sweep(obstacle, moving, cast.travel - path.travel, cast.inside, cast.depth);
    if (!found) return std::nullopt;
    return BodyHit{other, *found, path.travel};
}

std::optional<BodyHit> BodyCaster::hit(const BodyCast& cast, BodyIndex other,
                                       const LinearPath& path) {
    const std::optional<BodyHit> found = sweep(cast, other, path);
    const bool passes = found && rules_.one_way().lets_through(other, cast.body, found->hit.normal);
    return passes ? std::nullopt : found;
}

}  // namespace thud::detail
