#pragma once

#include <cstdint>
#include <vector>

#include "engine/contact_lanes.hpp"
#include "engine/rows.hpp"

// The solver's passes, on the widest vectors that the CPU has. They use only exactly rounded
// operations, so every width gives the same bits.
namespace thud::native {

// A contact is a heavily damped spring (Catto, "Soft Constraints"). Its stiffness is
// push_rate / leak times mass / substep², and stacks are stable while push_rate < leak.

/// The fraction of an overlap that one substep sets out to remove.
inline constexpr float contact_push_rate = 0.04F;
/// The fraction of its impulse that a contact gives up in each substep.
inline constexpr float contact_leak = 0.06F;
/// A strained contact gets this many passes. It comes to spread one leak over them all, which makes
/// it as many times stiffer.
inline constexpr int strained_passes = 8;
inline constexpr int steps_to_stiffen = 16;

struct SolverConstants {
    float substep_seconds = 0;
    float push_rate = contact_push_rate;
    float leak = contact_leak;
    float max_push_speed = 0;
    float bounce_speed = 0;
};

/// What the passes have to tell.
struct SolverNews {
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
void warm_start_contacts(const Batch& batch, Rows& rows, SolverNews& news);

/// Bounces the contacts that would close in the coming substep, one collision at a time, so that
/// no energy is made.
void bounce_contacts(const Batch& batch, Rows& rows, const SolverConstants& constants,
                     SolverNews& news);

/// Corrects each impulse so that gaps do not close past zero.
void push_contacts(const Batch& batch, Rows& rows, const SolverConstants& constants,
                   bool last_of_substep);

/// Adds the substep to these rows' travel. If another follows, it repeats this one's change of
/// velocity: that is gravity plus every impulse, so it warm starts without visiting a contact.
void end_substep(Rows& rows, std::uint32_t first_row, std::uint32_t end_row, bool another_follows);

/// The last pass: takes back the speed that pushing shapes apart gave them, adds late bounces, and
/// carries each gap over to the next step.
void settle_contacts(const Batch& batch, Rows& rows, const SolverConstants& constants,
                     SolverNews& news);

/// Repeats the last pass's impulses, for late bounces to reach what lies behind.
void refine_contacts(const Batch& batch, Rows& rows, const SolverConstants& constants);

}  // namespace thud::native
