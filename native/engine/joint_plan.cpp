#include "engine/joint_plan.hpp"

#include <algorithm>
#include <bit>

#include <hwy/cache_control.h>

#include "engine/geometric_stiffness.hpp"

namespace thud::native {
namespace {

// How many times more a push on an anchor may turn a body than move it. Floats keep four digits of
// the answer there; beyond it a joint is solved in doubles.
constexpr float max_leverage = 1000;
// In radians: farther than any hinge turns in a step.
constexpr float no_limit = 1e9F;

bool suits_a_lane(const State& state, const Joint& joint, float divisions) {
    if (!state.vector_hinges || joint.spec.kind != JointKind::hinge || joint.in_weld_tree)
        return false;
    if (joint.spec.stiffness > 0) return false;
    const Body& a = state.body_or_ground(joint.spec.a);
    const Body& b = state.bodies[joint.spec.b];
    const float turning = a.inverse_inertia * length_squared(joint.start.arm_a) +
                          b.inverse_inertia * length_squared(joint.start.arm_b);
    // Lanes know nothing of geometric stiffness, so they give up a body well before it needs that.
    const float swing =
        std::max(state.scratch.swing_of_slot[a.slot], state.scratch.swing_of_slot[b.slot]);
    return turning <= max_leverage * (a.inverse_mass + b.inverse_mass) &&
           2 * swing <= max_swing * divisions * divisions;
}

void write_hinge(const State& state, JointIndex index, HingeBlock& block) {
    const Joint& joint = state.joints[index];
    const JointSpec& spec = joint.spec;
    const Body& a = state.body_or_ground(spec.a);
    const Body& b = state.bodies[spec.b];
    const std::uint32_t lane = block.size++;
    const auto put = [&](HingeField first, std::initializer_list<float> values) {
        auto which = static_cast<std::size_t>(first);
        for (const float value : values) block.fields[which++][lane] = value;
    };
    block.slot_a[lane] = a.slot;
    block.slot_b[lane] = b.slot;
    block.joint[lane] = index;
    block.driven = block.driven || spec.limited || spec.drive.strength > 0;

    const auto& [arm_a, arm_b, span, axis, angle] = joint.start;
    put(HingeField::inverse_mass_a,
        {a.inverse_mass, b.inverse_mass, a.inverse_inertia, b.inverse_inertia});
    put(HingeField::start_arm_a_x, {arm_a.x, arm_a.y, arm_b.x, arm_b.y, span.x, span.y, angle});
    put(HingeField::swing_factor,
        {std::max(a.inverse_inertia * max_norm(arm_a), b.inverse_inertia * max_norm(arm_b))});
    put(HingeField::stiffness_share, {joint.stiffness / joint_stiffness_at(state.level_of(joint))});
    const Wrench& applied = joint.applied;
    put(HingeField::impulse_x,
        {static_cast<float>(applied.x), static_cast<float>(applied.y),
         static_cast<float>(applied.on_a), static_cast<float>(applied.on_b)});
    put(HingeField::limit_total,
        {static_cast<float>(joint.limit_total), spec.limited ? spec.min : -no_limit,
         spec.limited ? spec.max : no_limit, spec.drive.speed, spec.drive.strength});
}

/// Returns false if its bodies have run out of colours.
bool add_to_lanes(State& state, JointIndex index, HingeLanes& lanes) {
    const Body& a = state.body_or_ground(state.joints[index].spec.a);
    const Body& b = state.bodies[state.joints[index].spec.b];
    std::vector<std::uint32_t>& colors = state.scratch.hinge_colors;
    const std::uint32_t taken = colors[a.slot] | colors[b.slot];
    if (~taken == 0) return false;
    const auto color = static_cast<std::size_t>(std::countr_one(taken));
    if (a.dynamic()) colors[a.slot] |= 1U << color;
    if (b.dynamic()) colors[b.slot] |= 1U << color;

    if (color >= lanes.size()) lanes.resize(color + 1);
    std::vector<HingeBlock>& blocks = lanes[color];
    if (blocks.empty() || blocks.back().size == block_lanes) blocks.emplace_back();
    write_hinge(state, index, blocks.back());
    return true;
}

// A colour's joints lie too far apart for the CPU to see what is coming.
void prefetch_results(const State& state, const HingeBlock& block) {
    for (const JointIndex index : std::span{block.joint}.first(block.size)) {
        hwy::Prefetch(&state.joints[index].applied);
        hwy::Prefetch(&state.joints[index].load);
    }
}

void store_block(State& state, HingeBlock& block) {
    using F = HingeField;
    const float rate = 1 / state.settings.step_seconds;
    for (std::uint32_t lane = 0; lane < block.size; ++lane) {
        Joint& joint = state.joints[block.joint[lane]];
        joint.applied = {block[F::impulse_x][lane], block[F::impulse_y][lane],
                         block[F::impulse_on_a][lane], block[F::impulse_on_b][lane]};
        joint.limit_total = block[F::limit_total][lane];
        joint.load.force += Vec2{block[F::total_x][lane], block[F::total_y][lane]} * rate;
        joint.load.torque += block[F::total_torque][lane] * rate;
    }
}

}  // namespace

void end_joint_plan(State& state) {
    for (LevelWork& work : state.scratch.levels) {
        work.joints.clear();
        work.single_joints.clear();
        for (std::vector<HingeBlock>& blocks : work.hinges) {
            for (std::size_t i = 0; i < blocks.size(); ++i) {
                if (i + 1 < blocks.size()) prefetch_results(state, blocks[i + 1]);
                store_block(state, blocks[i]);
            }
            blocks.clear();
        }
    }
    state.planned_joints = 0;
}

void plan_joints(State& state) {
    end_joint_plan(state);
    state.planned_joints = state.active_joints.size();
    if (state.active_joints.empty()) return;
    measure_geometric_stiffness(state, state.active_joints, state.substep_seconds());
    state.scratch.hinge_colors.assign(state.solver_bodies.size(), 0);
    for (const JointIndex index : state.active_joints) {
        const std::uint8_t level = state.level_of(state.joints[index]);
        LevelWork& work = state.scratch.levels[level];
        work.joints.push_back(index);
        float& stiffness = state.joints[index].stiffness;
        stiffness = std::min(stiffness, joint_stiffness_at(level));
        const auto divisions = static_cast<float>(level_divisions[level]);
        const bool in_lane = suits_a_lane(state, state.joints[index], divisions) &&
                             add_to_lanes(state, index, work.hinges);
        if (!in_lane) work.single_joints.push_back(index);
    }
}

}  // namespace thud::native
