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

/// The fraction of its compression that a contact sets out to remove in one substep.
inline constexpr float contact_bias_rate = 0.04F;
/// The fraction of its impulse that a contact gives up in each substep.
inline constexpr float contact_softness = 0.06F;

/// The most that one which is parting gives up besides. With more, a pile that is struck comes
/// loose.
inline constexpr float max_release = 0.3F;

// Lengths, as fractions of the contact margin.

/// A contact that is pressed in further has its island's substeps looked at again.
inline constexpr float max_sag = 0.3F;
/// No load presses a body further into an immovable one.
inline constexpr float max_wall_depth = 0.5F;
/// Less overlap is taken for rounding.
inline constexpr float overlap_slop = 0.005F;

struct SolverConstants {
    float substep_seconds = 0;
    float bias_rate = contact_bias_rate;
    float softness = contact_softness;
    float max_bias_speed = 0;
    /// The share of its impulse that a contact gives up for each px/s at which it parts.
    float release_rate = 0;
    /// The contact margin.
    float margin = 0;
    /// Parting no faster than this is a tremor, and gives up nothing.
    float tremor_speed = 0;
};

/// What the passes have to tell.
struct SolverEvents {
    /// Contacts that pushed or overlap and have not been reported.
    std::vector<std::uint32_t> touched;

    /// Those that may have an impact in the coming substep.
    std::vector<std::uint32_t> closing;
    /// The slots of bodies that have left their planned paths.
    std::vector<std::uint32_t> strays;
    /// The greatest `blow` of any contact that is `refinable`.
    float max_blow = 0;
    /// How many contacts have more overlap than one step removes.
    std::uint32_t deep_overlaps = 0;
    /// Whether any contact has an `impact_speed`.
    bool may_have_impacts = false;
    bool overlapping = false;
    /// Whether any body moves fast enough to throw another off its plan.
    bool lively = false;
    /// Whether any is pressed in by more than `max_sag`, or by more than `max_wall_depth`.
    bool sagging = false;
    bool in_wall = false;
    /// Whether a hinge in a lane needs geometric stiffness.
    bool overloaded = false;
};

/// Applies the impulses that the last step ended with.
void warm_start_contacts(const Batch& batch, SolverBodies& bodies, float margin, float max_push,
                         SolverEvents& events);

/// Multiplies the impulses for a substep of another length, and applies them if asked to.
void rescale_contacts(const Batch& batch, SolverBodies& bodies, float factor, bool warm_start);

struct PushOut {
    /// The most that one contact asks for in a step, unless it `insists`.
    float max_push = 0;
    /// A contact that still lacks more is reported as `overlapping`.
    float tolerance = 0;
    /// Moves both bodies equally far, whatever their masses, and turns neither.
    bool evenly = false;
    /// With `evenly`: a contact that others hold shut asks for all of its overlap.
    bool insists = false;
    /// By slot, with an angle of 1 for a body that has a joint. Null if there is none.
    const Spatial* jointed = nullptr;
};

/// Adds to the bodies' travel what takes each contact out of overlap and none into it.
void push_out_contacts(const Batch& batch, SolverBodies& bodies, const PushOut& push,
                       SolverEvents& events);
/// Books the travel so far against each contact's overlap, so that it compresses none.
void commit_push_out(const Batch& batch, const SolverBodies& bodies);

void find_closing_contacts(const Batch& batch, const SolverBodies& bodies,
                           const SolverConstants& constants, SolverEvents& events);

/// Corrects each impulse so that gaps do not close past zero.
void solve_contacts(const Batch& batch, SolverBodies& bodies, const SolverConstants& constants,
                    SolverEvents& events);

struct SubstepEnd {
    float substep_seconds = 0;
    /// Of the step, once the substep is over.
    float seconds_gone = 0;
    float seconds_left = 0;
    bool find_strays = false;
};

/// Adds the substep to these slots' travel, and predicts the next by repeating this one's change of
/// velocity: that is gravity plus every impulse, so it warm starts without visiting a contact.
void end_substep(SolverBodies& bodies, std::uint32_t first_slot, std::uint32_t end_slot,
                 const SubstepEnd& end, SolverEvents& events);

/// Takes back any travel into an immovable body beyond `max_wall_depth`.
void keep_out_of_walls(const Batch& batch, SolverBodies& bodies, const SolverConstants& constants,
                       bool still_walls_only);

/// The last pass: takes back the speed with which compressed contacts spring apart, and carries
/// each gap over to the next step.
void relax_contacts(const Batch& batch, SolverBodies& bodies, SolverEvents& events);

}  // namespace thud::native
