#pragma once

#include <cstdint>
#include <vector>

#include "engine/contact_lanes.hpp"
#include "engine/rows.hpp"

// The solver's passes, on the widest vectors that the CPU has. They use only exactly rounded
// operations, so every width gives the same bits.
namespace thud::native {

struct SolverConstants {
    float substep_seconds = 0;
    /// The fraction of an overlap that one substep sets out to remove.
    float push_rate = 0;
    /// The fraction of its impulse that a contact gives up in each substep.
    float leak = 0;
    float max_push_speed = 0;
    float bounce_speed = 0;
};

struct SettledContacts {
    /// Those that pushed or overlap and have not been reported.
    std::vector<std::uint32_t>& touched;
    /// Those to be measured again.
    std::vector<std::uint32_t>& outdated;
};

/// Which kinds of restitution any contact has.
struct Bounciness {
    bool instant = false;
    bool late = false;
};

/// Applies the impulses that the last step ended with.
[[nodiscard]] Bounciness warm_start_contacts(ContactLanes& lanes, Rows& rows);

/// Bounces the contacts that would close in the coming substep, one collision at a time, so that
/// no energy is made. Appends those that have not been reported to `touched`.
void bounce_contacts(ContactLanes& lanes, Rows& rows, const SolverConstants& constants,
                     std::vector<std::uint32_t>& touched);

/// One substep's pass: corrects each impulse so that gaps do not close past zero.
void push_contacts(ContactLanes& lanes, Rows& rows, const SolverConstants& constants);

/// Adds the substep to each row's travel. If another follows, it repeats this one's change of
/// velocity: that is gravity plus every impulse, so it warm starts without visiting a contact.
void end_substep(Rows& rows, bool another_follows);

/// The last pass: takes back the speed that pushing shapes apart gave them, adds late bounces, and
/// carries each gap over to the next step.
void settle_contacts(ContactLanes& lanes, Rows& rows, const SolverConstants& constants,
                     SettledContacts settled);

/// Repeats the last pass's impulses, for late bounces to reach what lies behind.
void refine_contacts(ContactLanes& lanes, Rows& rows, const SolverConstants& constants);

}  // namespace thud::native
