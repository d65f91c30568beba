#include "mover/clearance.hpp"

#include <limits>

namespace thud::detail {
namespace {

struct Overlap {
    const Obstacle* obstacle = nullptr;
    Separation separation{};
};

class Escape {
public:
    Escape(Surroundings& around, const Stance& stance, Vec2 from, float reach, const Skip& skip)
        : around_(around), stance_(stance), from_(from), reach_(reach), skip_(skip) {}

    std::optional<Vec2> find() {
        around_.cover(around_.bounds_at(from_));
        const std::optional<Overlap> first = deepest(from_, skip_);
        if (!first) return from_;
        const Vec2 normal = first->separation.normal;
        // Twice as far, so that no sweep fetches obstacles again while one is being looked at.
        around_.cover(grown(around_.bounds_at(from_), 2 * reach_));
        inside_fixed_ = deepest(from_, {.all_but_fixed = true}).has_value();

        consider(pushed_out());
        constexpr float near_enough = 1;
        if (reach_ < near_enough && best_) return best_;
        // The shortest way out of one piece may lead into the next, so also try straight lines.
        consider(way_out_along(normal));
        constexpr int directions = 16;
        for (int i = 0; i < directions; ++i) {
            const Rotation turn = degrees(360.0 * i / directions).rotation();
            consider(way_out_along(rotate(turn, stance_.up)));
        }
        return best_;
    }

private:
    [[nodiscard]] std::optional<Overlap> deepest(Vec2 at, const Skip& skip) const {
        std::optional<Overlap> worst;
        for (const Obstacle& obstacle : around_.obstacles()) {
            const Neighbour& other = around_.owner(obstacle);
            if (other.motion == Motion::dynamic || skip.covers(other)) continue;
            const std::optional<Separation> found = around_.separation(obstacle, at, 0);
            const float bar = worst ? worst->separation.gap : -sweep_depth;
            if (found && found->gap < bar) worst = {&obstacle, *found};
        }
        return worst;
    }

    [[nodiscard]] std::optional<Vec2> pushed_out() const {
        constexpr int max_pushes = 12;
        Vec2 at = from_;
        for (int push = 0; push < max_pushes; ++push) {
            const std::optional<Overlap> overlap = deepest(at, skip_);
            if (!overlap) return at;
            at += stance_.out_of(overlap->separation.normal, -overlap->separation.gap);
        }
        return std::nullopt;
    }

    // A sweep coming back along the line finds where it leaves each piece.
    [[nodiscard]] std::optional<Vec2> way_out_along(Vec2 direction) const {
        constexpr int max_pieces = 64;
        Skip skip = skip_;
        skip.one_way = true;
        const Vec2 far = from_ + direction * reach_;
        Vec2 at = from_;
        for (int piece = 0; piece < max_pieces; ++piece) {
            const std::optional<Overlap> overlap = deepest(at, skip);
            if (!overlap) return at;
            const std::optional<Touch> back =
                around_.cast_at(*overlap->obstacle, far, at - far, StartInside::hits);
            if (!back || back->start_depth > 0) break;
            at = lerp(far, at, back->fraction);
        }
        return std::nullopt;
    }

    void consider(std::optional<Vec2> place) {
        if (!place) return;
        const float distance = length(*place - from_);
        if (distance >= reach_) return;
        const Skip passable{.one_way = true, .all_but_fixed = true};
        if (!inside_fixed_ && around_.cast(from_, *place - from_, passable)) return;
        best_ = place;
        // Only a clearly shorter way beats an earlier one.
        reach_ = distance - sweep_depth;
    }

    Surroundings& around_;
    const Stance& stance_;
    Vec2 from_;
    float reach_;
    Skip skip_;
    bool inside_fixed_ = false;
    std::optional<Vec2> best_;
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
Vec2 way_out(const Stance& stance, Vec2 normal, float distance, Vec2 other_side) {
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
    const Vec2 nudged = position + way_out(stance, found->normal, hair - found->gap, last_side);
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
    return Escape{around, stance, from, reach, skip}.find();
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
