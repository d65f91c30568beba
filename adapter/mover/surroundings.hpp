#pragma once

#include <optional>
#include <span>
#include <vector>

#include "collision/body_caster.hpp"
#include "mover/mover_memory.hpp"
#include "mover/mover_parts.hpp"
#include "shapes/sweep.hpp"

namespace thud::detail {

/// A solid body that the mover may meet.
struct Neighbour {
    BodyIndex body = 0;
    Motion motion = Motion::fixed;
    /// Where it will be once the mover has arrived, and where the mover last saw it.
    Pose pose{};
    Pose before{};
    bool one_way = false;
    bool is_mover = false;
    /// How far it gives way, once something has tried to push it.
    std::optional<Vec2> give{};
};

struct Obstacle {
    Convex piece{};
    Bounds bounds{};
    /// Its place among the neighbours.
    std::size_t owner = 0;
};

struct Touch : SweepHit {
    BodyIndex body = 0;
    /// Of the piece's faces that hold `point`, the normal of the one that faces most nearly up.
    /// It differs from `normal` where something round rests on a corner.
    Vec2 top_face{};
};

/// What a sweep passes through.
struct Skip {
    BodyIndex body = no_index;
    bool movers = false;
    bool one_way = false;
    bool all_but_fixed = false;

    [[nodiscard]] bool covers(const Neighbour& other) const {
        return other.body == body || (movers && other.is_mover) || (one_way && other.one_way) ||
               (all_but_fixed && other.motion != Motion::fixed);
    }
};

/// The convex pieces around one body, fetched as its sweeps need them. Points are measured from
/// where the body starts, so they are as exact far from the world's origin as near it. Only native
/// geometry is used, so every backend gets the same answers.
class Surroundings {
public:
    Surroundings(const MoverParts& parts, const MoverMemories& memories)
        : parts_(parts), memories_(memories) {}

    /// Starts afresh around `body` at `pose`, with its outline drawn in by `inset` pixels.
    void reset(BodyIndex body, const Pose& pose, Vec2 up, float inset = 0);
    /// Makes sure of the obstacles that meet `region`. It may invalidate `obstacles()`.
    void cover(const Bounds& region);

    /// The earliest touch. Of several at one moment, those in seams are passed over; in a corner it
    /// is the one that faces most nearly up.
    std::optional<Touch> cast(Vec2 from, Vec2 travel, const Skip& skip = {});
    [[nodiscard]] std::optional<Touch> cast_at(const Obstacle& obstacle, Vec2 from, Vec2 travel,
                                               StartInside inside = StartInside::may_leave) const;
    /// From the obstacle to the body standing `at`; none beyond `reach`, or if it lets the body by.
    [[nodiscard]] std::optional<Separation> separation(const Obstacle& obstacle, Vec2 at,
                                                       float reach) const;
    /// Treats a neighbour as if it stood `offset` farther on.
    void give_way(BodyIndex body, Vec2 offset);

    [[nodiscard]] Depenetrator& depenetrator() { return depenetrator_; }
    [[nodiscard]] std::span<const Convex> own_pieces() const { return own_pieces_; }
    [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_; }
    [[nodiscard]] std::span<const Neighbour> neighbours() const { return neighbours_; }
    [[nodiscard]] const Neighbour& owner(const Obstacle& of) const { return neighbours_[of.owner]; }
    /// Null if it has not been near.
    [[nodiscard]] const Neighbour* find(BodyIndex body) const;
    /// How far the neighbour's material at `point` has come since the body last saw it.
    [[nodiscard]] Vec2 shift_of(const Neighbour& other, Vec2 point) const;

    [[nodiscard]] Bounds bounds_at(Vec2 at) const { return shifted(bounds_, at); }
    /// The height of the body's lowest point when it stands `at`.
    [[nodiscard]] float feet_at(Vec2 at) const { return feet_ + dot(at, up_); }
    [[nodiscard]] Vec2 origin() const { return origin_; }
    [[nodiscard]] Rotation rotation() const { return rotation_; }
    /// How far rounding to world coordinates can move a point here, in pixels.
    [[nodiscard]] float rounding() const;
    /// Null unless the body has been moved before.
    [[nodiscard]] const MoverMemory* memory() const { return memory_of(body_); }

private:
    [[nodiscard]] const MoverMemory* memory_of(BodyIndex body) const;
    [[nodiscard]] float coming_rise(BodyIndex body, int levels) const;
    [[nodiscard]] Neighbour neighbour_of(BodyIndex body) const;
    [[nodiscard]] bool holds(const Neighbour& other, Vec2 normal, float depth) const;
    void add_obstacles(BodyIndex body);
    [[nodiscard]] bool is_in_seam(const Touch& touch, const Skip& skip) const;

    MoverParts parts_;
    const MoverMemories& memories_;

    BodyIndex body_ = 0;
    Vec2 origin_{};
    Rotation rotation_{};
    Vec2 up_{};
    std::vector<Convex> own_pieces_;
    Bounds bounds_{};
    float feet_ = 0;

    Bounds covered_{};
    std::vector<Neighbour> neighbours_;
    std::vector<Obstacle> obstacles_;
    std::vector<Touch> touches_;
    BodyCaster caster_{parts_.bodies, parts_.rules, parts_.broad_phase};
    std::vector<Convex> pieces_;
    Depenetrator depenetrator_;
};

}  // namespace thud::detail
