#pragma once

#include <map>
#include <span>
#include <vector>

#include <thud/geometry/box_grid.hpp>
#include <thud/geometry/convex.hpp>

#include "shapes/convex_polygon.hpp"

// What lets a shape of many parts answer without looking at them all.
namespace thud::detail {

/// Finds the parts that are near a region.
class PartIndex {
public:
    PartIndex() = default;

    explicit PartIndex(std::span<const Bounds> parts) : count_(parts.size()) {
        std::vector<Proxy> proxies;
        for (const Bounds& part : parts) {
            proxies.push_back({part, static_cast<std::uint32_t>(proxies.size())});
            bounds_ = merged(bounds_, part);
        }
        if (count_ > max_listed) {
            grid_.build(proxies);
        } else {
            listed_.assign(parts.begin(), parts.end());
        }
    }

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// Calls `visit(index)`; in order, if the region holds every part.
    template <class Visit>
    void for_each(const Bounds& region, Visit visit) const {
        if (contains(region, bounds_)) {
            for (std::size_t i = 0; i < count_; ++i) visit(i);
        } else if (count_ > max_listed) {
            grid_.for_each(region, visit);
        } else {
            for (std::size_t i = 0; i < count_; ++i) {
                if (meet(listed_[i], region)) visit(i);
            }
        }
    }

private:
    /// So few are tested sooner than they are looked up.
    static constexpr std::size_t max_listed = 8;

    std::vector<Bounds> listed_;
    BoxGrid grid_;
    Bounds bounds_ = Bounds::empty();
    std::size_t count_ = 0;
};

/// The few vertices that decide the bounds of many convex parts at any angle.
class Extremes {
public:
    void add(const ConvexView& part) {
        std::vector<Vec2>& points = by_radius_[part.radius];
        points.insert(points.end(), part.vertices.begin(), part.vertices.end());
    }

    /// Call after the last `add`.
    void drop_inner_points() {
        for (auto& [radius, points] : by_radius_) points = convex_hull(std::move(points));
    }

    [[nodiscard]] Bounds bounds(const Pose& pose) const {
        Bounds all = Bounds::empty();
        for (const auto& [radius, points] : by_radius_) {
            all = merged(all, bounds_of(ConvexView{points, {}, radius}, pose));
        }
        return all;
    }

private:
    std::map<float, std::vector<Vec2>> by_radius_;
};

}  // namespace thud::detail
