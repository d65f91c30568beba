#include "engine/substep_levels.hpp"

#include <algorithm>
#include <utility>

#include "engine/contacts.hpp"
#include "engine/lane_math.hpp"

namespace thud::native {
namespace {

// Loads change slowly unless a contact says otherwise, so levels are reviewed only now and then.
constexpr std::uint64_t steps_between_reviews = 8;

// An island's cost times its divisions stays within this, so that none takes more time than about
// 1,500 ordinary bodies do. Quality therefore falls off gradually with size. A step that is longer
// than a sixtieth of a second has more time to spend, and softer contacts that need it.
std::uint32_t island_budget(const State& state) {
    constexpr float in_a_sixtieth = 4096;
    return static_cast<std::uint32_t>(in_a_sixtieth *
                                      std::max(60 * state.settings.step_seconds, 1.0F));
}

// A joint takes two passes, and most kinds are solved singly.
constexpr std::uint32_t joint_cost = 8;

// Lengths, as fractions of the contact margin.

// What the weight of an island may press its lowest layer in by. Every layer above adds to that.
constexpr float max_sag_by_weight = 0.06F;
// How far a body may go on into a lighter one that it strikes.
constexpr float max_dip = 0.5F;

// How far an impulse in each substep presses in a spring between bodies of this inverse mass.
float sag_under(const State& state, float impulse_per_substep, float inverse_mass) {
    return impulse_per_substep * inverse_mass * state.substep_seconds() *
           (contact_softness / contact_bias_rate);
}

// A stiffer spring that was pressed in as far would throw its load off. So the part that the load
// no longer needs becomes overlap.
void move_to_level(State& state, std::uint32_t id, std::uint8_t level) {
    const LaneKind old = state.contacts[id].lane.kind;
    const Lane lane = state.lanes[state.contacts[id].lane];
    for (const Direction point : points_of(old)) {
        const float excess = compression_of(state, lane, old, point) *
                             std::max(1 - stiffness_at(old.level) / stiffness_at(level), 0.0F);
        hide_depth(lane, point, excess);
    }
    change_lane(state, id, {old.point_count, level});
}

}  // namespace

float compression_of(const State& state, Lane lane, LaneKind kind, Direction point) {
    const float load = lane[field(point, impulse)];
    if (load == 0) return 0;
    const float by_load = sag_under(state, load, 1 / lane[field(point, effective_mass)]);
    return std::clamp(-gap_so_far(state, lane, point), 0.0F, by_load / stiffness_at(kind.level));
}

void SubstepLevels::note_blow(const State& state, float contact_blow) {
    const float dip = max_dip * state.contact_margin();
    if (contact_blow * max_inverse_mass_ > dip * dip && !at_limit_) request();
}

void SubstepLevels::begin_step(const State& state) {
    at_limit_ = false;
    max_inverse_mass_ = 0;
    may_lower_ = state.step_count % steps_between_reviews == 1;
    requested_ = requested_ || may_lower_;
}

// Returns whether any island has a choice of level.
bool SubstepLevels::find_islands(State& state) {
    const SolverBodies& bodies = state.solver_bodies;
    sets_.reset(bodies.size());
    islands_.assign(bodies.size(), {});
    state.lanes.for_each([&](Lane lane, LaneKind /*kind*/) {
        ++islands_[lane.slot_b()].cost;
        if (lane[inverse_mass_a] > 0) sets_.join(lane.slot_a(), lane.slot_b());
    });
    for (const JointIndex index : state.active_joints) {
        const Body& a = state.body_or_ground(state.joints[index].spec.a);
        const Body& b = state.bodies[state.joints[index].spec.b];
        islands_[b.dynamic() ? b.slot : a.slot].cost += joint_cost;
        if (a.dynamic() && b.dynamic()) sets_.join(a.slot, b.slot);
    }
    for (std::uint32_t slot = 1; slot < bodies.size(); ++slot) {
        Island& island = islands_[sets_.root_of(slot)];
        if (++island.bodies > 1) island.cost += islands_[slot].cost;
    }
    const auto has_choice = [&](const Island& island) {
        return island.bodies > 1 && 2 * island.cost <= island_budget(state);
    };
    return state.lanes.count(0) < state.lanes.count() || !state.active_joints.empty() ||
           std::ranges::any_of(islands_, has_choice);
}

void SubstepLevels::measure_contacts(State& state) {
    state.lanes.for_each([&](Lane lane, LaneKind kind) {
        Island& island = islands_[sets_.root_of(lane.slot_b())];
        if (2 * island.cost > island_budget(state)) return;
        island.max_blow = std::max(island.max_blow, lane[blow]);
        island.tangled = island.tangled || is_tangled(state, lane, kind);
        for (const Direction point : points_of(kind)) {
            const float sag = compression_of(state, lane, kind, point) * stiffness_at(kind.level);
            island.max_sag = std::max(island.max_sag, sag);
        }
        const Vec2 down =
            state.acceleration_of(state.bodies[state.solver_bodies.body[lane.slot_b()]]);
        const float onto_a = -dot({lane[axis_x], lane[axis_y]}, down);
        if (lane[inverse_mass_a] > 0) {
            const float ratio = lane[inverse_mass_a] / lane[inverse_mass_b];
            island.max_bearing = std::max({island.max_bearing, onto_a * ratio, -onto_a / ratio});
        } else if (onto_a > 0.5F * max_norm(down)) {
            ++islands_[lane.slot_b()].anchors;
        }
    });
}

void SubstepLevels::measure_joints(const State& state) {
    for (const JointIndex index : state.active_joints) {
        const Joint& joint = state.joints[index];
        const Body& a = state.body_or_ground(joint.spec.a);
        const Body& b = state.bodies[joint.spec.b];
        const std::uint32_t slot = b.dynamic() ? b.slot : a.slot;
        Island& island = islands_[sets_.root_of(slot)];

        const bool soft = !joint.in_weld_tree && locks_of(joint.spec.kind).bears_load;
        if (!soft || (a.dynamic() && b.dynamic())) continue;
        islands_[slot].anchors += 2;
        island.hangs = true;
    }
}

// The sums are taken in the order of the slots, since that of the lanes depends on the threads.
void SubstepLevels::measure_bodies(const State& state) {
    for (std::uint32_t slot = 1; slot < state.solver_bodies.size(); ++slot) {
        const Body& body = state.bodies[state.solver_bodies.body[slot]];
        if (!body.dynamic()) continue;
        Island& island = islands_[sets_.root_of(slot)];
        const float mass = 1 / body.inverse_mass;
        island.level = std::max(island.level, body.level);
        island.weight += mass * max_norm(state.acceleration_of(body));
        island.anchored_mass += mass * static_cast<float>(islands_[slot].anchors);
        island.max_inverse_mass = std::max(island.max_inverse_mass, body.inverse_mass);
    }
}

std::uint8_t SubstepLevels::level_for(const State& state, const Island& island) const {
    if (island.bodies < 2) return 0;
    const float margin = state.contact_margin();
    // The weight tells what a load will come to, before anything has sunk under it.
    const float on_lowest =
        island.anchored_mass > 0
            ? std::max(island.weight / island.anchored_mass, island.max_bearing / 2)
            : 0;
    const float sag_by_weight = sag_under(state, on_lowest * state.substep_seconds(), 2);
    // A change of level aims at half the limit, so that a small change of load does not undo it.
    const auto by_sag = [&](float sag, float present) {
        const float needed = sag / (max_sag * margin);
        return needed > present ? 2 * needed : std::min(2 * needed, present);
    };
    const float by_weight = sag_by_weight / (max_sag_by_weight * margin);
    // Stiffness is no cure for a kinematic body that presses on, or for joints that pull against a
    // contact: either would only press harder.
    const float for_contacts = std::max(
        by_sag(island.rammed || island.tangled ? 0 : island.max_sag, stiffness_at(island.level)),
        island.hangs ? 0 : by_weight);
    // A blow is stopped by damping, and so goes by the square of the divisions as joints do.
    // Joints go by weight alone. Stiffening one while a passing load stretches it would add energy.
    const float squared_divisions = std::max(by_weight, island.max_blow * island.max_inverse_mass /
                                                            (max_dip * margin * max_dip * margin));
    const auto too_soft = [&](std::uint8_t level) {
        return stiffness_at(level) < for_contacts || joint_stiffness_at(level) < squared_divisions;
    };
    // It takes two levels to halve the divisions.
    const int lowest = may_lower_ ? island.level - 2 : island.level;
    std::uint8_t level = 0;
    while (level + 1U < level_count && (level < lowest || too_soft(level)) &&
           island.cost * level_divisions[level + 1] <= island_budget(state)) {
        ++level;
    }
    return level;
}

// A large island is looked at only in the regular reviews, or while it is being crushed.
void SubstepLevels::mark_refinable(State& state) {
    for (std::uint32_t slot = 1; slot < state.solver_bodies.size(); ++slot) {
        const std::uint32_t root = sets_.root_of(slot);
        const bool may_gain = 2 * islands_[root].cost <= island_budget(state) ||
                              (may_crush_ && crushes_.is_crushed(root));
        const BodyIndex index = state.solver_bodies.body[slot];
        if (std::exchange(state.bodies[index].refinable, may_gain) == may_gain) continue;
        state.contacts.for_each_edge(index, [&](std::uint32_t id, BodyIndex /*other*/) {
            const LaneAddress address = state.contacts[id].lane;
            if (address.valid()) state.lanes[address][refinable] = may_gain ? 1 : 0;
        });
    }
}

bool SubstepLevels::assign_levels(State& state) {
    bool changed = false;
    for (std::uint32_t slot = 1; slot < state.solver_bodies.size(); ++slot) {
        Island& island = islands_[sets_.root_of(slot)];
        if (&island == &islands_[slot]) island.level = level_for(state, island);
        Body& body = state.bodies[state.solver_bodies.body[slot]];
        changed |= std::exchange(body.level, island.level) != island.level;
    }
    misplaced_.clear();

    state.lanes.for_each([&](Lane lane, LaneKind kind) {
        if (kind.level != islands_[sets_.root_of(lane.slot_b())].level) {
            misplaced_.push_back(lane.contact());
        }
    });
    for (const std::uint32_t id : misplaced_) {
        move_to_level(state, id, state.bodies[state.contacts.nodes(id).b].level);
    }
    return changed || !misplaced_.empty();
}

bool SubstepLevels::update(State& state) {
    if (!std::exchange(requested_, false)) return false;
    bool changed = false;
    may_crush_ = false;
    if (find_islands(state)) {
        measure_contacts(state);
        may_crush_ = crushes_.relieve(state, sets_);
        for (std::uint32_t slot = 1; may_crush_ && slot < islands_.size(); ++slot)
            islands_[slot].rammed = crushes_.is_rammed(slot);
        measure_joints(state);
        measure_bodies(state);
        changed = assign_levels(state);
    } else {
        for (const BodyIndex body : std::span{state.solver_bodies.body}.subspan(1)) {
            if (state.bodies[body].level != 0) state.bodies[body].level = 0;
        }
    }
    mark_refinable(state);
    may_lower_ = false;
    at_limit_ = !changed && state.clock.running && !may_crush_;
    return changed;
}

}  // namespace thud::native
