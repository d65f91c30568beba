#pragma once

#include <array>
#include <optional>
#include <vector>

#include "ccd/body_path.hpp"

// Sweeps of shapes that turn as well as travel. Times are fractions of the step.
namespace thud::detail {

struct MovingShape {
    const Shape& shape;
    const BodyPath& path;
};

/// What counts as a hit.
struct ImpactQuery {
    float from = 0;
    float until = 1;
    /// Two pieces hit when their gap falls below this, which is negative for a depth.
    float gap = 0;
    /// If set, only what this lets count does: pieces that start apart, and meet on the top.
    const OneWayRules* one_way = nullptr;
    /// For `one_way`: the obstacle and the mover.
    IdPair bodies{};
};

struct TimeOfImpact {
    float time = 0;
    float gap = 0;
    /// In the world. Of length 1, out of the obstacle.
    Vec2 normal{};
    /// The ends of what touches; equal at a corner.
    std::array<Vec2, 2> points{};
    /// If not, the search ran out of tries, and knows only that nothing is hit before `time`.
    bool found = true;
};

/// Replaces `first` by `hit` if that comes earlier, and returns whether it did.
inline bool keep_earlier(std::optional<TimeOfImpact>& first,
                         const std::optional<TimeOfImpact>& hit) {
    if (!hit || (first && first->time <= hit->time)) return false;
    first = hit;
    return true;
}

class TurningSweeper {
public:
    [[nodiscard]] std::optional<TimeOfImpact> first_hit(const MovingShape& obstacle,
                                                        const MovingShape& mover,
                                                        ImpactQuery query);
    /// The least gap between any two of their pieces, or `reach` if that is less.
    [[nodiscard]] float least_gap(const PlacedShape& obstacle, const PlacedShape& mover,
                                  float reach);

private:
    void sweep_piece(const MovingShape& obstacle, const ConvexView& piece, const BodyPath& path,
                     ImpactQuery& query, std::optional<TimeOfImpact>& first);

    std::vector<Convex> mover_pieces_;
    std::vector<Convex> obstacle_pieces_;
};

}  // namespace thud::detail
