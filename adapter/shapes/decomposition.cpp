#include "shapes/decomposition.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>

#include <thud/error.hpp>
#include <thud/geometry/bounds.hpp>

#include "shapes/triangulation.hpp"
#include "support/checks.hpp"

namespace thud::detail {
namespace {

using Index = Triangulation::Index;
using Rings = std::span<const std::vector<Vec2>>;

// Scales by a power of two, which keeps whole and half pixels exactly in line.
class GridFit {
public:
    explicit GridFit(Rings rings) {
        Bounds bounds = Bounds::empty();
        for (const std::vector<Vec2>& ring : rings) {
            for (const Vec2 point : ring) bounds = merged(bounds, point);
        }
        if (bounds.is_empty()) return;
        origin_ = bounds.min;
        const int size_bits = std::ilogb(std::max(max_norm(bounds.size()), limits::min_size)) + 1;
        scale_ = std::ldexp(static_cast<double>(Triangulation::extent), -size_bits - 1);
    }

    GridPoint operator()(Vec2 point) const {
        return {std::llround((double{point.x} - origin_.x) * scale_),
                std::llround((double{point.y} - origin_.y) * scale_)};
    }

private:
    Vec2 origin_{};
    double scale_ = 1;
};

// An outline of up to this many points is quick in any order.
constexpr std::size_t small_outline = 256;

// In rounds that each run along the rings and take about twice as many as the last, so that each
// item lands near the one before and disturbs few triangles. A large outline draws lots for the
// rounds (Amenta, Choi and Rote, 2003): taking every second point would leave a comb's whole spine
// to the last.
std::vector<std::size_t> coarse_to_fine(std::size_t count) {
    std::mt19937 lots{1};  // NOLINT(cert-msc*): the same outline must give the same pieces
    std::vector<int> coarseness(count);
    for (std::size_t i = 0; i < count; ++i) {
        coarseness[i] = std::countr_zero(count <= small_outline ? i + 1 : std::size_t{lots()});
    }
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return coarseness[i]; });
    return order;
}

class Decomposer {
public:
    explicit Decomposer(Rings rings) {
        const GridFit on_grid{rings};
        std::vector<Vec2> corners;
        std::vector<std::size_t> following;
        for (const std::vector<Vec2>& ring : rings) {
            const std::size_t first = corners.size();
            for (std::size_t i = 0; i < ring.size(); ++i) {
                if (is_straight_at(on_grid(ring[(i + ring.size() - 1) % ring.size()]),
                                   on_grid(ring[i]), on_grid(ring[(i + 1) % ring.size()]))) {
                    continue;
                }
                corners.push_back(ring[i]);
                following.push_back(corners.size());
            }
            if (corners.size() > first) following.back() = first;
        }
        std::vector<std::size_t> order = coarse_to_fine(corners.size());
        const std::vector<Index> indices = add_points(corners, order, on_grid);
        // In order, each of a row of long, thin teeth would have to cross all those after it. A
        // small outline's edges go in order all the same, so that an error names its first
        // crossing.
        if (order.size() <= small_outline) std::ranges::sort(order);
        for (const std::size_t i : order) {
            const Index crossed = mesh_.add_outline_edge(indices[i], indices[following[i]]);
            if (crossed == Triangulation::none) continue;
            throw Error("a polygon's outline must not cross itself, but the edge from " +
                        to_text(corners[i]) + " to " + to_text(corners[following[i]]) +
                        " crosses the edge from " + to_text(position_of(crossed)) + " to " +
                        to_text(position_of(Triangulation::next(crossed))));
        }
        mesh_.restore_delaunay();
        count_windings();
        if (rings.size() == 1) check_winds_one_way();
    }

    std::vector<std::vector<Vec2>> convex_outlines() {
        join_triangles();
        std::vector<std::vector<Vec2>> outlines;
        for (Index first = 0; first < used_.size(); ++first) {
            if (used_[first] || !is_solid(first)) continue;
            std::vector<Vec2>& outline = outlines.emplace_back();
            for (Index side = first; !used_[side]; side = next_[side]) {
                used_[side] = true;
                outline.push_back(position_of(side));
            }
        }
        return outlines;
    }

private:
    [[nodiscard]] Vec2 position_of(Index side) const {
        return positions_[mesh_.sides()[side].start];
    }
    [[nodiscard]] bool is_solid(Index side) const { return windings_[side / 3] % 2 != 0; }

    std::vector<Index> add_points(std::span<const Vec2> corners, std::span<const std::size_t> order,
                                  const GridFit& on_grid) {
        std::vector<Index> indices(corners.size());
        positions_.resize(corners.size() + 4);
        for (const std::size_t i : order) {
            indices[i] = mesh_.add_point(on_grid(corners[i]));
            positions_[indices[i]] = corners[i];
        }
        return indices;
    }

    // Floods inward from the rim of the square, which no ring winds round.
    void count_windings() {
        const std::span<const Triangulation::Side> sides = mesh_.sides();
        windings_.assign(sides.size() / 3, 0);
        std::vector<bool> reached(windings_.size());
        const auto rim = std::ranges::find(sides, Triangulation::none, &Triangulation::Side::twin);
        std::vector<Index> open{static_cast<Index>(rim - sides.begin()) / 3};
        reached[open.back()] = true;
        while (!open.empty()) {
            const Index triangle = open.back();
            open.pop_back();
            for (const Triangulation::Side& side : sides.subspan(std::size_t{3} * triangle, 3)) {
                if (side.twin == Triangulation::none || reached[side.twin / 3]) continue;
                reached[side.twin / 3] = true;
                windings_[side.twin / 3] = windings_[triangle] - side.winding;
                open.push_back(side.twin / 3);
            }
        }
    }

    // Catches a ring that crosses itself exactly at one of its points.
    void check_winds_one_way() const {
        const auto [least, most] = std::ranges::minmax_element(windings_);
        if (*most - *least <= 1) return;
        const auto odd_one = *least < 0 ? least : most;
        throw Error("a polygon's outline must not cross itself, but does so near " +
                    to_text(position_of(3 * static_cast<Index>(odd_one - windings_.begin()))));
    }

    [[nodiscard]] bool stays_convex_without(Index side) const {
        const GridPoint before = mesh_.start_of(previous_[side]);
        const GridPoint at = mesh_.start_of(side);
        const GridPoint after = mesh_.start_of(next_[next_[mesh_.sides()[side].twin]]);
        return turn_at(before, at, after) > 0 || is_straight_at(before, at, after);
    }

    // Hertel and Mehlhorn's method. Taking out the longest diagonals first leaves fat pieces.
    void join_triangles() {
        const std::span<const Triangulation::Side> sides = mesh_.sides();
        std::vector<Index> diagonals;
        for (Index side = 0; side < sides.size(); ++side) {
            next_.push_back(Triangulation::next(side));
            previous_.push_back(Triangulation::previous(side));
            const Index twin = sides[side].twin;
            if (is_solid(side) && side < twin && is_solid(twin)) diagonals.push_back(side);
        }
        std::ranges::stable_sort(diagonals, std::greater{}, [&](Index side) {
            return length_squared(position_of(side) - position_of(sides[side].twin));
        });
        used_.assign(sides.size(), false);
        for (const Index side : diagonals) {
            const Index twin = sides[side].twin;
            if (!stays_convex_without(side) || !stays_convex_without(twin)) continue;
            link(previous_[side], next_[twin]);
            link(previous_[twin], next_[side]);
            used_[side] = used_[twin] = true;
        }
    }

    void link(Index side, Index following) {
        next_[side] = following;
        previous_[following] = side;
    }

    Triangulation mesh_;
    std::vector<Vec2> positions_;
    /// For each triangle.
    std::vector<int> windings_;
    /// For each side, its neighbours round the piece that it now belongs to.
    std::vector<Index> next_;
    std::vector<Index> previous_;
    std::vector<bool> used_;
};

}  // namespace

std::vector<std::vector<Vec2>> decompose(std::span<const std::vector<Vec2>> rings) {
    return Decomposer{rings}.convex_outlines();
}

}  // namespace thud::detail
