#pragma once

#include <memory>

#include <thud/backend/backend.hpp>

namespace thud::box2d3 {

[[nodiscard]] std::unique_ptr<BroadPhase> make_tree(float pixels_per_meter);
[[nodiscard]] std::unique_ptr<Detector> make_detector(const SimulationSettings& settings);
[[nodiscard]] std::unique_ptr<Simulator> make_simulator(const SimulationSettings& settings,
                                                        const Tuning& tuning, ContactRules& rules);

}  // namespace thud::box2d3
