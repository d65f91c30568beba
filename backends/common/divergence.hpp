#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

#include <thud/geometry/dynamics.hpp>
#include <thud/geometry/joint_spec.hpp>
#include <thud/limits.hpp>

#include "backends/common/joint_traits.hpp"

// Both versions of Box2D carry a joint's impulse from one substep to the next. If that impulse
// turns a body far in one substep, it turns it farther in the next, and so on to infinity.
namespace thud::detail {

/// The world holds bodies to the limits after each step, so one this far beyond them has diverged.
[[nodiscard]] inline bool is_runaway(const Velocity& velocity) {
    constexpr float margin = 1.5F;
    return !(magnitude(velocity.linear.x) < margin * limits::speed &&
             magnitude(velocity.linear.y) < margin * limits::speed &&
             magnitude(velocity.angular) < margin * limits::spin);
}

/// Beyond where a centre of mass can get to in the step that takes its body out of the world.
[[nodiscard]] inline bool is_far_out(Vec2 center) {
    constexpr float farthest = 4 * limits::coordinate;
    return !(magnitude(center.x) < farthest && magnitude(center.y) < farthest);
}

/// The levers by which joints can turn a body: from its centre of mass to their anchors.
class Levers {
public:
    void add(JointKind kind, Vec2 lever) {
        if (!locks_rotation(kind)) squares_.push_back(length_squared(lever));
    }
    void remove(JointKind kind, Vec2 lever) {
        if (locks_rotation(kind)) return;
        const auto found = std::ranges::find(squares_, length_squared(lever));
        assert(found != squares_.end() && "the centre of mass moved while the body had a joint");
        squares_.erase(found);
    }

    /// The least inertia over mass that is stable. It adds no more than this share to the body's
    /// inertia about the anchor, and nothing unless the body is small beside its lever.
    [[nodiscard]] float min_spread() const {
        constexpr float share = 0.0025F;
        return squares_.empty() ? 0 : share * std::ranges::max(squares_);
    }

private:
    std::vector<float> squares_;
};

}  // namespace thud::detail
