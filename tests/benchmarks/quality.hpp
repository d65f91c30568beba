#pragma once

#include <optional>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {

/// How good a simulation's present state is. Lengths are in metres.
struct Quality {
    /// How far the tops of the stacks have dropped, on average. Unset in a scene without stacks.
    std::optional<float> sink{};
    /// The largest sideways move of any body. Unset in a scene without stacks.
    std::optional<float> drift{};
    /// Over the pairs that overlap.
    float mean_penetration = 0;
    float max_penetration = 0;
    int lost_bodies = 0;
};

/// Uses only the poses, so that every runner is held to the same measure.
[[nodiscard]] Quality quality_of(const Scene& scene, const Simulation& simulation);

}  // namespace thud::benchmark
