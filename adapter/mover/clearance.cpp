#include "mover/clearance.hpp"

#include <limits>

namespace thud::detail {
namespace {

/// The obstacles around a mover that it has to be clear of.
class ObstaclePieces final : public PieceSource {
public:
    ObstaclePieces(Surroundings& around, Vec2 from, const Skip& skip)
        : around_(around), from_(from), skip_(skip) {}

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) override {
        around_.cover(shifted(region, from_));
        for (const Obstacle& obstacle : around_.obstacles()) {
            const Neighbour& other = around_.owner(obstacle);
            if (other.motion == Motion::dynamic || skip_.covers(other) ||
                !meet(obstacle.bounds, shifted(region, from_)))
                continue;
            // A one-way body counts only while it holds the mover up.
            if (other.one_way && !around_.separation(obstacle, from_, 0)) continue;
            pieces.push_back(placed(obstacle.piece, {}, from_));
        }
    }

private:
    Surroundings& around_;
    Vec2 from_;
    Skip skip_;
};

// More than the error of any test of these two along `normal`.
float hair_of(const Obstacle& obstacle, Vec2 origin, Vec2 normal) {
    const Vec2 extent = max_each(abs_each(obstacle.bounds.min), abs_each(obstacle.bounds.max));
    return 0.001F +
           std::numeric_limits<float>::epsilon() * dot(abs_each(normal), abs_each(origin) + extent);
}

// Sums of sixteenths of a pixel are exact, so upright sides that meet at one need no hair.
std::optional<Vec2> exactly_flush(const Surroundings& around, const Obstacle& obstacle,
                                  Vec2 position, const Separation& found) {
    const auto upright = [](Rotation turn) { return turn.cos == 0 || turn.sin == 0; };
    const bool exact = upright({found.normal.x, found.normal.y}) && upright(around.rotation()) &&
                       upright(around.owner(obstacle).pose.rotation);
    if (!exact) return std::nullopt;
    Vec2 flush = position - found.normal * found.gap;
    float& across = found.normal.x != 0 ? flush.x : flush.y;
    across = std::round(across * 16) / 16;
    const std::optional<Separation> there = around.separation(obstacle, flush - around.origin(), 1);
    return there && there->gap == 0 ? std::optional{flush} : std::nullopt;
}

// In a narrow corner, the way out of one side must run along the other.
Vec2 move_out(const Stance& stance, Vec2 normal, float distance, Vec2 other_side) {
    const Vec2 along = normal - other_side * dot(normal, other_side);
    const bool corner = dot(normal, other_side) < 0 && length_squared(along) > 1e-4F;
    return corner ? along * (distance / length_squared(along)) : stance.out_of(normal, distance);
}

// Returns whether it had to move the body. `last_side` is the normal of what moved it last.
bool settle_against(const Surroundings& around, const Stance& stance, const Obstacle& obstacle,
                    Vec2& position, Vec2& last_side) {
    const float slack = 5 * sweep_depth + 2 * around.rounding();
    const std::optional<Separation> found =
        around.separation(obstacle, position - around.origin(), slack);
    if (!found || found->gap < -slack) return false;
    const float hair = hair_of(obstacle, around.origin(), found->normal);
    if (found->gap > 0.5F * hair) return false;
    const Vec2 nudged = position + move_out(stance, found->normal, hair - found->gap, last_side);
    const Vec2 settled = exactly_flush(around, obstacle, position, *found).value_or(nudged);
    if (std::exchange(position, settled) == settled) return false;
    last_side = found->normal;
    return true;
}

// Returns whether it found a place that suits every obstacle.
bool settle(const Surroundings& around, const Stance& stance, Vec2& position) {
    constexpr int max_passes = 8;
    Vec2 last_side{};
    for (int pass = 0; pass < max_passes; ++pass) {
        bool moved = false;
        for (const Obstacle& obstacle : around.obstacles()) {
            if (around.owner(obstacle).motion == Motion::dynamic) continue;
            moved = settle_against(around, stance, obstacle, position, last_side) || moved;
        }
        if (!moved) return true;
    }
    return false;
}

}  // namespace

std::optional<Vec2> nearest_free_place(Surroundings& around, const Stance& stance, Vec2 from,
                                       float reach, const Skip& skip) {
    ObstaclePieces solids{around, from, skip};
    ObstaclePieces walls{around, from, {.one_way = true, .all_but_fixed = true}};
    const std::optional<Vec2> move = around.depenetrator().find(
        around.own_pieces(), solids,
        {.reach = reach, .slop = sweep_depth, .preferred = stance.up, .walls = &walls});
    if (!move) return std::nullopt;
    // What has only sunk into the ground a little is lifted straight out, or it would creep.
    constexpr float sunk = 1;
    const Vec2 lift = stance.out_of(normalized(*move), length(*move));
    if (lift == *move || length(lift) >= sunk) return from + *move;
    ObstaclePieces above{around, from + lift, skip};
    const bool free = around.depenetrator()
                          .find(around.own_pieces(), above, {.reach = 0, .slop = sweep_depth})
                          .has_value();
    return from + (free ? lift : *move);
}

Vec2 settled_position(Surroundings& around, const Stance& stance, Vec2 at) {
    around.cover(grown(around.bounds_at(at), 1));
    Vec2 position = around.origin() + at;
    if (settle(around, stance, position)) return position;
    // It is jammed in a cleft too narrow for a hair on each side, so try a little way back.
    constexpr float way_back = 0.1F;
    Vec2 short_of_it = position - normalized(at) * std::min(way_back, length(at));
    const Vec2 back = short_of_it - position;
    const bool free = !around.cast(position - around.origin(), back);
    return free && settle(around, stance, short_of_it) ? short_of_it : position;
}

}  // namespace thud::detail
