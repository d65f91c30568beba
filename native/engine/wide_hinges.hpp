#pragma once

#include <span>

#include "engine/hinge_lanes.hpp"
#include "engine/wide_solver.hpp"

// What `JointPass` does for one hinge, for a vector of them.
namespace thud::native {

enum class HingePass : std::uint8_t {
    /// Adds the latest impulses to the prediction.
    warm_start,
    /// A substep's two passes.
    first,
    last,
    /// Takes back the speed that closing errors gave the bodies.
    relax,
    /// Corrects the bodies' travel before the substeps, so that it stretches no hinge.
    hold_together,
};

/// `max_closing_speed` is the fastest that an error is closed. Sets `overloaded` in the events if a
/// hinge's pull swings a body too fast for the substep.
void run_hinges(HingePass pass, std::span<HingeBlock> blocks, SolverBodies& bodies,
                const SolverConstants& constants, float max_closing_speed, SolverEvents& events);

}  // namespace thud::native
