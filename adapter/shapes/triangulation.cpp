#include "shapes/triangulation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace thud::detail {
namespace {

// Says no when rounding leaves a doubt, so that flips cannot go round in a circle.
bool is_inside_circle(const std::array<GridPoint, 3>& triangle, GridPoint point) {
    double sum = 0;
    double size = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::int64_t x = triangle[i].x - point.x;
        const std::int64_t y = triangle[i].y - point.y;
        const std::int64_t area = turn_at(point, triangle[(i + 1) % 3], triangle[(i + 2) % 3]);
        const double term = static_cast<double>(x * x + y * y) * static_cast<double>(area);
        sum += term;
        size += std::abs(term);
    }
    return sum > 1e-14 * size;
}

}  // namespace

Triangulation::Triangulation()
    : points_{{-extent, -extent}, {extent, -extent}, {extent, extent}, {-extent, extent}},
      leaving_{0, 1, 2, 5},
      sides_{{0}, {1}, {2, 3}, {0, 2}, {2}, {3}} {}

void Triangulation::put(Index slot, const Side& side) {
    sides_[slot] = side;
    leaving_[side.start] = slot;
    if (side.twin != none) sides_[side.twin].twin = slot;
}

// Walks from the last point added. Trying sides in a varying order keeps it from circling.
Triangulation::Index Triangulation::triangle_holding(GridPoint point) {
    Index side = leaving_.back();
    for (int passed = 0; passed < 3;) {
        if (turn_at(start_of(side), start_of(next(side)), point) >= 0) {
            side = next(side);
            ++passed;
        } else {
            walk_choice_ = walk_choice_ * 1664525U + 1013904223U;
            side = sides_[side].twin / 3 * 3 + (walk_choice_ >> 16U) % 3;
            passed = 0;
        }
    }
    return side / 3;
}

Triangulation::Index Triangulation::add_point(GridPoint point) {
    const Index first = 3 * triangle_holding(point);
    for (Index side = first; side < first + 3; ++side) {
        if (start_of(side) == point) return sides_[side].start;
    }
    const auto added = static_cast<Index>(points_.size());
    points_.push_back(point);
    leaving_.push_back(first);

    const std::array<Side, 3> rim{sides_[first], sides_[first + 1], sides_[first + 2]};
    const auto count = static_cast<Index>(sides_.size());
    const std::array<Index, 3> slots{first, count, count + 3};
    sides_.resize(count + 6);
    for (std::size_t i = 0; i < 3; ++i) {
        put(slots[i], rim[i]);
        put(slots[i] + 1, {rim[(i + 1) % 3].start, slots[(i + 1) % 3] + 2});
        put(slots[i] + 2, {added, slots[(i + 2) % 3] + 1});
        doubtful_.push_back(slots[i]);
    }
    // A point on an edge leaves a flat triangle, which must go before any other flip.
    for (const Index slot : slots) {
        if (turn_at(start_of(slot), start_of(slot + 1), point) != 0) continue;
        const Index twin = sides_[slot].twin;
        flip(slot);
        doubtful_.insert(doubtful_.end(), {next(slot), previous(slot), next(twin), previous(twin)});
        break;
    }
    flip_doubtful_sides();
    return added;
}

bool Triangulation::can_flip(Index side) const {
    const GridPoint apex = start_of(previous(side));
    const GridPoint opposite = start_of(previous(sides_[side].twin));
    return turn_at(apex, start_of(side), opposite) > 0 &&
           turn_at(opposite, start_of(next(side)), apex) > 0;
}

// Swaps the diagonal of the two triangles beside `side`. It and its twin keep their slots.
void Triangulation::flip(Index side) {
    const Index twin = sides_[side].twin;
    const std::array<Side, 4> rim{sides_[next(side)], sides_[previous(side)], sides_[next(twin)],
                                  sides_[previous(twin)]};
    put(side, {rim[3].start, twin});
    put(twin, {rim[1].start, side});
    put(next(side), rim[1]);
    put(previous(side), rim[2]);
    put(next(twin), rim[3]);
    put(previous(twin), rim[0]);
}

void Triangulation::flip_doubtful_sides() {
    while (!doubtful_.empty()) {
        const Index side = doubtful_.back();
        doubtful_.pop_back();
        const Index twin = sides_[side].twin;
        if (twin == none || sides_[side].on_outline) continue;
        if (!is_inside_circle({start_of(side), start_of(next(side)), start_of(previous(side))},
                              start_of(previous(twin)))) {
            continue;
        }
        flip(side);
        doubtful_.insert(doubtful_.end(), {next(side), previous(side), next(twin), previous(twin)});
    }
}

void Triangulation::restore_delaunay() {
    doubtful_.resize(sides_.size());
    std::iota(doubtful_.begin(), doubtful_.end(), Index{0});
    flip_doubtful_sides();
}

Triangulation::Index Triangulation::side_between(Edge edge) const {
    // The square's corners have no full turn of triangles round them, so start at the other end.
    const bool reversed = edge.from < 4;
    if (reversed) std::swap(edge.from, edge.to);
    Index side = leaving_[edge.from];
    while (end_of(side) != edge.to) side = sides_[previous(side)].twin;
    return reversed ? sides_[side].twin : side;
}

// The side leaving `from` that points at `target`, or whose triangle the way there enters.
Triangulation::Index Triangulation::side_toward(Index from, GridPoint target) const {
    Index side = leaving_[from];
    while (turn_at(points_[from], start_of(next(side)), target) < 0 ||
           turn_at(points_[from], start_of(previous(side)), target) >= 0) {
        side = sides_[previous(side)].twin;
    }
    return side;
}

void Triangulation::flip_away(std::vector<Edge> crossed, Edge wanted) {
    const auto side_of_line = [&](Index point) {
        const std::int64_t turn = turn_at(points_[wanted.from], points_[wanted.to], points_[point]);
        return static_cast<int>(turn > 0) - static_cast<int>(turn < 0);
    };
    constexpr std::size_t long_row = 64;
    std::vector<Edge> remaining;
    while (!crossed.empty()) {
        for (Edge edge : crossed) {
            const Index side = side_between(edge);
            if (can_flip(side)) {
                flip(side);
                edge = {sides_[side].start, end_of(side)};
            }
            if (side_of_line(edge.from) * side_of_line(edge.to) < 0) remaining.push_back(edge);
        }
        crossed = std::exchange(remaining, {});
        // Each flip may free only the edge before it, so a long row is gone through both ways.
        if (crossed.size() > long_row) std::ranges::reverse(crossed);
    }
}

Triangulation::Index Triangulation::add_outline_edge(Index from, Index to) {
    // Each round reaches the next point that lies on the edge.
    while (from != to) {
        const auto turn_to = [&](Index point) {
            return turn_at(points_[from], points_[to], points_[point]);
        };
        Index side = side_toward(from, points_[to]);
        Index reached = end_of(side);
        std::vector<Edge> crossed;
        for (side = next(side); turn_to(reached) != 0;) {
            if (sides_[side].on_outline) return side;
            crossed.push_back({sides_[side].start, end_of(side)});
            const Index twin = sides_[side].twin;
            reached = sides_[previous(twin)].start;
            side = turn_to(reached) > 0 ? next(twin) : previous(twin);
        }
        flip_away(std::move(crossed), {from, reached});

        Side& along = sides_[side_between({from, reached})];
        Side& against = sides_[along.twin];
        along.on_outline = against.on_outline = true;
        ++along.winding;
        --against.winding;
        from = reached;
    }
    return none;
}

}  // namespace thud::detail
