#pragma once

#include <array>
#include <span>

#include "engine/state.hpp"
#include "engine/wide_solver.hpp"
#include "engine/workers.hpp"

// The joints' share of each of the solver's passes.
namespace thud::native {

/// Adds the joints' latest impulses to the prediction.
void warm_start_joints(State& state, std::span<const JointIndex> joints);
/// The same for all that are active, once they are planned.
void warm_start_planned_joints(State& state, Workers& workers);

/// Multiplies a level's impulses for a substep of another length, and applies them if asked to.
void rescale_joints(State& state, Workers& workers, std::uint8_t level, float factor,
                    bool warm_start);

/// One substep's work at one level: replaces each joint's impulse with the one that it needs now.
void solve_joints(State& state, Workers& workers, std::uint8_t level,
                  const SolverConstants& constants);

/// Takes back the speed that closing a joint's errors gave its bodies.
void relax_joints(State& state, Workers& workers, const SolverConstants& constants);

/// Corrects the bodies' travel so far, so that it stretches no joint.
void hold_joints_together(State& state, Workers& workers, std::uint8_t level);

/// How far the joint's bodies would have to move back for their travel not to stretch it.
[[nodiscard]] float strain_of(State& state, Joint& joint);

struct HeldDirections {
    std::array<BoundedWrench, 4> directions{};
    std::size_t count = 0;
};

/// The directions in which the joint would pass on an impact now.
[[nodiscard]] HeldDirections held_directions(State& state, Joint& joint);

}  // namespace thud::native
