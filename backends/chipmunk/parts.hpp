#pragma once

#include <memory>

#include <thud/backend/backend.hpp>

namespace thud::chipmunk {

[[nodiscard]] std::unique_ptr<BroadPhase> make_tree();
[[nodiscard]] std::unique_ptr<Detector> make_detector(const SimulationSettings& settings);
[[nodiscard]] std::unique_ptr<Simulator> make_simulator(const SimulationSettings& settings,
                                                        const Tuning& tuning, ContactRules& rules);

}  // namespace thud::chipmunk
