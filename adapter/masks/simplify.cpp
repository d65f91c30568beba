#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "masks/outline.hpp"

// Douglas and Peucker's simplification, with Saalfeld's rule for keeping the topology: a shortcut
// is taken only if no other corner lies between it and the stretch that it replaces.
namespace thud::detail {
namespace {

// How near a shortcut may pass to another corner, in traced units. Rounding then cannot join them.
constexpr double clearance = 0.5;

std::int64_t side_of(TracedPoint from, TracedPoint to, TracedPoint point) {
    return std::int64_t{to.x - from.x} * (point.y - from.y) -
           std::int64_t{to.y - from.y} * (point.x - from.x);
}

double squared_distance(TracedPoint from, TracedPoint to, TracedPoint point) {
    const auto along = [&](TracedPoint a, TracedPoint b) {
        return static_cast<double>(std::int64_t{a.x - from.x} * (b.x - from.x) +
                                   std::int64_t{a.y - from.y} * (b.y - from.y));
    };
    if (along(point, to) <= 0) return along(point, point);
    if (along(point, to) >= along(to, to)) {
        return along(point, point) - 2 * along(point, to) + along(to, to);
    }
    const auto side = static_cast<double>(side_of(from, to, point));
    return side * side / along(to, to);
}

// The corners of a ring from `first` to `last`, which may count on past its end.
struct Stretch {
    const TracedRing* ring = nullptr;
    std::size_t first = 0;
    std::size_t last = 0;

    [[nodiscard]] TracedPoint at(std::size_t index) const { return (*ring)[index % ring->size()]; }

    [[nodiscard]] bool has(const TracedRing* other, std::size_t index) const {
        return other == ring && (index >= first ? index : index + ring->size()) <= last;
    }

    [[nodiscard]] double squared_distance_to_shortcut(TracedPoint point) const {
        return squared_distance(at(first), at(last), point);
    }

    // By the even-odd rule, when closed by its shortcut.
    [[nodiscard]] bool encloses(TracedPoint point) const {
        bool inside = false;
        TracedPoint from = at(last);
        for (std::size_t i = first; i <= last; ++i) {
            const TracedPoint to = at(i);
            const bool spans = (from.y > point.y) != (to.y > point.y);
            if (spans && (side_of(from, to, point) > 0) == (to.y > from.y)) inside = !inside;
            from = to;
        }
        return inside;
    }
};

// Every corner of every ring, by y and then by x.
class CornerIndex {
public:
    explicit CornerIndex(const std::vector<TracedRing>& rings) {
        for (const TracedRing& ring : rings) {
            for (std::size_t i = 0; i < ring.size(); ++i) corners_.push_back({ring[i], &ring, i});
        }
        std::ranges::sort(corners_, {}, key);
    }

    // No corner of the stretch is more than `deviation` from its shortcut.
    [[nodiscard]] bool blocks(const Stretch& stretch, double deviation) const {
        const double reach = deviation + clearance;
        const int margin = static_cast<int>(std::ceil(reach));
        const TracedPoint a = stretch.at(stretch.first);
        const TracedPoint b = stretch.at(stretch.last);
        const TracedPoint low{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin};
        const TracedPoint high{std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin};

        auto corner = seek(corners_.begin(), low.y, low.x);
        while (corner != corners_.end() && corner->point.y <= high.y) {
            if (corner->point.x < low.x) {
                corner = seek(corner, corner->point.y, low.x);
            } else if (corner->point.x > high.x) {
                corner = seek(corner, corner->point.y + 1, low.x);
            } else if (is_in_the_way(*corner++, stretch, reach)) {
                return true;
            }
        }
        return false;
    }

private:
    struct Corner {
        TracedPoint point;
        const TracedRing* ring;
        std::size_t index;
    };
    using Place = std::vector<Corner>::const_iterator;

    static std::pair<int, int> key(const Corner& corner) {
        return {corner.point.y, corner.point.x};
    }

    static bool is_in_the_way(const Corner& corner, const Stretch& stretch, double reach) {
        if (stretch.has(corner.ring, corner.index)) return false;
        const double squared = stretch.squared_distance_to_shortcut(corner.point);
        if (squared > reach * reach) return false;
        return squared < clearance * clearance || stretch.encloses(corner.point);
    }

    [[nodiscard]] Place seek(Place from, int y, int x) const {
        return std::ranges::lower_bound(from, corners_.end(), std::pair{y, x}, {}, key);
    }

    std::vector<Corner> corners_;
};

// The ends of the outermost edges on each of the four sides. Keeping them lets an upright sprite
// stand flush on a floor, and leaves the smallest island with some area.
std::vector<std::size_t> outermost_corners(const TracedRing& ring) {
    std::vector<std::size_t> kept;
    constexpr std::array<TracedPoint, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    for (const TracedPoint side : sides) {
        for (const int way : {-1, 1}) {
            const auto outermost = std::ranges::max_element(ring, {}, [&](TracedPoint p) {
                return std::pair{p.x * side.x + p.y * side.y, way * (p.x * side.y + p.y * side.x)};
            });
            kept.push_back(static_cast<std::size_t>(outermost - ring.begin()));
        }
    }
    std::ranges::sort(kept);
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    return kept;
}

// The inner corner that is farthest from the shortcut, and the square of its distance. A tie goes
// to the middle, so that a long, regular zigzag is halved rather than nibbled.
std::pair<std::size_t, double> farthest_corner(const Stretch& stretch) {
    const std::size_t middle = (stretch.first + stretch.last) / 2;
    std::pair farthest{middle, 0.0};
    for (std::size_t i = stretch.first + 1; i < stretch.last; ++i) {
        const double squared = stretch.squared_distance_to_shortcut(stretch.at(i));
        if (squared > farthest.second || (squared == farthest.second && i <= middle)) {
            farthest = {i, squared};
        }
    }
    return farthest;
}

TracedRing simplified_ring(const TracedRing& ring, double tolerance, const CornerIndex& corners) {
    std::vector<std::size_t> ends = outermost_corners(ring);
    std::size_t first = ends.front();
    ends.push_back(first + ring.size());
    // As a stack, with the end of the stretch at hand on top.
    std::ranges::reverse(ends);
    ends.pop_back();

    TracedRing result;
    while (!ends.empty()) {
        const Stretch stretch{&ring, first, ends.back()};
        const auto [farthest, squared] = farthest_corner(stretch);
        const bool is_one_edge = stretch.last == first + 1;
        if (is_one_edge ||
            (squared <= tolerance * tolerance && !corners.blocks(stretch, std::sqrt(squared)))) {
            result.push_back(stretch.at(first));
            first = stretch.last;
            ends.pop_back();
        } else {
            ends.push_back(farthest);
        }
    }
    return result;
}

}  // namespace

std::vector<TracedRing> simplified(const std::vector<TracedRing>& rings, float tolerance) {
    const CornerIndex corners(rings);
    std::vector<TracedRing> result;
    result.reserve(rings.size());
    for (const TracedRing& ring : rings) {
        result.push_back(simplified_ring(ring, double{tolerance} * traced_units, corners));
    }
    return result;
}

}  // namespace thud::detail
