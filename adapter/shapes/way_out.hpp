#pragma once

#include <span>

#include <thud/backend/detector.hpp>

#include "shapes/piece_pairs.hpp"

namespace thud::detail {

/// A straight move that parts two shapes, in the frame of the first.
struct WayOut {
    /// Of length 1.
    Vec2 direction{};
    float distance = 0;
};

/// Parts shapes of many pieces, where the way out of one piece may lead into the next.
class WayOutFinder {
public:
    /// The shortest move for `b` of those it tries: along the unit vectors in `hints`, all round
    /// the compass, and square to the surface where the best of those comes out. If the shapes
    /// are `crowded` with meetings, a mask strides out first, and may pass over a narrow pocket.
    [[nodiscard]] WayOut find(const Shape& a, const Shape& b, const Pose& b_in_a,
                              std::span<const Vec2> hints, bool crowded);

private:
    PiecePairs pairs_;
};

}  // namespace thud::detail
