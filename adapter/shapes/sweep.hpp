#pragma once

#include <optional>
#include <vector>

#include "shapes/pair_tester.hpp"

// Sweeps are shared by every backend: no two engines agree on them, and some have none.
namespace thud::detail {

/// By default shapes must get this deep, in pixels, to hit; so one slides freely along a surface
/// that it touches, and over the joins in it.
inline constexpr float sweep_depth = 0.004F;

struct SweepHit {
    /// Of the travel, at which the two touch.
    float fraction = 0;
    Vec2 point{};
    /// Of length 1, out of the obstacle.
    Vec2 normal{};
    /// How far they overlap at the start, if by more than the depth of a hit; otherwise zero.
    float start_depth = 0;
};

/// What a sweep does about an obstacle that it starts inside.
enum class StartInside : std::uint8_t {
    hits,
    /// It hits only if the travel leads deeper.
    may_leave,
};

/// Moves `mover` by `travel` without turning it. All is in the frame of `obstacle`.
[[nodiscard]] std::optional<SweepHit> sweep(const ConvexView& obstacle, const ConvexView& mover,
                                            const Pose& start, Vec2 travel, StartInside inside,
                                            float depth = sweep_depth);

/// Sweeps whole shapes, a piece at a time.
class Sweeper {
public:
    /// The first hit, in the world.
    [[nodiscard]] std::optional<SweepHit> sweep(const PlacedShape& obstacle,
                                                const PlacedShape& mover, Vec2 travel,
                                                StartInside inside, float depth = sweep_depth);

private:
    std::optional<SweepHit> sweep_piece(const Shape& obstacle, const Convex& piece,
                                        const Pose& start, Vec2 travel, StartInside inside,
                                        float depth);

    std::vector<Convex> mover_pieces_;
    std::vector<Convex> obstacle_pieces_;
};

}  // namespace thud::detail
