#include "engine/jointed_overlaps.hpp"

#include <algorithm>
#include <bit>

#include "engine/joint_solver.hpp"
#include "engine/lane_math.hpp"

namespace thud::native {
namespace {

// Of the contact margin. Less is about the error of a kept contact, and is not worth a trial.
constexpr float min_jointed_overlap = 0.25F;
// The passes of a trial spread a stretch over about this many joints, so a contact that has opened
// by no more than so many stretches may have gained nothing else.
constexpr float stretched_joints = 4;
// Of what a contact asks for. One that gains less would take many seconds to come clear.
constexpr float min_gain = 0.005F;

float lack_of(Lane lane, Direction point) {
    return lane[field(point, overlap)] - std::max(lane[field(point, gap)], 0.0F);
}

float depth_at(Lane lane, Direction point) {
    return lane[field(point, overlap)] - lane[field(point, gap)];
}

// `doubt` is how much of what a trial opened may be only stretch. A light part under a heavy one
// opens little but stretches nothing, and may go on. One that barely outdid the doubt gets no more
// than it got.
float allowance(float asked, float opened, float doubt) {
    if (opened - doubt <= min_gain * asked) return 0;
    return opened * opened >= asked * doubt ? asked : opened * opened / doubt;
}

// It goes by the contact, since a lane's slots are out of date until it has been measured.
bool has_no_free_body(const State& state, Lane lane) {
    const auto is_free = [&](BodyIndex index) {
        return state.bodies[index].dynamic() && state.bodies[index].joint_count == 0;
    };
    const IdPair bodies = state.contacts.nodes(lane.contact());
    return !is_free(bodies.a) && !is_free(bodies.b);
}

/// Calls `visit(lane, kind)` for each contact with more than this overlap at a point.
template <class Visit>
void for_each_overlap(State& state, float min_overlap, const Visit& visit) {
    state.lanes.for_each_block([&](ContactBlock& block, LaneKind kind) {
        const auto& first = block.fields[field(first_point, overlap)];
        const auto& last = block.fields[field(points_of(kind).back(), overlap)];
        unsigned found = 0;
        for (unsigned i = 0; i < block_lanes; ++i)
            found |= (std::max(first[i], last[i]) > min_overlap ? 1U : 0U) << i;
        for (; found != 0; found &= found - 1)
            visit(Lane{block, static_cast<std::uint32_t>(std::countr_zero(found))}, kind);
    });
}

}  // namespace

bool is_tangled(const State& state, Lane lane, LaneKind kind) {
    const auto is_deep = [&](Direction point) {
        return lane[field(point, overlap)] > state.contact_margin();
    };
    return std::ranges::any_of(points_of(kind), is_deep) && has_no_free_body(state, lane);
}

void JointedOverlaps::note_depths(State& state) {
    depths_.clear();
    if (state.joints.empty()) return;
    const float min_overlap = min_jointed_overlap * state.contact_margin();
    for_each_overlap(state, min_overlap, [&](Lane lane, LaneKind kind) {
        if (!has_no_free_body(state, lane)) return;
        Depths depths{lane.contact(), state.contacts[lane.contact()].colliders, kind.point_count};
        std::ranges::transform(points_of(kind), depths.overlaps.begin(),
                               [&](Direction point) { return lane[field(point, overlap)]; });
        depths_.push_back(depths);
    });
}

void JointedOverlaps::renew_depths(State& state) {
    for (const Depths& before : depths_) {
        const Contact& contact = state.contacts[before.contact];
        if (contact.colliders != before.colliders || !contact.lane.valid()) continue;
        const Lane lane = state.lanes[contact.lane];
        const auto depth_of = [&](Direction point) { return depth_at(lane, point); };
        const auto renew = [&](Direction point, float earlier) {
            if (depth_of(point) > 0)
                hide_depth(lane, point, std::max(earlier - lane[field(point, overlap)], 0.0F));
        };
        const std::span<const Direction> points = points_of(contact.lane.kind);
        if (points.size() == before.point_count) {
            renew(first_point, before.overlaps[0]);
            if (points.size() == 2) renew(second_point, before.overlaps[1]);
        } else {
            renew(std::ranges::max(points, {}, depth_of), std::ranges::max(before.overlaps));
        }
    }
    depths_.clear();
}

void JointedOverlaps::mark_bodies(const State& state) {
    marks_.assign(state.solver_bodies.size(), {});
    for (const JointIndex index : state.active_joints) {
        for (const BodyIndex end : {state.joints[index].spec.a, state.joints[index].spec.b}) {
            const Body& body = state.body_or_ground(end);
            if (body.dynamic()) marks_[body.slot].angular = 1;
        }
    }
}

void JointedOverlaps::withhold(Point& point, float allowed) {
    float& overlap_now = point.lane[field(point.direction, overlap)];
    const float lack = lack_of(point.lane, point.direction);
    const float excess = allowed > 0 ? std::max(lack - allowed, 0.0F) : overlap_now;
    overlap_now -= excess;
    point.withheld += excess;
}

bool JointedOverlaps::find(State& state) {
    marks_.clear();
    if (state.active_joints.empty()) return false;
    mark_bodies(state);
    const auto is_jointed = [&](std::uint32_t slot) { return marks_[slot].angular > 0; };
    for_each_overlap(state, 0, [&](Lane lane, LaneKind kind) {
        if (!is_jointed(lane.slot_b())) return;
        if (lane[inverse_mass_a] > 0 && !is_jointed(lane.slot_a())) return;
        for (const Direction direction : points_of(kind)) {
            Point& point = points_.emplace_back(Point{lane, direction});
            point.on_trial =
                lack_of(lane, direction) > min_jointed_overlap * state.contact_margin();
            if (!point.on_trial) withhold(point, 0);
        }
    });
    return std::ranges::any_of(points_, &Point::on_trial);
}

void JointedOverlaps::measure_strains(State& state) {
    const auto slots_of = [&](const Joint& joint) {
        const Body& a = state.body_or_ground(joint.spec.a);
        const Body& b = state.bodies[joint.spec.b];
        return IdPair{a.dynamic() ? a.slot : b.slot, b.dynamic() ? b.slot : a.slot};
    };
    machines_.reset(state.solver_bodies.size());
    for (const JointIndex index : state.active_joints) {
        const IdPair slots = slots_of(state.joints[index]);
        machines_.join(slots.a, slots.b);
    }
    strains_.assign(state.solver_bodies.size(), std::nullopt);
    for (const Point& point : points_) {
        if (!point.on_trial) continue;
        for (const std::uint32_t slot : {point.lane.slot_a(), point.lane.slot_b()})
            strains_[machines_.root_of(slot)] = 0.0F;
    }
    for (const JointIndex index : state.active_joints) {
        Joint& joint = state.joints[index];
        std::optional<float>& strain = strains_[machines_.root_of(slots_of(joint).b)];
        if (strain) strain = std::max(*strain, strain_of(state, joint));
    }
}

void JointedOverlaps::judge(State& state, float max_push) {
    measure_strains(state);
    const auto strain_at = [&](std::uint32_t slot) {
        return strains_[machines_.root_of(slot)].value_or(0);
    };
    for (Point& point : points_) {
        if (!point.on_trial) continue;
        const Lane lane = point.lane;
        const float strain = std::max(strain_at(lane.slot_a()), strain_at(lane.slot_b()));
        const float asked = std::min(lack_of(lane, point.direction), max_push);
        const float opened = opening_of(lane, point.direction, state.solver_bodies.travel);
        withhold(point, allowance(asked, opened, stretched_joints * strain));
    }
}

void JointedOverlaps::restore() {
    for (const Point& point : points_)
        point.lane[field(point.direction, overlap)] += point.withheld;
    points_.clear();
}

}  // namespace thud::native
