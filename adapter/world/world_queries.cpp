// The backend's broad phase finds what is near; shared code gives the answer, so that it is the
// same on every backend.

#include <algorithm>

#include <thud/detail/native_detector.hpp>

#include "shapes/sweep.hpp"
#include "support/checks.hpp"
#include "world/world_state.hpp"

namespace thud {
namespace {

using detail::BodyRecord;
using detail::PlacedShape;
using detail::StartInside;
using detail::SweepHit;
using detail::WorldState;

bool passes(const WorldState& state, BodyIndex body, const QueryFilter& filter) {
    const BodyRecord& record = state.bodies[body];
    return (record.filter.category & filter.mask) != 0 &&
           filter.group.value_or(record.filter.group) == record.filter.group &&
           state.bodies.id_of(body) != filter.ignore;
}

// Leaves the candidates in `state.found_bodies`.
void find_near(WorldState& state, const Bounds& region, const QueryFilter& filter) {
    std::vector<BodyIndex>& found = state.found_bodies;
    found.clear();
    // Bounds are rounded, by more the farther they are from the origin.
    const float rounding = 0.01F + 1e-6F * std::max(max_norm(region.min), max_norm(region.max));
    for (const detail::Layer layer : detail::all_layers) {
        if (layer == detail::Layer::sensor && !filter.sensors) continue;
        state.broad_phase.query(layer, grown(region, rounding), found);
    }
    std::erase_if(found, [&](BodyIndex body) { return !passes(state, body, filter); });
}

bool nearer(const Hit& a, const Hit& b) {
    return a.fraction != b.fraction ? a.fraction < b.fraction : a.body < b.body;
}

// Finds the hits of one moving shape, a stretch of its path at a time.
class Cast {
public:
    Cast(WorldState& state, const PlacedShape& mover, Vec2 travel, const QueryFilter& filter)
        : state_(state), mover_(mover), travel_(travel), filter_(filter) {}

    /// Nearest first. With `nearest_only`, those after the first may be incomplete.
    std::vector<Hit> run(bool nearest_only) {
        // A long slanting path has a huge bounding box, most of which it never enters.
        const float across = std::min(magnitude(travel_.x), magnitude(travel_.y));
        const float span = nearest_only ? max_norm(travel_) : across;
        const int stretches = std::clamp(static_cast<int>(span / 256), 1, 256);
        const float share = 1 / static_cast<float>(stretches);
        const Bounds at_start = mover_.shape.bounds(mover_.pose);
        for (int stretch = 0; stretch < stretches; ++stretch) {
            const float from = static_cast<float>(stretch) * share;
            if (nearest_only && !hits_.empty() && std::ranges::min(hits_, nearer).fraction < from)
                break;
            find_near(state_, swept(shifted(at_start, travel_ * from), travel_ * share), filter_);
            test_new_bodies();
        }
        std::ranges::sort(hits_, nearer);
        return std::move(hits_);
    }

private:
    void test_new_bodies() {
        const auto known = static_cast<std::ptrdiff_t>(tested_.size());
        for (const BodyIndex body : state_.found_bodies) {
            if (std::binary_search(tested_.begin(), tested_.begin() + known, body)) continue;
            tested_.push_back(body);
            if (const std::optional<Hit> hit = test(body)) hits_.push_back(*hit);
        }
        std::sort(tested_.begin() + known, tested_.end());
        std::inplace_merge(tested_.begin(), tested_.begin() + known, tested_.end());
    }

    std::optional<Hit> test(BodyIndex body) {
        const BodyId id = state_.bodies.id_of(body);
        const PlacedShape obstacle = state_.bodies[body].placed();
        if (tester_.overlaps(obstacle, mover_)) {
            return Hit{.body = id, .point = mover_.pose.position};
        }
        std::optional<SweepHit> hit = sweeper_.sweep(obstacle, mover_, travel_, StartInside::hits);
        const bool has_joins = detail::ShapeAccess::geometry(obstacle.shape) != nullptr;
        if (has_joins && mover_.shape.area() == 0) {
            if (const auto earlier = hit_along_join(obstacle, hit ? hit->fraction : 1))
                hit = earlier;
        }
        if (!hit) return std::nullopt;
        return Hit{id, hit->point, hit->normal, hit->fraction};
    }

    // A ray that runs exactly between two pieces only grazes each. It has entered the shape where a
    // ray just to its left and one just to its right both have.
    std::optional<SweepHit> hit_along_join(const PlacedShape& obstacle, float limit) {
        constexpr float nudge = 3 * detail::sweep_depth;
        const float distance = length(travel_);
        const Vec2 aside = perpendicular(normalized(travel_)) * nudge;
        const float onward = 0.1F / distance + 1e-6F;
        for (float from = 0; from + onward < limit;) {
            const auto from_side = [&](Vec2 offset) {
                return sweeper_.sweep(obstacle, moved_by(travel_ * from + offset),
                                      travel_ * (limit - from), StartInside::hits);
            };
            const std::optional<SweepHit> left = from_side(aside);
            const std::optional<SweepHit> right = left ? from_side(-aside) : std::nullopt;
            if (!right) break;
            SweepHit later = left->fraction > right->fraction ? *left : *right;
            later.point += left->fraction > right->fraction ? -aside : aside;
            later.fraction = from + later.fraction * (limit - from);
            from = later.fraction + onward;
            if (from < limit && tester_.overlaps(obstacle, moved_by(travel_ * from))) return later;
        }
        return std::nullopt;
    }

    [[nodiscard]] PlacedShape moved_by(Vec2 offset) const {
        return {mover_.shape, {mover_.pose.position + offset, mover_.pose.rotation}};
    }

    WorldState& state_;
    PlacedShape mover_;
    Vec2 travel_;
    const QueryFilter& filter_;
    detail::NativeDetector detector_;
    detail::PairTester tester_{detector_};
    detail::Sweeper sweeper_;
    /// Sorted between stretches.
    std::vector<BodyIndex> tested_;
    std::vector<Hit> hits_;
};

std::vector<Hit> hits_of_ray(WorldState& state, Vec2 from, Vec2 to, const QueryFilter& filter,
                             bool nearest_only) {
    detail::check_point("the ray's start", from);
    detail::check_point("the ray's end", to);
    const Shape point = Shape::point();
    return Cast{state, {point, {from}}, to - from, filter}.run(nearest_only);
}

std::optional<Hit> first_of(const std::vector<Hit>& hits) {
    return hits.empty() ? std::nullopt : std::optional{hits.front()};
}

}  // namespace

std::vector<BodyId> World::bodies_overlapping(const Shape& shape, const Pose& pose,
                                              const QueryFilter& filter) const {
    detail::check_pose(pose);
    find_near(*state_, shape.bounds(pose), filter);
    detail::NativeDetector detector;
    detail::PairTester tester{detector};
    std::vector<BodyId> found;
    for (const BodyIndex body : state_->found_bodies) {
        if (tester.overlaps(state_->bodies[body].placed(), {shape, pose})) {
            found.push_back(state_->bodies.id_of(body));
        }
    }
    std::ranges::sort(found);
    return found;
}

std::vector<BodyId> World::bodies_at(Vec2 point, const QueryFilter& filter) const {
    detail::check_point("point", point);
    return bodies_overlapping(Shape::point(), {point}, filter);
}

std::vector<BodyId> World::bodies_in(const Bounds& region, const QueryFilter& filter) const {
    detail::check_point("the region's min", region.min);
    detail::check_point("the region's max", region.max);
    // A selection box is dragged out in any direction, and starts with no size.
    const Vec2 size = abs_each(region.size());
    const Vec2 half = size * 0.5F;
    if (max_norm(size) < limits::min_size) return bodies_at(region.center(), filter);
    const bool thin = std::min(size.x, size.y) < limits::min_size;
    const Shape shape =
        thin ? Shape::segment(-half, half)
             : detail::ShapeAccess::make({.second = half, .kind = detail::Primitive::Kind::box});
    return bodies_overlapping(shape, {region.center()}, filter);
}

std::optional<Hit> World::cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    return first_of(hits_of_ray(*state_, from, to, filter, true));
}

std::vector<Hit> World::cast_ray_all(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    return hits_of_ray(*state_, from, to, filter, false);
}

std::optional<Hit> World::cast_shape(const Shape& shape, const Pose& start, Vec2 travel,
                                     const QueryFilter& filter) const {
    detail::check_pose(start);
    detail::check_point("the end of the travel", start.position + travel);
    if (shape.is_empty()) return std::nullopt;
    return first_of(Cast{*state_, {shape, start}, travel, filter}.run(true));
}

}  // namespace thud
