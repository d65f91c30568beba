#pragma once

#include <array>
#include <optional>

#include "ccd/clearances.hpp"
#include "model/body_list.hpp"

namespace thud::detail {

/// Has the engine solve the first impact of a fast body. Before the step the body is advanced to
/// its time of impact, and after it the time that this saved is taken off the end of its path.
class FirstImpacts {
public:
    FirstImpacts(const CcdParts& parts, Clearances& clearances)
        : parts_(parts),
          caster_(parts.bodies, parts.rules, parts.broad_phase),
          clearances_(clearances) {}

    /// How far the body goes in the coming step if nothing stops it.
    [[nodiscard]] Vec2 coming_travel(BodyIndex body) const {
        return parts_.simulation.velocity(body).linear * parts_.step_seconds();
    }
    /// `kinematic_reach` is the farthest that a kinematic body moves in the step.
    void advance(BodyIndex body, float kinematic_reach, bool engine_sweeps);
    /// Leaves the body where it is. Notes where it will turn back only if a sensor could care.
    void foresee(BodyIndex body, float kinematic_reach);
    [[nodiscard]] bool has_impact(BodyIndex body) const { return advances_.contains(body); }
    /// After the step: corrects the record of a body that was advanced.
    void take_back(BodyIndex body);
    /// After that: its paths up to the impact and from it.
    [[nodiscard]] std::array<BodyPath, 2> paths_of(BodyIndex body);
    void end_step() {
        advances_.keep_if([](const Advance& /*used*/) { return false; });
    }

private:
    struct Advance {
        BodyIndex body = 0;
        float time = 0;
        /// Where the simulator began the step: against the obstacle before that had moved.
        Vec2 placed{};
        /// Where the body really is at `time`.
        Vec2 impact{};
        /// Out of the obstacle.
        Vec2 normal{};
        Vec2 obstacle_velocity{};
    };

    void find_impact(BodyIndex body, Layer layer, float margin, std::optional<BodyHit>& first);
    [[nodiscard]] bool is_worth_advancing(BodyIndex body, const BodyHit& first);
    void take_back_fall(const Advance& advance, float excess);

    CcdParts parts_;
    BodyCaster caster_;
    Clearances& clearances_;
    BodyList<Advance> advances_;
};

}  // namespace thud::detail
