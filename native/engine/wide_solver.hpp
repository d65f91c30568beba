#pragma once

#include <cstdint>
#include <vector>

#include "engine/contact_lanes.hpp"
#include "engine/solver_bodies.hpp"

// The solver's passes, on the widest vectors that the CPU has. They use only exactly rounded
// operations, so every width gives the same bits.
namespace thud::native {

// A contact is a heavily damped spring (Catto, "Soft Constraints"). Its stiffness is
// bias_rate / softness times mass / substep², and stacks are stable while bias_rate < softness.

/// The fraction of an overlap that one substep sets out to remove.
inline constexpr float contact_bias_rate = 0.04F;
/// The fraction of its impulse that a contact gives up in each substep.
inline constexpr float contact_softness = 0.06F;
/// A high-load contact gets this many passes. It comes to spread one softness over them all, which
/// makes it as many times stiffer.
inline constexpr int high_load_passes = 8;
inline constexpr int steps_to_stiffen = 16;

struct SolverConstants {
    float substep_seconds = 0;
    float bias_rate = contact_bias_rate;
    float softness = contact_softness;
    float max_bias_speed = 0;
    float bounce_speed = 0;
};

/// What the passes have to tell.
struct SolverEvents {
    /// Contacts that pushed or overlap and have not been reported.
    std::vector<std::uint32_t> touched;
    /// Those to be measured again.
    std::vector<std::uint32_t> outdated;
    /// Which kinds of restitution any contact has.
    bool instant_restitution = false;
    bool late_restitution = false;
    bool bounced = false;
};

/// Applies the impulses that the last step ended with.
void warm_start_contacts(const Batch& batch, SolverBodies& solver_bodies, SolverEvents& events);

/// Bounces the contacts that would close in the coming substep, one collision at a time, so that
/// no energy is made.
void bounce_contacts(const Batch& batch, SolverBodies& solver_bodies,
                     const SolverConstants& constants, SolverEvents& events);

/// Corrects each impulse so that gaps do not close past zero.
void solve_contacts(const Batch& batch, SolverBodies& solver_bodies,
                    const SolverConstants& constants, bool last_of_substep);

/// Adds the substep to these slots' travel. If another follows, it repeats this one's change of
/// velocity: that is gravity plus every impulse, so it warm starts without visiting a contact.
void end_substep(SolverBodies& solver_bodies, std::uint32_t first_slot, std::uint32_t end_slot,
                 bool another_follows);

/// The last pass: takes back the speed that pushing shapes apart gave them, adds late bounces, and
/// carries each gap over to the next step.
void relax_contacts(const Batch& batch, SolverBodies& solver_bodies,
                    const SolverConstants& constants, SolverEvents& events);

/// Repeats the last pass's impulses, for late bounces to reach what lies behind.
void refine_contacts(const Batch& batch, SolverBodies& solver_bodies,
                     const SolverConstants& constants);

}  // namespace thud::native
