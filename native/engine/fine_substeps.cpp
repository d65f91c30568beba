#include "engine/fine_substeps.hpp"

#include <cassert>

#include "engine/joint_solver.hpp"
#include "engine/passes.hpp"

namespace thud::native {
namespace {

void list_bodies(State& state, std::uint8_t level) {
    LevelWork& work = state.scratch.levels[level];
    std::vector<std::uint8_t>& listed = state.scratch.listed;
    listed.resize(state.solver_bodies.size());
    const auto list = [&](std::uint32_t slot) {
        if (slot == still_slot || std::exchange(listed[slot], 1) != 0) return;
        const Body& body = state.bodies[state.solver_bodies.body[slot]];
        assert(!body.dynamic() || body.level == level);
        if (body.dynamic()) {
            work.dynamic_slots.push_back(slot);
        } else {
            work.kinematic_slots.push_back({slot, {}});
        }
    };
    state.lanes.for_each(level, [&](Lane lane, LaneKind /*kind*/) {
        list(lane.slot_a());
        list(lane.slot_b());
    });
    for (const JointIndex index : work.joints) {
        list(state.body_or_ground(state.joints[index].spec.a).slot);
        list(state.bodies[state.joints[index].spec.b].slot);
    }
    for (const std::uint32_t slot : work.dynamic_slots) listed[slot] = 0;
    for (const LevelWork::Kinematic& kinematic : work.kinematic_slots) listed[kinematic.slot] = 0;
}

// Predicting afresh from the impulses keeps rounding from adding up over hundreds of substeps.
void begin_fine_substeps(State& state, Workers& workers, std::uint8_t level) {
    LevelWork& work = state.scratch.levels[level];
    SolverBodies& bodies = state.solver_bodies;
    const float fraction = 1 / static_cast<float>(level_divisions[level]);
    for (const std::uint32_t slot : work.dynamic_slots) {
        const Body& body = state.bodies[bodies.body[slot]];
        const Spatial acceleration{state.acceleration_of(body), body.angular_acceleration};
        bodies.predicted[slot] =
            bodies.velocity[slot] + acceleration * (state.substep_seconds() * fraction);
    }
    for (auto& [slot, travel] : work.kinematic_slots) travel = bodies.travel[slot];
    rescale_joints(state, workers, level, fraction, true);
    run_pass(state, workers, level, [&](const Batch& batch, SolverEvents& /*events*/) {
        rescale_contacts(batch, bodies, fraction, true);
    });
}

void end_fine_substep(SolverBodies& bodies, const LevelWork& work, float seconds) {
    for (const std::uint32_t slot : work.dynamic_slots) {
        const Spatial solved = bodies.predicted[slot];
        bodies.travel[slot] = bodies.travel[slot] + solved * seconds;
        bodies.predicted[slot] = solved + (solved - bodies.velocity[slot]);
        bodies.velocity[slot] = solved;
    }
    for (const LevelWork::Kinematic& kinematic : work.kinematic_slots) {
        const std::uint32_t slot = kinematic.slot;
        bodies.travel[slot] = bodies.travel[slot] + bodies.velocity[slot] * seconds;
    }
}

// Makes the last fine substep look like the end of a whole one.
void end_fine_substeps(State& state, Workers& workers, std::uint8_t level, float seconds) {
    const LevelWork& work = state.scratch.levels[level];
    SolverBodies& bodies = state.solver_bodies;
    const auto divisions = static_cast<float>(level_divisions[level]);
    for (const std::uint32_t slot : work.dynamic_slots) {
        const Spatial& solved = bodies.predicted[slot];
        bodies.travel[slot] = bodies.travel[slot] + solved * (seconds - state.substep_seconds());
        bodies.velocity[slot] = solved - (solved - bodies.velocity[slot]) * divisions;
    }
    for (const auto& [slot, travel] : work.kinematic_slots) bodies.travel[slot] = travel;
    rescale_joints(state, workers, level, divisions, false);
    run_pass(state, workers, level, [&](const Batch& batch, SolverEvents& /*events*/) {
        rescale_contacts(batch, bodies, divisions, false);
    });
}

}  // namespace

void plan_levels(State& state) {
    for (std::uint8_t level = 0; level < level_count; ++level) {
        LevelWork& work = state.scratch.levels[level];
        work.dynamic_slots.clear();
        work.kinematic_slots.clear();
        work.contacts.plan(state.lanes, level);
        if (level > 0 && !(work.contacts.empty() && work.joints.empty())) list_bodies(state, level);
    }
}

void solve_finely(State& state, Workers& workers, std::uint8_t level) {
    const LevelWork& work = state.scratch.levels[level];
    if (work.dynamic_slots.empty()) return;
    const SolverConstants constants = constants_for(state, level);
    SolverConstants for_contacts = constants;
    for_contacts.bias_rate /= bias_divisor_at(level) * softness_divisor_at(level);
    for_contacts.softness /= softness_divisor_at(level);
    begin_fine_substeps(state, workers, level);
    for (std::uint32_t part = 0; part < level_divisions[level]; ++part) {
        if (part > 0) end_fine_substep(state.solver_bodies, work, constants.substep_seconds);
        solve_joints(state, workers, level, constants);
        run_pass(state, workers, level, [&](const Batch& batch, SolverEvents& events) {
            solve_contacts(batch, state.solver_bodies, for_contacts, events);
        });
    }
    end_fine_substeps(state, workers, level, constants.substep_seconds);
}

}  // namespace thud::native
