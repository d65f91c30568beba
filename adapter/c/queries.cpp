// Queries and casts, and what is built on them: free places and the mover.

#include <limits>

#include <thud/depenetration.hpp>
#include <thud/mover.hpp>

#include "c/owned_world.hpp"

namespace thud::c {
namespace {

ThudHit hit_to_c(const std::optional<Hit>& hit) {
    if (!hit) return {};
    return {true, to_c(hit->body), to_c(hit->point), to_c(hit->normal), hit->fraction, {}};
}

MoveOptions move_options(const ThudMoveOptions* given) {
    if (given == nullptr) return {};
    const auto& c = definition(given, "the options", "thud_default_move_options");
    return {c.platformer,   degrees(c.max_slope), c.step_height,
            c.drop_through, c.max_push_mass,      if_set(c.up)};
}

ThudMoveResult move_to_c(const MoveResult& move) {
    ThudMoveResult c{};
    c.position = to_c(move.position);
    c.travel = to_c(move.travel);
    c.carried = to_c(move.carried);
    c.ground = to_c(move.ground);
    c.ground_normal = to_c(move.ground_normal);
    c.wall_normal = to_c(move.wall_normal);
    c.on_ground = move.on_ground;
    c.at_wall = move.at_wall;
    c.at_ceiling = move.at_ceiling;
    c.stuck = move.stuck;
    static_assert(std::extent_v<decltype(c.hits)> == MoveResult::max_hits);
    for (const MoveHit& hit : move.hits()) {
        c.hits[c.hit_count++] = {to_c(hit.body), to_c(hit.point), to_c(hit.normal), hit.pushed, {}};
    }
    return c;
}

template <class Cast>
void cast_batch(const ThudRay* rays, std::size_t count, ThudHit* hits, const Cast& cast) {
    std::vector<Ray> all;
    for (const ThudRay& ray : array(rays, count, "rays"))
        all.push_back({from_c(ray.from), from_c(ray.to)});
    if (count > 0) required(hits, "hits");
    std::vector<std::optional<Hit>> found(count);
    cast(all, found);
    std::ranges::transform(found, hits, hit_to_c);
}

}  // namespace

FreePlaceOptions from_c(const ThudFreePlaceOptions* given) {
    if (given == nullptr) return {};
    const auto& c = definition(given, "the options", "thud_default_free_place_options");
    return {c.reach, c.through_walls};
}

QueryFilter from_c(const ThudQueryFilter* given) {
    if (given == nullptr) return {};
    const ThudQueryFilter& c = definition(given, "the filter", "thud_default_query_filter");
    QueryFilter filter{.mask = c.mask, .sensors = c.sensors, .ignore = from_c(c.ignore)};
    using Groups = std::numeric_limits<std::int32_t>;
    if (const auto group = if_set(c.group, Groups::min(), Groups::max(), "the filter's group")) {
        filter.group = static_cast<std::int32_t>(*group);
    }
    return filter;
}

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudQueryFilter thud_default_query_filter() {
    const QueryFilter filter;
    return {struct_version, THUD_UNSET_INT, filter.mask, filter.sensors, {}, {}};
}

ThudStatus thud_bodies_at(ThudWorld world, ThudVec2 point, const ThudQueryFilter* filter,
                          const ThudBody** bodies, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.bodies_at(from_c(point), from_c(filter)), bodies, count);
    });
}

ThudStatus thud_bodies_in(ThudWorld world, ThudBounds region, const ThudQueryFilter* filter,
                          const ThudBody** bodies, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.bodies_in(from_c(region), from_c(filter)), bodies, count);
    });
}

ThudStatus thud_bodies_overlapping(ThudWorld world, ThudShape shape, ThudPose pose,
                                   const ThudQueryFilter* filter, const ThudBody** bodies,
                                   size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        const auto all =
            owned.world.bodies_overlapping(from_c(shape), from_c(pose), from_c(filter));
        owned.lend(function, all, bodies, count);
    });
}

ThudStatus thud_cast_ray(ThudWorld world, ThudVec2 from, ThudVec2 to, const ThudQueryFilter* filter,
                         ThudHit* hit) {
    return with_world(world, [&](World& w) {
        out(hit) = hit_to_c(w.cast_ray(from_c(from), from_c(to), from_c(filter)));
    });
}

ThudStatus thud_cast_ray_all(ThudWorld world, ThudVec2 from, ThudVec2 to,
                             const ThudQueryFilter* filter, const ThudHit** hits, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        const auto all = owned.world.cast_ray_all(from_c(from), from_c(to), from_c(filter));
        owned.lend(function, all, hit_to_c, hits, count);
    });
}

ThudStatus thud_cast_shape(ThudWorld world, ThudShape shape, ThudPose start, ThudVec2 travel,
                           const ThudQueryFilter* filter, ThudHit* hit) {
    return with_world(world, [&](World& w) {
        out(hit) =
            hit_to_c(w.cast_shape(from_c(shape), from_c(start), from_c(travel), from_c(filter)));
    });
}

ThudStatus thud_cast_rays(ThudWorld world, const ThudRay* rays, size_t count,
                          const ThudQueryFilter* filter, ThudHit* hits) {
    return with_world(world, [&](World& w) {
        cast_batch(rays, count, hits,
                   [&](const auto& all, auto& found) { w.cast_rays(all, found, from_c(filter)); });
    });
}

ThudStatus thud_cast_shapes(ThudWorld world, ThudShape shape, const ThudRay* paths, size_t count,
                            const ThudQueryFilter* filter, ThudHit* hits) {
    return with_world(world, [&](World& w) {
        cast_batch(paths, count, hits, [&](const auto& all, auto& found) {
            w.cast_shapes(from_c(shape), all, found, from_c(filter));
        });
    });
}

ThudFreePlaceOptions thud_default_free_place_options() {
    const FreePlaceOptions options;
    return {struct_version, options.reach, options.through_walls, {}};
}

ThudStatus thud_nearest_free_place(ThudWorld world, ThudShape shape, ThudPose pose,
                                   const ThudFreePlaceOptions* options,
                                   const ThudQueryFilter* filter, bool* found, ThudVec2* position) {
    return with_world(world, [&](World& w) {
        const std::optional<Vec2> place =
            nearest_free_place(w, from_c(shape), from_c(pose), from_c(options),
                               filter != nullptr ? from_c(filter) : QueryFilter{.sensors = false});
        bool& any = out(found);
        out(position) = place ? to_c(*place) : pose.position;
        any = place.has_value();
    });
}

ThudStatus thud_push_apart(ThudWorld world, const ThudBody* bodies, size_t count,
                           const ThudFreePlaceOptions* options, const ThudBody** stuck,
                           size_t* stuck_count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        const bool listed = wants_list(stuck, stuck_count);
        std::vector<BodyId> ids;
        for (const ThudBody body : array(bodies, count, "bodies"))
            ids.push_back(live(owned.world, body));
        const std::vector<BodyId> left = push_apart(owned.world, ids, from_c(options));
        if (listed) owned.lend(function, left, stuck, stuck_count);
    });
}

ThudStatus thud_stuck_bodies(ThudWorld world, const ThudBody** bodies, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, stuck_bodies(owned.world), bodies, count);
    });
}

ThudMoveOptions thud_default_move_options() {
    const MoveOptions o;
    return {struct_version, o.platformer,    to_c(o.max_slope), o.step_height,
            o.drop_through, o.max_push_mass, or_unset(o.up),    {}};
}

ThudStatus thud_move_and_slide(ThudWorld world, ThudBody body, ThudVec2 travel,
                               const ThudMoveOptions* options, ThudMoveResult* result) {
    return with(world, body, [&](World& w, BodyId id) {
        give(result, move_to_c(move_and_slide(w, id, from_c(travel), move_options(options))));
    });
}
