#pragma once

#include <span>
#include <string_view>

#include "laws/kit/dice.hpp"
#include "laws/kit/trial.hpp"

namespace thud::laws {

/// Something that must hold in every scene of a kind, and that needs no expected value.
struct Law {
    std::string_view name;
    Trial (*generate)(Dice& dice);
    Verdict (*check)(const Trial& trial);
    /// If not, it is promised only by the native backend.
    bool on_every_backend = true;
};

[[nodiscard]] std::span<const Law> all_laws();
/// Throws `Error` for an unknown name.
[[nodiscard]] const Law& law_named(std::string_view name);

[[nodiscard]] Trial trial_of(const Law& law, const std::string& backend, unsigned seed);
/// For a trial that breaks the law: the smallest found that still does, as a scene file whose first
/// lines tell what went wrong.
[[nodiscard]] std::string shrunk_scene_file(const Law& law, Trial trial, unsigned seed);

/// Bodies that are thrown, struck, pressed, jointed or hit by something that turns.
[[nodiscard]] Trial violent_trial(Dice& dice);
[[nodiscard]] Verdict check_containment(const Trial& trial);
[[nodiscard]] Verdict check_travel(const Trial& trial);

/// Bodies at rest that start inside each other and the walls.
[[nodiscard]] Trial overlap_trial(Dice& dice);
[[nodiscard]] Verdict check_overlap(const Trial& trial);
/// The same, with free space beside them.
[[nodiscard]] Trial separation_trial(Dice& dice);
[[nodiscard]] Verdict check_separation(const Trial& trial);

[[nodiscard]] Trial seam_trial(Dice& dice);
[[nodiscard]] Verdict check_seams(const Trial& trial);

[[nodiscard]] Trial energy_trial(Dice& dice);
[[nodiscard]] Verdict check_energy(const Trial& trial);

[[nodiscard]] Trial pile_trial(Dice& dice);
[[nodiscard]] Verdict check_continuity(const Trial& trial);

[[nodiscard]] Trial heap_trial(Dice& dice);
[[nodiscard]] Verdict check_rest(const Trial& trial);

}  // namespace thud::laws
