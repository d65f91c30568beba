// Finding bodies by place, and casting rays and shapes.

#include <algorithm>

#include "collision/round_cast.hpp"
#include "collision/shape_cast.hpp"
#include "support/checks.hpp"
#include "world/world_state.hpp"

namespace thud {
namespace {

using detail::WorldState;

std::span<const Hit> hits_of(WorldState& state, const detail::PlacedShape& mover, Vec2 travel,
                             const QueryFilter& filter, bool nearest_only) {
    return detail::ShapeCast{state.bodies, state.broad_phase, state.cast_room, mover, travel}.run(
        filter, nearest_only);
}

Shape ray_tip() {
    return detail::ShapeAccess::make({.kind = detail::Primitive::Kind::circle});
}

void check_ray(Vec2 from, Vec2 to) {
    detail::check_point("the ray's start", from);
    detail::check_point("the ray's end", to);
}

void check_batch(std::span<const Ray> rays, std::size_t hit_count) {
    if (hit_count != rays.size()) {
        throw Error("there are " + std::to_string(rays.size()) + " rays, but room for " +
                    std::to_string(hit_count) + " hits");
    }
    for (const Ray& ray : rays) check_ray(ray.from, ray.to);
}

std::optional<Hit> first_hit_of(WorldState& state, const detail::PlacedShape& mover, Vec2 travel,
                                const QueryFilter& filter) {
    const detail::Primitive& shape = detail::ShapeAccess::primitive(mover.shape);
    if (shape.kind == detail::Primitive::Kind::circle) {
        detail::RoundCast cast{state.bodies, filter, to_world(mover.pose, shape.first), travel,
                               shape.radius};
        if (cast.run(state.broad_phase)) return cast.hit();
    }
    const std::span<const Hit> hits = hits_of(state, mover, travel, filter, true);
    return hits.empty() ? std::nullopt : std::optional{hits.front()};
}

}  // namespace

std::vector<BodyId> World::bodies_overlapping(const Shape& shape, const Pose& pose,
                                              const QueryFilter& filter) const {
    detail::check_pose(pose);
    find_near(state_->bodies, state_->broad_phase, shape.bounds(pose), filter,
              state_->found_bodies);
    detail::PairTester tester;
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
    check_ray(from, to);
    return first_hit_of(*state_, {ray_tip(), {from}}, to - from, filter);
}

void World::cast_rays(std::span<const Ray> rays, std::span<std::optional<Hit>> hits,
                      const QueryFilter& filter) const {
    check_batch(rays, hits.size());
    const Shape tip = ray_tip();
    for (std::size_t i = 0; i < rays.size(); ++i) {
        hits[i] = first_hit_of(*state_, {tip, {rays[i].from}}, rays[i].to - rays[i].from, filter);
    }
}

void World::cast_shapes(const Shape& shape, std::span<const Ray> paths,
                        std::span<std::optional<Hit>> hits, const QueryFilter& filter) const {
    check_batch(paths, hits.size());
    for (std::size_t i = 0; i < paths.size(); ++i)
        hits[i] = cast_shape(shape, {paths[i].from}, paths[i].to - paths[i].from, filter);
}

std::vector<Hit> World::cast_ray_all(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    check_ray(from, to);
    const std::span<const Hit> hits =
        hits_of(*state_, {ray_tip(), {from}}, to - from, filter, false);
    return {hits.begin(), hits.end()};
}

std::optional<Hit> World::cast_shape(const Shape& shape, const Pose& start, Vec2 travel,
                                     const QueryFilter& filter) const {
    detail::check_pose(start);
    detail::check_point("the end of the travel", start.position + travel);
    if (shape.is_empty()) return std::nullopt;
    return first_hit_of(*state_, {shape, start}, travel, filter);
}

}  // namespace thud
