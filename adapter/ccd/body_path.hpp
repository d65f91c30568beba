#pragma once

#include "ccd/ccd_parts.hpp"
#include "ccd/extent.hpp"

namespace thud::detail {

/// A body's motion between two moments of the step: its pivot goes in a straight line, and
/// it turns steadily about that. Times are fractions of the step.
struct BodyPath {
    /// In the body's frame.
    Vec2 pivot{};
    /// As in `Extent`.
    float arm = 0;
    float from = 0;
    float until = 1;
    /// Where the pivot is at `from`, and how the body is turned.
    Pose start{};
    /// In pixels and radians for a whole step.
    Velocity rate{};

    [[nodiscard]] Vec2 pivot_at(float time) const {
        return start.position + rate.linear * (time - from);
    }
    [[nodiscard]] Pose at(float time) const;
    /// Of the point of the body that is then at `point`.
    [[nodiscard]] Vec2 rate_at(Vec2 point, float time) const {
        return velocity_at(rate, point - pivot_at(time));
    }
    /// Drops the part before `time`, and carries on to the end of the step.
    void restart_at(float time);
    /// In the world: all that `shape` covers on the path.
    [[nodiscard]] Bounds covered_by(const Shape& shape) const;
};

/// The fastest that any point of one body moves relative to any of the other, in pixels a step.
[[nodiscard]] inline float relative_rate(const BodyPath& a, const BodyPath& b) {
    return sum_norm(a.rate.linear - b.rate.linear) + magnitude(a.rate.angular) * a.arm +
           magnitude(b.rate.angular) * b.arm;
}

/// From `start` at the time `from` to `end` at the time `until`. It turns the short way round.
[[nodiscard]] BodyPath path_between(const Extent& extent, const Pose& start, const Pose& end,
                                    float from = 0, float until = 1);
/// Adds the whole turns that two poses cannot show. `expected` is in radians for a whole step.
void add_whole_turns(BodyPath& path, float expected);
/// The path of the step that has just been counted, as the body's record tells it.
[[nodiscard]] BodyPath recorded_path(const CcdParts& parts, BodyIndex body);

}  // namespace thud::detail
