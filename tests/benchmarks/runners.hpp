#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "benchmarks/scenes.hpp"

namespace thud::benchmark {

/// A scene that has been built on one engine.
class Simulation {
public:
    Simulation() = default;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    virtual ~Simulation() = default;

    /// The only call that is timed.
    virtual void step() = 0;
    /// Of `Scene::bodies[body]`, in metres.
    [[nodiscard]] virtual Pose pose(std::size_t body) const = 0;
};

/// A way to run any scene: a backend through Thud, or an engine called directly.
struct Runner {
    std::string name;
    std::string version;
    std::string settings;
    /// Whether the engine was built with its assertions on.
    bool assertions = false;
    std::function<std::unique_ptr<Simulation>(const Scene&)> build;
};

/// Thud's backends, `native` first, and then the engines that were found.
[[nodiscard]] std::vector<Runner> all_runners();

// Each exists only if its engine was found.
[[nodiscard]] Runner raw_box2d2_runner();
[[nodiscard]] Runner raw_box2d3_runner();
[[nodiscard]] Runner raw_chipmunk_runner();

}  // namespace thud::benchmark
