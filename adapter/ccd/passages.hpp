#pragma once

#include <span>
#include <vector>

#include "ccd/time_of_impact.hpp"

namespace thud::detail {

/// Gives events to pairs that are only detected, and that met and parted between two steps.
class Passages {
public:
    explicit Passages(const CcdParts& parts)
        : parts_(parts), caster_(parts.bodies, parts.rules, parts.broad_phase) {}

    /// The farthest that any point of a kinematic body moves in this step.
    void set_kinematic_reach(float reach) { kinematic_reach_ = reach; }

    void report(BodyIndex body, const BodyPath& path, bool sensors_only = false);
    void report_kinematic(std::span<const MovedBody> moves);
    /// Call once the step's contacts are up to date.
    void after_contacts();

private:
    [[nodiscard]] std::optional<TimeOfImpact> meeting(BodyIndex body, const BodyPath& path,
                                                      BodyIndex other, const BodyPath& others);
    void report_pair(BodyIndex body, const BodyPath& path, BodyIndex other);

    CcdParts parts_;
    BodyCaster caster_;
    TurningSweeper sweeper_;
    float kinematic_reach_ = 0;
    /// Bodies whose contacts began in passing, and must be tested again even if they stop.
    std::vector<BodyIndex> passers_;
    std::vector<BodyIndex> fast_;
};

}  // namespace thud::detail
