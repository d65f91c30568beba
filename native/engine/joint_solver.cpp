#include "engine/joint_solver.hpp"

#include "engine/joint_pass.hpp"
#include "engine/pulleys.hpp"
#include "engine/wide_hinges.hpp"

namespace thud::native {
namespace {

void run_hinge_pass(State& state, Workers& workers, LevelWork& work, HingePass pass,
                    const SolverConstants& constants) {
    // Fewer are solved sooner than another thread can be told of them.
    constexpr std::size_t min_blocks = 6;
    for (std::vector<HingeBlock>& blocks : work.hinges) {
        if (blocks.empty()) continue;
        workers.split(blocks.size(), min_blocks, [&](Range range) {
            run_hinges(pass, range.of(std::span{blocks}), state.solver_bodies, constants,
                       max_closing_speed(state), state.scratch.per_worker[range.index].events);
        });
    }
}

}  // namespace

void warm_start_joints(State& state, std::span<const JointIndex> joints) {
    for (const JointIndex index : joints) {
        const Joint& joint = state.joints[index];
        change_velocities(state, state.solver_bodies.predicted, joint, joint.applied);
        if (joint.spec.kind == JointKind::pulley) warm_start_pulley(state, joint);
    }
}

void warm_start_planned_joints(State& state, Workers& workers) {
    for (LevelWork& work : state.scratch.levels) {
        warm_start_joints(state, work.single_joints);
        run_hinge_pass(state, workers, work, HingePass::warm_start, {});
    }
}

void rescale_joints(State& state, Workers& workers, std::uint8_t level, float factor,
                    bool warm_start) {
    LevelWork& work = state.scratch.levels[level];
    for (const JointIndex index : work.single_joints) {
        Joint& joint = state.joints[index];
        joint.applied = joint.applied * factor;
        joint.wheel_drive *= factor;
    }
    for (std::vector<HingeBlock>& blocks : work.hinges) {
        for (HingeBlock& block : blocks) {
            for (const HingeField part : {HingeField::impulse_x, HingeField::impulse_y,
                                          HingeField::impulse_on_a, HingeField::impulse_on_b}) {
                for (float& impulse : std::span{block[part], block_lanes}) impulse *= factor;
            }
        }
    }
    if (!warm_start) return;
    warm_start_joints(state, work.single_joints);
    run_hinge_pass(state, workers, work, HingePass::warm_start, {});
}

void solve_joints(State& state, Workers& workers, std::uint8_t level,
                  const SolverConstants& constants) {
    LevelWork& work = state.scratch.levels[level];
    if (work.joints.empty()) return;
    measure_geometric_stiffness(state, work.single_joints, constants.substep_seconds);
    limit_stiffened_spins(state, work.single_joints, constants.substep_seconds);
    // Spreading the softness over two passes makes a chain twice as stiff.
    SolverConstants shared = constants;
    shared.softness /= 2;
    for (const bool last : {false, true}) {
        run_hinge_pass(state, workers, work, last ? HingePass::last : HingePass::first, shared);
        for (const JointIndex index : work.single_joints) {
            Joint& joint = state.joints[index];
            if (joint.in_weld_tree) continue;
            SolverConstants own = shared;
            own.bias_rate *= joint.stiffness / joint_stiffness_at(level);
            if (joint.spec.kind == JointKind::pulley) {
                solve_pulley(state, joint, own, last);
            } else {
                JointPass(state, joint, state.solver_bodies.predicted).solve(own, last);
            }
        }
    }
    state.weld_trees.solve(state, level, constants);
}

void relax_joints(State& state, Workers& workers, const SolverConstants& constants) {
    for (LevelWork& work : state.scratch.levels) {
        run_hinge_pass(state, workers, work, HingePass::relax, constants);
        for (const JointIndex index : work.single_joints) {
            Joint& joint = state.joints[index];
            if (joint.in_weld_tree) continue;
            if (joint.spec.kind == JointKind::pulley) {
                relax_pulley(state, joint);
            } else {
                JointPass(state, joint, state.solver_bodies.velocity).relax(constants);
            }
        }
    }
    state.weld_trees.relax(state);
}

void hold_joints_together(State& state, Workers& workers, std::uint8_t level) {
    std::vector<Spatial>& travel = state.solver_bodies.travel;
    const auto moved = [&](BodyIndex body) {
        const Spatial& move = travel[state.body_or_ground(body).slot];
        return move.linear != Vec2{} || move.angular != 0;
    };
    LevelWork& work = state.scratch.levels[level];
    run_hinge_pass(state, workers, work, HingePass::hold_together, {.substep_seconds = 1});
    for (const JointIndex index : work.single_joints) {
        Joint& joint = state.joints[index];
        if (joint.in_weld_tree || !(moved(joint.spec.a) || moved(joint.spec.b))) continue;
        JointPass(state, joint, travel).hold_together();
    }
    state.weld_trees.hold_together(state, level);
}

float strain_of(State& state, Joint& joint) {
    return JointPass(state, joint, state.solver_bodies.travel).strain();
}

HeldDirections held_directions(State& state, Joint& joint) {
    return JointPass(state, joint, state.solver_bodies.velocity).held_directions();
}

}  // namespace thud::native
