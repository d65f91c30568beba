#include "engine/colliders.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <hwy/cache_control.h>

#include "engine/contacts.hpp"
#include "engine/passes.hpp"
#include "engine/scene_order.hpp"

namespace thud::native {
namespace {

// Each class has an index, which every collider of another class searches when it moves.
constexpr std::size_t max_indexes = 6;

// Bullets that cannot meet each other get an index that is never searched against itself.
std::uint8_t index_for(State& state, BodyIndex body) {
    if (state.bodies[body].motion == Motion::fixed) return ColliderIndex::fixed;
    const std::uint64_t aloof_class = state.rules->aloof_class(body);
    if (aloof_class == 0) return ColliderIndex::mixed;
    std::vector<ColliderIndex>& indexes = state.indexes;
    auto found = std::ranges::find(indexes, aloof_class, &ColliderIndex::aloof_class);
    if (found == indexes.end()) {
        found = std::ranges::find_if(indexes, [](const ColliderIndex& index) {
            return index.aloof_class != 0 && index.bounds.size() == 0;
        });
    }
    if (found == indexes.end()) {
        if (indexes.size() == max_indexes) return ColliderIndex::mixed;
        found = indexes.emplace(indexes.end());
    }
    found->aloof_class = aloof_class;
    return static_cast<std::uint8_t>(found - indexes.begin());
}

// Within 15% of the length, and never less.
float length_bound(Vec2 v) {
    return 0.5F * (max_norm(v) + sum_norm(v));
}

void measure_reach(const State& state, Collider& collider, Body& body) {
    collider.turn_reach = 0;
    for (const Vec2 vertex : state.convexes[collider.convex].vertices) {
        collider.turn_reach =
            std::max(collider.turn_reach, length_bound(vertex - body.local_center));
    }
    body.reach = std::max(body.reach, collider.turn_reach + collider.radius);
    body.turn_reach = std::max(body.turn_reach, collider.turn_reach);
    body.leeway = std::min(body.leeway, leeway_of(state, collider));
}

void displace(State& state, std::uint32_t id) {
    state.indexes[state.colliders[id].index].bounds.place({state.bounds[id].padded, id});
    std::vector<std::uint32_t>& list = state.displaced;
    list.push_back(id);
    // A world may be edited for ever without a step to empty the list.
    if (list.size() <= 4 * state.bounds.size()) return;
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
}

// Returns whether the padded bounds changed.
bool fit_collider(State& state, std::uint32_t id, const Body& body, const Pose& pose,
                  const Spatial& travel) {
    const Collider& collider = state.colliders[id];
    const float turn_travel = std::min(magnitude(travel.angular), 2.0F) * collider.turn_reach;
    const float margin = collider.radius + turn_travel + 0.5F * state.contact_margin();
    ColliderBounds& bounds = state.bounds[id];
    bounds.swept = swept(grown(to_world(pose, collider.core), margin), travel.linear);
    // A damaged snapshot can make the solver overflow, and no grid has a place for the result.
    if (!(sum_norm(bounds.swept.size()) <= std::numeric_limits<float>::max()) &&
        body.motion != Motion::fixed) {
        bounds.swept = bounds.padded;
        return false;
    }
    if (body.motion != Motion::fixed && contains(bounds.padded, bounds.swept)) {
        // Bounds left over from a fast flight would keep far too many pairs.
        const bool oversized = sum_norm(bounds.padded.size()) > 2 * sum_norm(bounds.swept.size());
        if (!oversized || state.clock.running) return false;
    }
    bounds.padded = bounds.swept;
    if (body.motion != Motion::fixed) {
        const float padding = std::min(0.1F * collider.thickness, 2 * state.contact_margin());
        const Vec2 max_ahead{2 * padding, 2 * padding};
        const Vec2 ahead = max_each(-max_ahead, min_each(travel.linear * 4, max_ahead));
        bounds.padded = swept(grown(bounds.swept, padding), ahead);
    }
    return true;
}

template <class Displaced>
void fit_body(State& state, const Body& body, const Pose& pose, const Spatial& travel,
              const Displaced& displaced) {
    for (std::uint32_t id = body.first_collider; id != no_index; id = state.colliders[id].next) {
        if (fit_collider(state, id, body, pose, travel)) displaced(id);
    }
}

void find_pairs_of_displaced(State& state) {
    State::Scratch& scratch = state.scratch;
    scratch.proxies.clear();
    scratch.pairs.clear();
    for (const std::uint32_t id : state.displaced) {
        const Bounds& padded = state.bounds[id].padded;
        if (padded.is_empty()) continue;
        const std::uint8_t own = state.colliders[id].index;
        if (own == ColliderIndex::mixed) scratch.proxies.push_back({padded, id});
        scratch.ids.clear();
        for (std::size_t other = 0; other < state.indexes.size(); ++other) {
            BoundsIndex& index = state.indexes[other].bounds;
            if (other != own && index.size() > 0) index.query(padded, scratch.ids);
        }
        for (const std::uint32_t other : scratch.ids) scratch.pairs.push_back({id, other});
    }
    state.indexes[ColliderIndex::mixed].bounds.find_pairs(scratch.proxies, scratch.pairs);
}

// Most pairs were near each other at the last search too, and were dealt with then.
void drop_known_pairs(State& state) {
    std::vector<IdPair>& pairs = state.scratch.pairs;
    std::size_t kept = 0;
    for (const IdPair pair : pairs) {
        pairs[kept] = pair;
        kept += meet(state.searched[pair.a], state.searched[pair.b]) ? 0 : 1;
    }
    pairs.resize(kept);
    for (const std::uint32_t id : state.displaced) state.searched[id] = state.bounds[id].padded;
    state.displaced.clear();
}

// Puts the pair in the order that a contact has.
bool needs_contact(const State& state, IdPair& pair) {
    const BodyIndex a = state.colliders[pair.a].body;
    const BodyIndex b = state.colliders[pair.b].body;
    const bool a_dynamic = state.bodies[a].dynamic();
    const bool b_dynamic = state.bodies[b].dynamic();
    if (a == b || !(a_dynamic || b_dynamic)) return false;
    if (a_dynamic == b_dynamic ? b < a : a_dynamic) std::swap(pair.a, pair.b);
    return state.rules->may_collide(a, b);
}

}  // namespace

float leeway_of(const State& state, const Collider& collider) {
    const float margin = state.contact_margin();
    return std::clamp(leeway_by_thickness * collider.thickness, min_leeway * margin,
                      max_leeway * margin);
}

void add_colliders(State& state, BodyIndex index, std::uint32_t batch,
                   std::span<const Piece> pieces) {
    Body& body = state.bodies[index];
    std::uint32_t ordinal = 0;
    for (const Piece& piece : pieces) {
        ConvexView core = piece.convex.view();
        core.radius = 0;
        Collider collider{.core = bounds_of(core),
                          .convex = state.convexes.acquire(piece.convex),
                          .radius = piece.convex.radius,
                          .vertex_count = static_cast<float>(piece.convex.count),
                          .body = index,
                          .batch = batch,
                          .tag = piece.tag,
                          .ordinal = ordinal++,
                          .next = body.first_collider};
        if (piece.surface) {
            collider.surface = state.surfaces.add(*piece.surface);
            ++state.surface_count;
        }
        const Vec2 size = collider.core.size();
        collider.thickness = std::min(size.x, size.y) + 2 * piece.convex.radius;
        collider.index = index_for(state, index);
        measure_reach(state, collider, body);
        body.first_collider = state.colliders.add(collider);
        state.bounds.resize(state.colliders.index_limit());
        state.searched.resize(state.bounds.size(), Bounds::empty());
        fit_collider(state, body.first_collider, body, body.pose(), {});
        displace(state, body.first_collider);
    }
}

void remove_colliders(State& state, BodyIndex index, std::optional<std::uint32_t> batch) {
    const auto doomed = [&](std::uint32_t id) {
        const Collider& collider = state.colliders[id];
        return collider.body == index && (!batch || collider.batch == *batch);
    };
    Body& body = state.bodies[index];
    std::uint32_t* link = &body.first_collider;
    while (*link != no_index && !doomed(*link)) link = &state.colliders[*link].next;
    // A level has many contacts, and most of its batches arrive with nothing to replace.
    if (*link == no_index) return;

    state.contacts.for_each_edge(index, [&](std::uint32_t contact, BodyIndex /*other*/) {
        const IdPair colliders = state.contacts[contact].colliders;
        if (doomed(colliders.a) || doomed(colliders.b)) remove_contact(state, contact);
    });
    while (*link != no_index) {
        const std::uint32_t id = *link;
        if (!doomed(id)) {
            link = &state.colliders[id].next;
            continue;
        }
        *link = state.colliders[id].next;
        state.indexes[state.colliders[id].index].bounds.remove(id);
        state.bounds[id] = {};
        state.searched[id] = Bounds::empty();
        state.convexes.release(state.colliders[id].convex);
        if (state.colliders[id].surface != no_index) {
            state.surfaces.remove(state.colliders[id].surface);
            --state.surface_count;
        }
        state.colliders.remove(id);
    }
    if (body.first_collider == no_index) update_reach(state, index);
}

void update_reach(State& state, BodyIndex index) {
    Body& body = state.bodies[index];
    body.reach = body.turn_reach = 0;
    body.leeway = max_leeway * state.contact_margin();
    for (std::uint32_t id = body.first_collider; id != no_index; id = state.colliders[id].next) {
        measure_reach(state, state.colliders[id], body);
    }
}

void fit_bounds(State& state, const Body& body) {
    fit_body(state, body, state.placement_of(body).pose_of(body), state.free_travel(body),
             [&](std::uint32_t id) { displace(state, id); });
}

void fit_moving_bodies(State& state, Workers& workers) {
    SolverBodies& bodies = state.solver_bodies;
    bodies.free_travel.resize(bodies.size());
    workers.split(bodies.size(), min_bodies_per_worker, [&](Range range) {
        std::vector<std::uint32_t>& displaced = state.scratch.per_worker[range.index].ids;
        for (std::uint32_t slot = std::max(range.begin, 1U); slot < range.end; ++slot) {
            const Body& body = state.bodies[bodies.body[slot]];
            const Spatial travel = bodies.free_travel[slot] = state.free_travel(body);
            fit_body(state, body, body.pose(), travel,
                     [&](std::uint32_t id) { displaced.push_back(id); });
        }
    });
    for (WorkerScratch& worker : state.scratch.per_worker) {
        for (const std::uint32_t id : worker.ids) displace(state, id);
        worker.ids.clear();
    }
}

void find_new_contacts(State& state) {
    find_pairs_of_displaced(state);
    drop_known_pairs(state);
    std::vector<IdPair>& pairs = state.scratch.pairs;
    std::vector<Ranked>& ranked = state.scratch.ranked;
    ranked.clear();
    for (std::uint32_t place = 0; place < pairs.size(); ++place) {
        IdPair& pair = pairs[place];
        if (!needs_contact(state, pair)) continue;
        hwy::Prefetch(static_cast<const char*>(state.contact_of_colliders.home_address(pair)));
        const std::uint64_t body_a = state.colliders[pair.a].body;
        ranked.push_back({body_a << 32U | state.colliders[pair.b].body, place});
    }
    sort_by_scene(state, [&](std::uint32_t place) { return pairs[place]; });
    for (const Ranked& item : ranked) {
        const IdPair pair = pairs[item.place];
        // Two that were both displaced find each other twice, and a lane outlasts its bounds.
        if (state.contact_of_colliders.find(pair) == PairMap::absent) add_contact(state, pair);
    }
}

}  // namespace thud::native
