#include "engine/crushes.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/lane_math.hpp"
#include "engine/scene_order.hpp"

namespace thud::native {
namespace {

// The cosine of 45°. A wall that leans more turns the bodies aside.
constexpr float min_crush_alignment = 0.7F;
// Of the contact margin. Both ends of a row are pressed in this far before it counts as crushed.
constexpr float crush_depth = 0.1F;

bool is_pressed(const State& state, Lane lane, LaneKind kind) {
    return std::ranges::any_of(points_of(kind), [&](Direction point) {
        return compression_of(state, lane, kind, point) > crush_depth * state.contact_margin();
    });
}

float advance_of(Lane lane, Direction point, const std::vector<Spatial>& column) {
    const Spatial& rammer = column[lane.slot_a()];
    return dot(rammer.linear, axis_of(lane, point)) + rammer.angular * lane[field(point, lever_a)];
}

}  // namespace

bool Crushes::find_rammers(State& state, UnionFind& islands) {
    bool found = false;
    rammers_.clear();
    jaws_.clear();
    state.lanes.for_each([&](Lane lane, LaneKind kind) {
        const bool is_kinematic = lane[inverse_mass_a] == 0 && lane.slot_a() != still_slot;
        if (!is_kinematic || advance_of(lane, first_point, state.solver_bodies.velocity) <= 0)
            return;
        rammers_.push_back(lane.contact());
        if (!is_pressed(state, lane, kind)) return;
        if (!std::exchange(found, true)) slots_.assign(state.solver_bodies.size(), {});
        Slot& island = slots_[islands.root_of(lane.slot_b())];
        island.rammed = merged(island.rammed, axis_of(lane, first_point));
        jaws_.push_back({islands.root_of(lane.slot_b()), lane.slot_a(), lane.slot_b(),
                         axis_of(lane, first_point)});
    });
    return found;
}

void Crushes::find_backing(State& state, UnionFind& islands) {
    state.lanes.for_each([&](Lane lane, LaneKind kind) {
        if (lane.slot_a() != still_slot) return;
        Slot& island = slots_[islands.root_of(lane.slot_b())];
        if (island.rammed.is_empty() || !is_pressed(state, lane, kind)) return;
        const Vec2 back = -axis_of(lane, first_point);
        const Vec2 nearest = min_each(max_each(back, island.rammed.min), island.rammed.max);
        if (dot(back, nearest) > min_crush_alignment)
            island.crushed = slots_[lane.slot_b()].cornered = true;
    });
}

// The sides of one drum may face each other, but they never close.
void Crushes::find_closing_jaws() {
    std::ranges::sort(jaws_, {}, [](const Jaw& jaw) { return std::pair{jaw.root, jaw.kinematic}; });
    auto next_body = jaws_.begin();
    for (const Jaw& jaw : jaws_) {
        next_body = std::find_if(next_body, jaws_.end(), [&](const Jaw& other) {
            return std::pair{other.root, other.kinematic} > std::pair{jaw.root, jaw.kinematic};
        });
        for (auto other = next_body; other != jaws_.end() && other->root == jaw.root; ++other) {
            if (-dot(jaw.axis, other->axis) <= min_crush_alignment) continue;
            slots_[jaw.root].crushed = true;
            if (other->driven == jaw.driven) slots_[jaw.driven].cornered = true;
        }
    }
}

// What the crush has stored in the contacts would shoot off the first body to slip free.
void Crushes::unload(State& state, UnionFind& islands) {
    std::vector<Ranked>& pressed = state.scratch.ranked;
    pressed.clear();
    state.lanes.for_each([&](Lane lane, LaneKind kind) {
        if (slots_[islands.root_of(lane.slot_b())].crushed && is_pressed(state, lane, kind))
            pressed.push_back({key_of(state.contacts.nodes(lane.contact())), lane.contact()});
    });
    sort_by_scene(state, [&](std::uint32_t id) { return state.contacts[id].colliders; });
    for (const Ranked& item : pressed) {
        const LaneAddress address = state.contacts[item.place].lane;
        const Lane lane = state.lanes[address];
        const auto release = [&](Direction direction) {
            const float load = std::exchange(lane[field(direction, impulse)], 0);
            // Before that, the prediction holds no impulses.
            if (state.clock.running)
                apply_impulse(lane, direction, -load, state.solver_bodies.predicted);
        };
        release(tangent);
        for (const Direction point : points_of(address.kind)) {
            hide_depth(lane, point, std::max(-gap_so_far(state, lane, point), 0.0F));
            release(point);
        }
    }
}

void Crushes::make_way(State& state, Lane lane, LaneKind kind) const {
    const Vec2 drive = slots_[lane.slot_a()].drive - slots_[lane.slot_b()].drive;
    const Vec2 axis = axis_of(lane, first_point);
    const float closing = dot(drive, axis);
    // What lies beside its path, such as a body that it carries, is not in the way.
    if (closing <= min_crush_alignment * max_norm(drive)) return;
    for (const Direction point : points_of(kind))
        hide_depth(lane, point, std::max(closing - gap_so_far(state, lane, point), 0.0F));
    lane[drift_limit] = outdated_limit;
}

bool Crushes::relieve(State& state, UnionFind& islands) {
    if (!find_rammers(state, islands)) return false;
    find_backing(state, islands);
    find_closing_jaws();
    unload(state, islands);
    for (const std::uint32_t id : rammers_) {
        const LaneAddress address = state.contacts[id].lane;
        const Lane lane = state.lanes[address];
        if (!slots_[islands.root_of(lane.slot_b())].crushed) continue;
        Slot& body = slots_[lane.slot_b()];
        if (body.cornered) {
            // It feels the kinematic body as standing still.
            for (const Direction point : points_of(address.kind))
                lane[field(point, gap)] -= advance_of(lane, point, state.solver_bodies.travel);
            lane.block.slot_a[lane.index] = still_slot;
            lane[drift_limit] = outdated_limit;
            continue;
        }
        const float left =
            advance_of(lane, first_point, state.solver_bodies.velocity) * state.seconds_left() -
            std::max(gap_so_far(state, lane, first_point), 0.0F);
        const Vec2 drive = axis_of(lane, first_point) * std::max(left, 0.0F);
        // The lanes come in no order, so a tie is settled by the numbers themselves.
        const auto rank = [](Vec2 way) { return std::tuple{length_squared(way), way.x, way.y}; };
        if (rank(drive) > rank(body.drive)) body.drive = drive;
    }
    state.lanes.for_each([&](Lane lane, LaneKind kind) {
        if (lane[inverse_mass_a] > 0) make_way(state, lane, kind);
    });
    return true;
}

}  // namespace thud::native
