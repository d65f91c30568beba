#pragma once

#include <span>

#include "engine/state.hpp"

// A pull on an arm swings a body into line like a spring. For a light link under a heavy load that
// can be faster than a substep can follow: the link starts to spin, and the chain comes apart.
// Finer substeps are the cure. Where an island can have no finer, joints treat such a body as
// harder to turn (after Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained
// Multibody Dynamics").
namespace thud::native {

/// The square of the swing's angular frequency times a substep. It cannot be followed beyond 4.
inline constexpr float max_swing = 0.5F;

/// Works out `torque_share` from the joints' latest impulses.
void measure_geometric_stiffness(State& state, std::span<const JointIndex> joints,
                                 float substep_seconds);

/// How much of a joint's torque reaches a body that has an active joint: 1 unless its load has
/// stiffened it.
[[nodiscard]] float torque_share(const State& state, const Body& body);

/// Call at the start of a substep. Spin that a body took up while it was easy to turn would
/// otherwise count as far more energy now.
void limit_stiffened_spins(State& state, std::span<const JointIndex> joints, float substep_seconds);

}  // namespace thud::native
